"""What the Slack adapter has to say itself."""

from yoriai.bot.wording import Phrase

FORM_TOO_LATE = Phrase(
    "フォームを開けませんでした。もう一度お試しください。", "The form could not be opened. Please try again."
)

NOT_INVITED = Phrase(
    "ボットはまだこのチャンネルに入っていません。先に /invite @{name} で招待してください。",
    "The bot is not in this channel yet. First invite it with /invite @{name}.",
)

BOT_TOKEN_WORKS = Phrase(
    "Slack: ワークスペース「{team}」にログインできます", "Slack: logged in to the workspace {team}"
)
BOT_TOKEN_REFUSED = Phrase(
    "Slack が SLACK_BOT_TOKEN を受け付けません（{code}）", "Slack refuses SLACK_BOT_TOKEN ({code})"
)
COPY_BOT_TOKEN = Phrase(
    "アプリの「OAuth & Permissions」にある Bot User OAuth Token（xoxb- で始まります）をコピーし直してください。",
    "Copy the Bot User OAuth Token, which starts with xoxb-, from the app's OAuth & Permissions page.",
)
INSTALLED_FOR_ORGANISATION = Phrase(
    "Slack: アプリが Enterprise Grid のオーガナイゼーション全体にインストールされています",
    "Slack: the app is installed for a whole Enterprise Grid organisation",
)
INSTALL_IN_A_WORKSPACE = Phrase(
    "ひとつのワークスペースにインストールし、その SLACK_BOT_TOKEN を使ってください。",
    "Install it in one workspace, and use that workspace's SLACK_BOT_TOKEN.",
)
UNINSTALLED = Phrase(
    "Slack: アプリがワークスペースから削除されたか、トークンが取り消されています",
    "Slack: the app was removed from its workspace, or its token was revoked",
)
REINSTALL = Phrase(
    "使い続けるには、アプリをインストールし直し、新しい SLACK_BOT_TOKEN で起動してください。"
    "そのままにすると、保存した発言は7日後に消去されます。",
    "To go on, install the app again and restart with the new SLACK_BOT_TOKEN. "
    "Otherwise its stored messages are erased after seven days.",
)
APP_TOKEN_WORKS = Phrase("Slack: Socket Mode で接続できます", "Slack: Socket Mode accepts the app-level token")
APP_TOKEN_REFUSED = Phrase(
    "Slack が SLACK_APP_TOKEN を受け付けません（{code}）", "Slack refuses SLACK_APP_TOKEN ({code})"
)
MAKE_APP_TOKEN = Phrase(
    "アプリの「Basic Information」→「App-Level Tokens」で、connections:write を付けた"
    "トークン（xapp- で始まります）を作り、"
    "「Socket Mode」がオンになっていることを確かめてください。",
    "Under the app's Basic Information → App-Level Tokens, make a token with connections:write (it starts with xapp-), "
    "and check that Socket Mode is on.",
)
UNREACHABLE = Phrase("Slack（{url}）に接続できません（{code}）", "Slack cannot be reached at {url} ({code})")
CHECK_NETWORK = Phrase(
    "ネットワークと、設定の [slack] api_url を確かめてください。",
    "Check the network, and api_url under [slack] in the settings.",
)
SCOPES_GRANTED = Phrase("Slack: 必要なスコープがそろっています", "Slack: the app has every scope that it needs")
SCOPES_MISSING = Phrase("Slack: スコープが足りません: {scopes}", "Slack: the app lacks these scopes: {scopes}")
ADD_SCOPES = Phrase(
    "アプリの「OAuth & Permissions」→「Bot Token Scopes」に追加し、ワークスペースに再インストールしてください。",
    "Add them under the app's OAuth & Permissions → Bot Token Scopes, then reinstall the app.",
)
CHANNEL_READABLE = Phrase("Slack: #{name} を読めます", "Slack: the bot can read #{name}")
CHANNEL_UNREADABLE = Phrase(
    "Slack: チャンネル {channel} を読めません（{code}）", "Slack: the bot cannot read the channel {channel} ({code})"
)
INVITE = Phrase(
    "そのチャンネルで /invite @Yoriai を実行してください。"
    "設定には、名前ではなくチャンネル ID（C で始まります）を書きます。",
    "Type /invite @Yoriai in that channel. The settings take its channel ID, which starts with C, not its name.",
)
CHANNEL_ARCHIVED = Phrase("Slack: #{name} はアーカイブされています", "Slack: #{name} is archived")
UNARCHIVE = Phrase(
    "アーカイブを解除するか、設定の channels から外してください。",
    "Unarchive it, or take it out of channels in the settings.",
)
MODERATOR_UNKNOWN = Phrase(
    "Slack: moderators の {member} というメンバーはいません", "Slack: {member} under moderators is no member's ID"
)
COPY_MEMBER_ID = Phrase(
    "その人のプロフィールの「⋮」→「メンバー ID をコピー」で得られる ID（U で始まります）を書いてください。",
    "Use the ID, which starts with U, from ⋮ → Copy member ID in their profile.",
)
