"""Any table with a text column: a survey, a comment log, minutes."""

import re
from collections.abc import Sequence
from datetime import datetime

from yoriai.adapters.exports.parts import Options, Part, file_place, with_distinct_ids
from yoriai.adapters.exports.tables import Row, Table, column_key
from yoriai.adapters.exports.times import read_times
from yoriai.bot.messages import Message
from yoriai.classifier.errors import YoriaiError

_TEXT = ("text", "body", "message", "content", "commentbody", "本文", "メッセージ", "テキスト", "発言内容", "投稿内容")
_LIKELY_TEXT = ("comment", "comments", "sentence", "post", "opinion", "feedback", "response", "answer")
_LIKELY_TEXT += ("コメント", "意見", "ご意見", "内容", "発言", "投稿", "回答", "自由記述", "感想")
_TEXT_HINT = re.compile("comment|feedback|opinion|message|text|本文|意見|コメント|内容|記述|感想|要望")
_NOT_TEXT = re.compile("(id|no|count|date|time|type|url|番号|数|日|日時|者|種別|分類|区分)$")
_ID = ("id", "messageid", "commentid", "postid", "no", "#", "番号", "投稿id", "投稿番号", "受付番号", "通し番号")
_AUTHOR_ID = ("authorid", "userid", "投稿者id", "ユーザーid")
_AUTHOR = ("author", "authorname", "name", "user", "username", "speaker", "sender", "from", "member", "nickname")
_AUTHOR += (
    "投稿者",
    "投稿者名",
    "発言者",
    "名前",
    "お名前",
    "氏名",
    "回答者",
    "ユーザー",
    "ユーザー名",
    "ニックネーム",
)
_DATE = ("timestamp", "datetime", "createdat", "created", "postedat", "date", "日時", "投稿日時", "タイムスタンプ")
_DATE += ("送信日時", "回答日時", "受付日時", "作成日時", "日付", "投稿日", "回答日", "受付日", "年月日")
_CLOCK = ("time", "時刻", "投稿時刻", "時間")
_REPLY = ("replyto", "inreplyto", "parentid", "parent", "返信先", "返信先id", "返信先番号")
_CHANNEL = ("channel", "theme", "チャンネル", "テーマ")
_URL = ("url", "link", "permalink", "リンク")
_OTHERS = {*_ID, *_AUTHOR_ID, *_AUTHOR, *_DATE, *_CLOCK, *_REPLY, *_CHANNEL, *_URL}
_TIME_OF_DAY = re.compile(r"(午[前後])?\s*\d\d?[:：時]")


def header_score(keys: Sequence[str], text_column: str | None) -> int:
    named = text_column is not None and column_key(text_column) in keys
    return 100 * named + len(set(keys) & {*_OTHERS, *_TEXT, *_LIKELY_TEXT})


def read_sheet(table: Table, options: Options) -> list[Part]:
    text = text_column(table, options)
    if text is None:
        raise YoriaiError(no_text_column(table, options))
    rows = [row for row in table.rows if row[text]]
    identifier, author_id, author, reply, channel, url = (
        table.column(*names) for names in (_ID, _AUTHOR_ID, _AUTHOR, _REPLY, _CHANNEL, _URL)
    )
    channels: dict[str, list[Message]] = {}
    for row, time in zip(rows, _times(table, rows, options), strict=True):
        name = row[channel] or table.name
        message = Message(
            place=file_place(name),
            id=row[identifier] or (str(row.number) if identifier is None else f"row {row.number}"),
            author=row[author_id] or row[author],
            author_name=row[author] or row[author_id],
            text=row[text],
            time=time,
            reply_to=row[reply] or None,
            url=web_address(row[url]),
        )
        channels.setdefault(name, []).append(message)
    return [Part(name, list(with_distinct_ids(messages)).copy) for name, messages in channels.items()]


def text_column(table: Table, options: Options) -> int | None:
    if options.text_column is not None:
        return table.column(options.text_column)
    keys = {name: column_key(name) for name in table.header}
    # Without a known name beside it, a long cell that speaks of 意見 is more likely a comment than a header.
    longest = 500 if _OTHERS & set(keys.values()) else 20
    hinted = [name for name, key in keys.items() if len(key) < longest and _hints_at_text(key)]
    names = [name for name, key in keys.items() if key in _TEXT] or hinted
    if len(names) > 1:
        raise YoriaiError(f"{table.source}: the text may be in {_listed(names)}. Choose one with --text-column.")
    return table.column(*names)


def no_text_column(table: Table, options: Options) -> str:
    if not table.header:
        return f"{table.source}: the file is empty."
    columns = f"The columns are {_listed([name for name in table.header if name])}"
    if options.text_column is not None:
        return f"{table.source}: there is no column {options.text_column!r}. {columns}."
    return f"{table.source}: cannot tell which column holds the text. {columns}. Name one with --text-column."


def web_address(cell: str) -> str | None:
    return cell if re.fullmatch(r"https?://[^\s<>\"]+", cell) else None


def _hints_at_text(key: str) -> bool:
    return key in _LIKELY_TEXT or bool(_TEXT_HINT.search(key) and not _NOT_TEXT.search(key))


def _listed(names: Sequence[str]) -> str:
    return ", ".join(repr(name[:60]) for name in names[:30])


def _times(table: Table, rows: Sequence[Row], options: Options) -> list[datetime | None]:
    date, clock = table.column(*_DATE), table.column(*_CLOCK)

    def written(row: Row) -> str:
        if not _TIME_OF_DAY.match(row[clock]):
            return row[date] if date is not None or len(row[clock]) < 5 else row[clock]
        day = row[date].removesuffix(" 00:00:00")
        return day if not day or ":" in day else f"{day} {row[clock]}"

    return read_times({table.where(row): written(row) for row in rows}, options)
