"""The chat commands, declared once. Each adapter registers or parses them from here."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto

from yoriai.bot.domain.scopes import read_scopes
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

    for_everyone: bool = False
    """The others are for moderators alone."""


@dataclass(frozen=True, slots=True)
class MessageAction:
    action: str
    name: Phrase


_MESSAGE = Option("message", Phrase("発言のリンク", "A link to the message"), OptionKind.MESSAGE)
_CHANNELS = Option("channels", Phrase("一緒にまとめるチャンネル（#で指定）", "Other channels to include (type #)"))
_TIMEZONE = Option("timezone", Phrase("タイムゾーン（例: Asia/Tokyo）", "A time zone, such as Europe/London"))
_LABELS = Phrase("ラベル（例: 質問 提案、なし）", "Labels, such as: question suggestion, or none")

SUMMARY = Command(
    "summary",
    Phrase("話し合いのいまをまとめます", "Show where the discussion stands"),
    (
        Option(
            "period",
            Phrase(
                "期間（3日、今週、4/1 など）。「全部」で全チャンネル、「新着」で前回の続き、「自分」で自分あて",
                "24h, 7d, this week or a date; all (channels), new (since your last) or me (what waits for you)",
            ),
        ),
        _CHANNELS,
    ),
    open_answer=True,
    for_everyone=True,
)

SUBCOMMANDS = (
    SUMMARY,
    Command(
        "decisions",
        Phrase("決まったことを一覧します", "List what was decided"),
        (Option("period", Phrase("期間（例: 先月）。省略するとすべて", "Such as last month; leave out for all")),),
        for_everyone=True,
    ),
    Command(
        "tasks",
        Phrase("やること（誰が・いつまでに）を一覧します", "List open tasks: who, and by when"),
        (
            Option(
                "do", Phrase("発言を「追加」「完了」「通知」「削除」", "With a message: add, done, remind or remove")
            ),
            _MESSAGE,
            Option(
                "owner", Phrase("担当者（発言した人でないとき）", "Its owner, if not its writer"), OptionKind.MEMBER
            ),
        ),
        for_everyone=True,
    ),
    Command(
        "subscribe",
        Phrase("まとめを定期的に自分あてに受け取ります", "Get a private digest every day or week"),
        (
            Option("when", Phrase("例: 毎日、毎週 金 18時、停止", "daily, weekly fri 6pm, or off")),
            _TIMEZONE,
            Option("channels", Phrase("チャンネルを絞る（#で指定）", "Only these channels (type #)")),
        ),
        for_everyone=True,
    ),
    Command(
        "help",
        Phrase("使い方を表示します", "Explain the emojis and commands"),
        (Option("about", Phrase("「全部」、「絵文字」、またはコマンドの名前", "all, emojis, or a command's name")),),
        open_answer=True,
        for_everyone=True,
    ),
    Command(
        "optout",
        Phrase("自分の発言を消去し、今後も読まないようにします", "Erase my messages and stop reading me"),
        for_everyone=True,
    ),
    Command("optin", Phrase("自分の発言の読み取りを再開します", "Read my new messages again"), for_everyone=True),
    Command(
        "labels",
        Phrase("発言の各文のラベルを表示します", "Show each sentence's labels"),
        (_MESSAGE,),
        open_answer=True,
        for_everyone=True,
    ),
    Command(
        "resolve",
        Phrase("質問を解決済みにします", "Mark a question resolved"),
        (_MESSAGE,),
        open_answer=True,
        for_everyone=True,
    ),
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
                Phrase(
                    "例: 毎日 9:00、毎週 月 9:00、毎月1日 9時、停止",
                    "daily 9:00, weekly mon 9:00, monthly 1 9:00, or off",
                ),
            ),
            _TIMEZONE,
            Option("to", Phrase("投稿先（省略時はこのチャンネル）", "Where to post, if not here"), OptionKind.CHANNEL),
            _CHANNELS,
            Option(
                "preview",
                Phrase(
                    "下書きを何時間前に受け取るか（例: 3時間、なし）", "Send me the draft so long ahead: 3h, or off"
                ),
            ),
        ),
    ),
    Command(
        "draft",
        Phrase("直前のまとめを、投稿する前に手直しします", "Touch up my latest summary before it goes out"),
        (
            Option(
                "do", Phrase("例: 3 1 2、削除 2、追加、前書き …、共有", "Such as 3 1 2, drop 2, add, intro …, share")
            ),
            _MESSAGE,
        ),
    ),
    Command(
        "decide",
        Phrase("提案の結論を記録します", "Record what became of a proposal"),
        (
            Option(
                "outcome",
                Phrase(
                    "「決定」「見送り」「取り下げ」と、その内容",
                    "adopted, rejected or withdrawn, then the result in words",
                ),
            ),
            _MESSAGE,
        ),
        open_answer=True,
    ),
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
_OTHER_WORDS = {
    "summary": "digest recap catchup me all new まとめ まとめて 要約 サマリー 全部 自分 新着",
    "decisions": "決定 決定事項 決まったこと",
    "tasks": "todo done remind タスク やること 宿題 完了",
    "subscribe": "unsubscribe 購読 配信 配信停止",
    "help": "ヘルプ 使い方",
    "draft": "edit share 下書き 編集 共有",
    "schedule": "定期 スケジュール",
    "status": "状況",
    "enable": "start resume 開始 再開",
    "pause": "stop 停止 一時停止",
}

MESSAGE_ACTIONS = (
    MessageAction("form-correct", Phrase("ラベルを直す", "Correct labels")),
    MessageAction("thread-summary", Phrase("スレッドをまとめる", "Summarize thread")),
    MessageAction("mark-menu", Phrase("解決・決定・非表示", "Resolve, decide or hide")),
    MessageAction("task-menu", Phrase("やることにする", "Make it a task")),
)


def parse_command(text: str) -> tuple[str, dict[str, str]]:
    """Reads a typed `name words option:value` into an action and its arguments. The words fill the first option.

    An unknown name is handed to `help`.
    """
    name, rest = (*text.split(maxsplit=1), "", "")[:2]
    command = COMMANDS.get(name.lower())
    if command is None:
        return "help", {"about": name} if name else {}
    if not command.options:
        return command.name, {}
    names = "|".join(option.name for option in command.options)
    words, *named = re.split(rf"(?:^|\s)({names})[:：=]", rest)
    arguments = {command.options[0].name: words} | dict(zip(named[::2], named[1::2], strict=True))
    return command.name, {key: value.strip() for key, value in arguments.items() if value.strip()}


def answers_openly(action: str, arguments: Mapping[str, str]) -> bool:
    """Where nothing is private, whether the answer may stand where the command was given."""
    personal = action == SUMMARY.name and bool(read_scopes(arguments.get("period", ""))[0])
    return COMMANDS[action].open_answer and "channels" not in arguments and not personal


def nearest_command(typed: str) -> Command | None:
    """The one that was probably meant, by its spelling or by another word for it."""
    names = {name: name for name in COMMANDS} | {
        word: name for name, its in _OTHER_WORDS.items() for word in its.split()
    }
    word = unicodedata.normalize("NFKC", typed[:40]).lower().lstrip("/")
    nearest = get_close_matches(word, names, n=1, cutoff=0.7)
    return COMMANDS[names[nearest[0]]] if nearest else None
