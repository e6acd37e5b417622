"""What `yoriai doctor` checks on a forum, and what it says."""

from collections.abc import Collection

from yoriai.adapters.connector import Finding, LoginError
from yoriai.adapters.discourse.api import Api, ApiError, MovedError
from yoriai.adapters.discourse.emojis import EMOJI_NAMES
from yoriai.adapters.discourse.forum import Forum
from yoriai.bot.domain.emojis import DEFAULT_EMOJI_LABELS
from yoriai.bot.ports.platform import Failure, PlatformError
from yoriai.bot.wording import Phrase

NO_URL = Finding(
    Phrase("フォーラムのアドレスが設定されていません。", "The forum's address is not set."),
    Phrase("設定の [discourse] に url を書いてください。", "Set url under [discourse] in the settings."),
)
NO_KEY = Finding(
    Phrase(
        "DISCOURSE_API_KEY が空か、使えない文字を含んでいます。", "DISCOURSE_API_KEY is empty or has stray characters."
    ),
    Phrase(
        "管理画面の「APIキー」でキーを作り、そのまま貼り付けてください。",
        "Make a key under Admin > API keys, and paste it as it is.",
    ),
)
_REFUSED = Phrase(
    "{url} が、ユーザー {username} のAPIキーを受け付けません。", "{url} refuses the API key for the user {username}."
)
_REFUSED_FIX = Phrase(
    "アカウントが有効で凍結されていないことを確かめ、管理画面の「APIキー」で、"
    "このユーザー用にスコープ「グローバル」のキーを作って DISCOURSE_API_KEY に設定してください。",
    "Check that the account is active and not suspended. Then make a key for that user with the Global scope under "
    "Admin > API keys, and put it in DISCOURSE_API_KEY.",
)
_MOVED = Phrase("{url} は {location} へ転送されます。", "{url} redirects to {location}.")
_MOVED_FIX = Phrase(
    "APIキーは転送先へ送りません。[discourse] の url に、フォーラムのいまのアドレスを書いてください。",
    "The key is never sent after a redirect. Set url under [discourse] to the forum's present address.",
)
_UNREACHABLE = Phrase(
    "{url} から Discourse の応答がありません（{cause}）。", "No Discourse forum answers at {url} ({cause})."
)
_UNREACHABLE_FIX = Phrase(
    "[discourse] の url がフォーラムのトップページのアドレスであること、"
    "このマシンから接続できることを確かめてください。",
    "Check that url under [discourse] is the forum's front page, and that this machine can reach it.",
)
_NOT_STAFF = Phrase("{username} はフォーラムのスタッフではありません。", "{username} is not on the forum's staff.")
_NOT_STAFF_FIX = Phrase(
    "管理画面の「ユーザー」で {username} にモデレーター権限を与えてください。"
    "メンバーの権限の確認と、まとめの書き直しに必要です。",
    "Grant {username} moderation under Admin > Users. It needs that to check members' rights and to rewrite digests.",
)
_LOGGED_IN = Phrase("{url} に {username} としてログインできます。", "Logged in to {url} as {username}.")
_NO_PLUGIN = Phrase(
    "Reactions プラグインが無効なので、絵文字は付けません。", "The Reactions plugin is off, so posts get no emojis."
)
_REACTS = Phrase("ラベルの絵文字を付けられます。", "Label emojis can be added.")
_NO_EMOJIS = Phrase(
    "フォーラムで使えないリアクションがあります: {names}", "The forum does not allow these reactions: {names}"
)
_NO_EMOJIS_FIX = Phrase(
    "サイト設定の discourse_reactions_enabled_reactions と discourse_reactions_excluded_from_like に追加してください。",
    "Add them to the site settings discourse_reactions_enabled_reactions and discourse_reactions_excluded_from_like.",
)
_READS = Phrase("カテゴリ「{name}」を読み、投稿できます。", "The category {name} can be read and posted in.")
_UNSEEN = Phrase(
    "カテゴリ {id} が存在しないか、{username} から見えません。",
    "Category {id} does not exist, or {username} cannot see it.",
)
_UNSEEN_FIX = Phrase(
    "channels にはカテゴリのアドレス末尾の数字を書き、"
    "カテゴリの「セキュリティ」で {username} のグループに閲覧を許可してください。",
    "List the number that ends the category's address, and give one of {username}'s groups See on its Security tab.",
)
_READ_ONLY = Phrase(
    "{username} はカテゴリ「{name}」にトピックを作れません。", "{username} cannot open topics in the category {name}."
)
_READ_ONLY_FIX = Phrase(
    "カテゴリの「セキュリティ」で、{username} のグループに作成を許可してください。",
    "Give one of {username}'s groups Create on the category's Security tab.",
)
_NO_GROUPS = Phrase(
    "カテゴリ「{name}」は閲覧が制限されていますが、誰が読めるのかを {username} は確認できません。",
    "The category {name} is restricted, and {username} cannot see who may read it.",
)
_NO_GROUPS_FIX = Phrase(
    "管理画面の「ユーザー」で {username} をフォーラムの管理者にしてください。"
    "それまでは、フォーラムの管理者だけがこのカテゴリのまとめを見られます。",
    "Grant {username} admin under Admin > Users. Until then only administrators can ask about this category.",
)


async def log_in(api: Api, username: str) -> Forum:
    """Raises `LoginError` where trying again cannot help, and `PlatformError` where it may."""
    values = {"url": api.url, "username": username}
    try:
        forum = await Forum.log_in(api)
    except MovedError as error:
        location = error.location.partition("/session/current")[0]
        raise LoginError(Finding(_MOVED, _MOVED_FIX, values | {"location": location})) from None
    except ApiError as error:
        if error.failure is Failure.FORBIDDEN:
            raise LoginError(Finding(_REFUSED, _REFUSED_FIX, values)) from None
        raise
    except KeyError:
        raise PlatformError(Failure.UNAVAILABLE, "an unexpected answer") from None
    if not forum.me.staff:
        raise LoginError(Finding(_NOT_STAFF, _NOT_STAFF_FIX, values))
    return forum


def unreachable(url: str, error: PlatformError) -> Finding:
    return Finding(_UNREACHABLE, _UNREACHABLE_FIX, {"url": url, "cause": error.detail})


async def examine(forum: Forum, categories: Collection[str]) -> list[Finding]:
    logged_in = Finding(_LOGGED_IN, values={"url": forum.api.url, "username": forum.me.username})
    return [logged_in, _reactions(forum), *[await _category(forum, category) for category in categories]]


def _reactions(forum: Forum) -> Finding:
    if not forum.site.has_reactions:
        return Finding(_NO_PLUGIN)
    missing = [" / ".join(EMOJI_NAMES[label]) for label in DEFAULT_EMOJI_LABELS if label not in forum.site.reactions]
    return Finding(_NO_EMOJIS, _NO_EMOJIS_FIX, {"names": ", ".join(missing)}) if missing else Finding(_REACTS)


async def _category(forum: Forum, category_id: str) -> Finding:
    values = {"id": category_id, "username": forum.me.username}
    try:
        category = await forum.category(forum.place(category_id))
    except PlatformError as error:
        if error.failure is Failure.UNAVAILABLE:
            raise
        return Finding(_UNSEEN, _UNSEEN_FIX, values)
    values["name"] = category.name
    if not category.takes_topics:
        return Finding(_READ_ONLY, _READ_ONLY_FIX, values)
    if category.restricted and category.groups is None:
        return Finding(_NO_GROUPS, _NO_GROUPS_FIX, values)
    return Finding(_READS, values=values)
