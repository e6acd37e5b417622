"""The chat commands, declared once. Each adapter registers or parses them from here."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from yoriai.bot.wording import Phrase


class OptionKind(Enum):
    TEXT = auto()
    CHANNEL = auto()
    MEMBER = auto()
    MESSAGE = auto()
    """A link to a message, which the adapter hands over as `Request.message`."""


@dataclass(frozen=True, slots=True)
class Option:
    """Every option may be left out: the handler then explains."""

    name: str
    description: Phrase
    kind: OptionKind = OptionKind.TEXT


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    description: Phrase
    options: tuple[Option, ...] = ()
    open_answer: bool = False
    """Where nothing is private, whether it may be answered in the place where it was asked, if it names no other."""

    @property
    def for_everyone(self) -> bool:
        """The others are for moderators alone."""
        return self.name in ("summary", "help", "optout", "optin", "labels", "resolve")


@dataclass(frozen=True, slots=True)
class MessageAction:
    action: str
    name: Phrase


_MESSAGE = Option("message", Phrase("発言のリンク", "A link to the message"), OptionKind.MESSAGE)
_CHANNELS = Option("channels", Phrase("一緒にまとめるチャンネル（#で指定）", "Other channels to include (type #)"))
_LABELS = Phrase("ラベル（例: 質問 提案、なし）", "Labels, such as: question suggestion, or none")

SUMMARY = Command(
    "summary",
    Phrase("話し合いのいまをまとめます", "Show where the discussion stands"),
    (
        Option(
            "period", Phrase("期間（例: 24h、3日、今週、昨日、4/1）", "Such as 24h, 7d, this week, yesterday or a date")
        ),
        _CHANNELS,
    ),
    open_answer=True,
)

SUBCOMMANDS = (
    SUMMARY,
    Command("help", Phrase("絵文字の意味と使い方を表示します", "Explain the emojis and commands"), open_answer=True),
    Command(
        "optout", Phrase("自分の発言を消去し、今後も読まないようにします", "Erase my messages and stop reading me")
    ),
    Command("optin", Phrase("これからの自分の発言を、また読むようにします", "Read my new messages again")),
    Command(
        "labels", Phrase("発言の各文のラベルを表示します", "Show each sentence's labels"), (_MESSAGE,), open_answer=True
    ),
    Command("resolve", Phrase("質問を解決済みにします", "Mark a question resolved"), (_MESSAGE,), open_answer=True),
    Command("enable", Phrase("このチャンネルで使い始めます（再開も）", "Start or resume reading this channel")),
    Command("pause", Phrase("このチャンネルで一時停止します", "Pause in this channel, keeping what is stored")),
    Command(
        "disable",
        Phrase("このチャンネルでの利用をやめ、保存した発言を消去します", "Stop in this channel and erase it"),
        (Option("channel", Phrase("ほかのチャンネル（#名前 または ID）", "Another channel: its #name or its id")),),
    ),
    Command("status", Phrase("動作状況と学習内容を表示します", "Show how the bot is doing and what it has learned")),
    Command(
        "emojis",
        Phrase("絵文字を付けるラベルを選びます", "Choose which labels get emojis"),
        (Option("labels", _LABELS),),
    ),
    Command(
        "language",
        Phrase("みんなに見える投稿の言語を選びます", "Choose the language of public posts"),
        (Option("language", Phrase("ja または en", "ja or en")),),
    ),
    Command(
        "schedule",
        Phrase("定期的なまとめを設定します", "Set a periodic digest"),
        (
            Option(
                "when",
                Phrase("例: 毎日 9:00、毎週 月 9:00、cron式、off", "daily 9:00, weekly mon 9:00, a cron line, or off"),
            ),
            Option("timezone", Phrase("タイムゾーン（例: Asia/Tokyo）", "A time zone, such as Europe/London")),
            Option("to", Phrase("投稿先（省略時はこのチャンネル）", "Where to post, if not here"), OptionKind.CHANNEL),
            _CHANNELS,
        ),
    ),
    Command("decide", Phrase("提案を決定済みにします", "Mark a proposal decided"), (_MESSAGE,), open_answer=True),
    Command(
        "miscount", Phrase("提案の賛否の人数が違うと知らせます", "Say that a proposal's count is wrong"), (_MESSAGE,)
    ),
    Command(
        "hide",
        Phrase("発言またはこのスレッドをまとめから外します", "Hide a message, or this thread, from digests"),
        (_MESSAGE,),
    ),
    Command(
        "unmark",
        Phrase("解決・決定・非表示などの印を外します", "Take back a resolve, decide, miscount or hide"),
        (_MESSAGE,),
    ),
    Command(
        "correct",
        Phrase("発言のラベルを直します", "Correct a message's labels"),
        (
            Option("labels", Phrase("文の番号とラベル（例: 2 質問）", "A sentence's number and labels: 2 question")),
            _MESSAGE,
        ),
        open_answer=True,
    ),
    Command("review", Phrase("ボットが迷っている文を確認します", "Check the sentences that the bot is least sure of")),
    Command(
        "teach",
        Phrase("例文を教えます", "Teach the bot an example"),
        (Option("text", Phrase("例文", "The example sentence")), Option("labels", _LABELS)),
    ),
    Command(
        "undo",
        Phrase("ラベルの修正を取り消します", "Undo corrections"),
        (
            Option("number", Phrase("修正の番号（省略すると一覧）", "A correction's number; leave out to list them")),
            Option(
                "moderator", Phrase("この人の修正をすべて取り消す", "Undo all of this moderator's"), OptionKind.MEMBER
            ),
        ),
    ),
)
COMMANDS = {command.name: command for command in SUBCOMMANDS}

MESSAGE_ACTIONS = (
    MessageAction("form-correct", Phrase("ラベルを直す", "Correct labels")),
    MessageAction("thread-summary", Phrase("スレッドをまとめる", "Summarize thread")),
    MessageAction("mark-menu", Phrase("解決・決定・非表示", "Resolve, decide or hide")),
)


def parse_command(text: str) -> tuple[str, dict[str, str]]:
    """Reads a typed `name words option:value` into an action and its arguments. The words fill the first option."""
    name, rest = (*text.split(maxsplit=1), "", "")[:2]
    command = COMMANDS.get(name.lower())
    if command is None or not command.options:
        return (command.name if command else "help"), {}
    names = "|".join(option.name for option in command.options)
    words, *named = re.split(rf"(?:^|\s)({names})[:：=]", rest)
    arguments = {command.options[0].name: words} | dict(zip(named[::2], named[1::2], strict=True))
    return command.name, {key: value.strip() for key, value in arguments.items() if value.strip()}
