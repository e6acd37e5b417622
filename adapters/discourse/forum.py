"""The forum as the bot's account sees it: its settings, categories, topics and members."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import quote

from yoriai.adapters.discourse.api import Api, ApiError, Json
from yoriai.adapters.discourse.emojis import EMOJI_NAMES
from yoriai.bot.domain.messages import Origin, Place, Workspace
from yoriai.bot.ports.platform import Failure, PlatformError
from yoriai.classifier.labels import Label

_ACTIONS_PER_PAGE = 30
_CREATE = 1
_SYSTEM_USER = "-1"


@dataclass(frozen=True, slots=True)
class Account:
    id: str
    username: str
    admin: bool
    staff: bool
    groups: frozenset[str]
    name: str = ""
    locked_out: bool = False
    """Whether it cannot log in. Personal messages may still reach it by email."""


@dataclass(frozen=True, slots=True)
class Category:
    name: str
    restricted: bool
    groups: frozenset[str] | None
    """Those that can read it, which Discourse tells only to administrators."""
    takes_topics: bool
    """Whether the bot may open one."""


@dataclass(frozen=True, slots=True)
class SiteSettings:
    max_post_length: int
    needs_login: bool
    has_reactions: bool
    like: str
    """The reaction that the plugin shows for a plain like."""
    reactions: Mapping[Label, str]
    """The names of those of the bot's emojis that the forum allows."""


def workspace_at(url: str) -> Workspace:
    return Workspace(Origin.DISCOURSE, url.partition("://")[2].rstrip("/").lower())


class Forum:
    def __init__(self, api: Api, me: Account, site: SiteSettings) -> None:
        self.api = api
        self.me = me
        self.site = site
        self.workspace = workspace_at(api.url)
        self._accounts: dict[str, Account | None] | None = None

    @classmethod
    async def log_in(cls, api: Api) -> "Forum":
        me = _account((await api.get("/session/current.json"))["current_user"])
        return cls(api, me, await _site_settings(api))

    async def reload_settings(self) -> None:
        self.site = await _site_settings(self.api)

    def place(self, category: object, topic: object = None) -> Place:
        return Place(self.workspace, str(category or ""), str(topic) if topic else None)

    async def category(self, place: Place) -> Category:
        if place.workspace != self.workspace or not (place.channel.isascii() and place.channel.isdecimal()):
            raise PlatformError(Failure.REFUSED, "not a category")
        found = await self.find(f"/c/{place.channel}/show.json")
        if found is None:
            raise PlatformError(Failure.FORBIDDEN, "the category's See permission")
        category = found["category"]
        permissions = category.get("group_permissions")
        groups = None if permissions is None else frozenset(each["group_name"] for each in permissions)
        return Category(category["name"], category["read_restricted"], groups, category.get("permission") == _CREATE)

    async def categories_by_name(self) -> dict[str, str]:
        """Ids by name in lower case, leaving out a name that two categories share."""
        ids: dict[str, set[str]] = defaultdict(set)
        for parent in await self._listing():
            ids[parent["name"].lower()].add(str(parent["id"]))
            for child in parent.get("subcategory_list") or ():
                for name in (child["name"], f"{parent['name']}:{child['name']}"):
                    ids[name.lower()].add(str(child["id"]))
        return {name: its.pop() for name, its in ids.items() if len(its) == 1}

    async def open_categories(self) -> set[str]:
        """Some or all of those that everyone can read."""
        every = [each for parent in await self._listing() for each in (parent, *(parent.get("subcategory_list") or ()))]
        return {str(each["id"]) for each in every if each.get("read_restricted") is False}

    async def _listing(self) -> list[Json]:
        listing = await self.api.get("/categories.json", include_subcategories="true")
        return list(listing["category_list"]["categories"])

    async def is_as_written(self, post: Json) -> bool:
        """Whether nobody has edited it but the forum itself, which trims a full quote of the post before."""
        if post["version"] != 2:
            return bool(post["version"] < 2)
        revision = await self.find(f"/posts/{post['id']}/revisions/latest.json")
        return revision is not None and await self.member_named(revision["username"]) == _SYSTEM_USER

    @contextmanager
    def remembering_accounts(self) -> Iterator[None]:
        """For one command, which may ask about its author once for each category."""
        self._accounts = {}
        try:
            yield
        finally:
            self._accounts = None

    async def account(self, member: str) -> Account | None:
        known = {} if self._accounts is None else self._accounts
        if member not in known:
            user = await self.find(f"/admin/users/{quote(member, safe='')}.json")
            known[member] = _account(user) if user else None
        return known[member]

    async def member_named(self, username: str, *, background: bool = False) -> str | None:
        found = await self.find(f"/u/{quote(username, safe='')}.json", background=background)
        return str(found["user"]["id"]) if found else None

    async def topic(self, topic: object, *, background: bool = False) -> Json | None:
        return await self.find(f"/t/{topic}.json", background=background)

    async def post(self, post: object, *, background: bool = False) -> Json | None:
        return await self.find(f"/posts/{post}.json", background=background)

    async def post_at(self, topic: object, number: object, *, background: bool = False) -> Json | None:
        return await self.find(f"/posts/by_number/{topic}/{number}.json", background=background)

    async def latest_posts(self, before: int | None, *, background: bool) -> list[Json]:
        """One page, newest first, from all categories. It has only the plain, visible posts of listed topics."""
        query = {"before": before} if before else {}
        posts = (await self.api.get("/posts.json", background=background, **query))["latest_posts"]
        return [post for post in posts if not before or post["id"] < before]

    async def own_activity(self, kinds: Collection[int]) -> AsyncIterator[Json]:
        """What the bot did or was sent, newest first. An entry may come twice, when others arrive between pages."""
        query = {"username": self.me.username, "filter": ",".join(map(str, kinds))}
        offset = 0
        while True:
            page = (await self.api.get("/user_actions.json", background=False, offset=offset, **query))["user_actions"]
            for action in page:
                yield action
            if len(page) < _ACTIONS_PER_PAGE:
                return
            offset += len(page)

    async def find(self, path: str, *, background: bool = False) -> Json | None:
        """None for what is gone or out of the bot's sight."""
        try:
            return await self.api.get(path, background=background)
        except ApiError as error:
            if error.is_denial:
                return None
            raise


def is_personal(topic: Json) -> bool:
    return bool(topic["archetype"] == "private_message")


def is_listed(topic: Json) -> bool:
    """Whether a category's readers find it there. Staff can fetch deleted and unlisted topics too."""
    return bool(topic["visible"]) and not topic.get("deleted_at") and not is_personal(topic)


def _account(user: Json) -> Account:
    admin = bool(user.get("admin"))
    staff = admin or bool(user.get("moderator"))
    groups = frozenset(group["name"] for group in user.get("groups") or ())
    # `suspended_till` comes only during a suspension, and `approved` only where accounts need approval.
    awaits_approval = user.get("approved") is False and not staff
    locked_out = bool(user.get("suspended_till")) or user.get("active") is False or awaits_approval
    return Account(str(user["id"]), user["username"], admin, staff, groups, user.get("name") or "", locked_out)


async def _site_settings(api: Api) -> SiteSettings:
    site = await api.get("/site/settings.json")
    like = site.get("discourse_reactions_reaction_for_like") or "heart"
    enabled = (site.get("discourse_reactions_enabled_reactions") or "").split("|")
    reactions = {}
    for label, names in EMOJI_NAMES.items():
        allowed = [name for name in names if name in enabled]
        allowed += names if site.get("discourse_reactions_allow_any_emoji") else ()
        if allowed and like not in names:  # The like is a vote, which the bot never casts.
            reactions[label] = allowed[0]
    return SiteSettings(
        max_post_length=int(site["max_post_length"]),
        needs_login=bool(site.get("login_required")),
        has_reactions=bool(site.get("discourse_reactions_enabled")),
        like=like,
        reactions=reactions,
    )
