"""What the checks of Discord's set-up can find, with each failure's cause and fix."""

from yoriai.adapters.connector import Finding
from yoriai.bot.wording import Phrase

BAD_TOKEN = Finding(
    Phrase("Discord がトークンを受け付けません。", "Discord does not accept the token."),
    Phrase(
        "Developer Portal の Bot ページで Reset Token を押し、新しいトークンを DISCORD_TOKEN に設定してください。",
        "Press Reset Token on the Bot page of the Developer Portal, and put the new token in DISCORD_TOKEN.",
    ),
)
UNREACHABLE = Finding(
    Phrase("Discord に接続できません。", "Discord cannot be reached."),
    Phrase(
        "ネットワークと discordstatus.com を確かめて、もう一度お試しください。",
        "Check the network and discordstatus.com, and try again.",
    ),
)
MESSAGE_CONTENT = Finding(Phrase("Message Content Intent は有効です。", "Message Content Intent is on."))
NO_MESSAGE_CONTENT = Finding(
    Phrase(
        "Message Content Intent が無効のため、発言を読めません。",
        "Message Content Intent is off, so the bot cannot read messages.",
    ),
    Phrase(
        "Developer Portal の Bot ページで Message Content Intent をオンにして、保存してください。",
        "Turn on Message Content Intent on the Bot page of the Developer Portal, and save.",
    ),
)
COMMANDS_GO_ELSEWHERE = Finding(
    Phrase(
        "Interactions Endpoint URL が設定されているため、コマンドが届きません。",
        "An Interactions Endpoint URL is set, so commands do not reach the bot.",
    ),
    Phrase(
        "Developer Portal の General Information ページで、その欄を空にしてください。",
        "Empty that field on the General Information page of the Developer Portal.",
    ),
)
_COPY_THE_ID = Phrase(
    "開発者モードをオンにしてチャンネルを右クリックし、「チャンネルIDをコピー」で得た数字を"
    " [discord] の channels に書いてください。",
    "Turn on Developer Mode, right-click the channel, and put its Copy Channel ID in channels under [discord].",
)


def logged_in(name: str) -> Finding:
    what = Phrase("Discord に {name} としてログインできます。", "Discord accepts the token of {name}.")
    return Finding(what, values={"name": name})


def refused(code: int) -> Finding:
    return Finding(
        Phrase("Discord が接続を拒否しました（コード {code}）。", "Discord refused the connection (code {code})."),
        Phrase(
            "Yoriai を更新してください。2,500 以上のサーバーでは、シャーディング対応のボットに組み込みます。",
            "Update Yoriai. For 2,500 servers or more, load it as an extension of a sharded bot.",
        ),
        {"code": str(code)},
    )


def in_no_server(url: str) -> Finding:
    return Finding(
        Phrase("ボットはまだどのサーバーにも入っていません。", "The bot is not in any server yet."),
        Phrase("次のリンクから招待してください: {url}", "Invite it with this link: {url}"),
        {"url": url},
    )


def no_such_channel(channel: str) -> Finding:
    what = Phrase("チャンネル {channel} が見つかりません。", "There is no channel {channel}.")
    return Finding(what, _COPY_THE_ID, {"channel": channel})


def not_a_channel(channel: str) -> Finding:
    what = Phrase(
        "{channel} はスレッド、カテゴリー、DM のいずれかです。スレッドは親のチャンネルと一緒に読まれます。",
        "{channel} is a thread, a category or a direct message. Threads are read with their channel.",
    )
    return Finding(what, _COPY_THE_ID, {"channel": channel})


def hidden_channel(channel: str) -> Finding:
    return Finding(
        Phrase("ボットからチャンネル {channel} が見えません。", "The bot cannot see channel {channel}."),
        Phrase(
            "ボットをそのサーバーに招待し、「チャンネルの編集」→「権限」でボットに「チャンネルを見る」を許可してください。",
            "Invite the bot to that server, and allow it View Channel under Edit Channel, Permissions.",
        ),
        {"channel": channel},
    )


def lacks(channel: str, permissions: list[Phrase]) -> Finding:
    return Finding(
        Phrase("#{channel} でボットの権限が足りません: {ja}", "In #{channel} the bot lacks: {en}"),
        Phrase(
            "「チャンネルの編集」→「権限」でボットに許可してください。", "Allow it under Edit Channel, Permissions."
        ),
        {
            "channel": channel,
            "ja": "、".join(permission.ja for permission in permissions),
            "en": ", ".join(permission.en for permission in permissions),
        },
    )


def channel_works(channel: str) -> Finding:
    what = Phrase("#{channel} では必要な権限がそろっています。", "In #{channel} the bot has every permission it needs.")
    return Finding(what, values={"channel": channel})
