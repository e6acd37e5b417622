"""Any table with a text column: a survey, a comment log, minutes."""

import re
import unicodedata
from collections.abc import Container, Sequence
from datetime import datetime

from yoriai.adapters.exports import columns
from yoriai.adapters.exports.parts import Options, Part, file_place, with_distinct_ids
from yoriai.adapters.exports.tables import Row, Table, column_key
from yoriai.adapters.exports.times import read_times
from yoriai.bot.domain.messages import Message
from yoriai.classifier.errors import YoriaiError

_TEXT_HINT = "comment|feedback|opinion|message|text|本文|意見|コメント|内容|記述|感想|要望"
_NOT_TEXT = re.compile("(id|no|count|date|time|type|url|番号|数|日|日時|者|種別|分類|区分)$")
_TIME_OF_DAY = re.compile(r"(午[前後])?\s*\d\d?[:：時](?!間)")
_DATED = re.compile(r"\d{4}|年|\d[/.\-]\w+[/.\-]\d")
_NOBODY = {"", "匿名", "匿名希望", "無記名", "不明", "anonymous"}
_NO_PARENT = {"", "0", "なし", "無し", "na", "none", "null", "ー", "―", "—", "–", "−"}


def header_score(keys: Sequence[str], text_column: str | None) -> int:
    named = text_column is not None and column_key(text_column) in keys
    return 100 * named + len(set(keys) & {*columns.OTHERS, *columns.TEXT, *columns.LIKELY_TEXT})


def read_sheet(table: Table, options: Options) -> list[Part]:
    text = text_column(table, options)
    if text is None:
        raise YoriaiError(no_text_column(table, options))
    rows = [row for row in table.rows if row[text]]
    identifier, author_id, author, reply, channel, url = (
        table.column(*names)
        for names in (columns.ID, columns.AUTHOR_ID, columns.AUTHOR, columns.REPLY, columns.CHANNEL, columns.URL)
    )
    for column in identifier, reply:
        if column is not None and any(row.is_rounded(column) for row in rows):
            options.note(
                f"{table.source}: a spreadsheet has rounded the ids in {table.header[column]!r}, so replies are lost."
                " The original export has them."
            )
    ids = {row.code(identifier) for row in rows}
    channels: dict[str, list[Message]] = {}
    for row, time in zip(rows, _times(table, rows, options), strict=True):
        name = row[channel] or table.name
        message = Message(
            place=file_place(name),
            id=row.code(identifier) or (str(row.number) if identifier is None else f"row {row.number}"),
            author=row.code(author_id) or _person(row[author]),
            author_name=row[author] or row.code(author_id),
            text=row[text],
            time=time,
            reply_to=_parent(row.code(reply), ids),
            url=web_address(row[url]),
        )
        channels.setdefault(name, []).append(message)
    return [Part(name, list(with_distinct_ids(messages)).copy) for name, messages in channels.items()]


def text_column(table: Table, options: Options) -> int | None:
    if options.text_column is not None:
        return table.column(options.text_column)
    keys = {name: column_key(name) for name in table.header}
    among_known = bool(columns.OTHERS & set(keys.values()))
    hinted = [name for name, key in keys.items() if _hints_at_text(key, among_known)]
    names = [name for name, key in keys.items() if key in columns.TEXT] or hinted
    if len(names) > 1:
        raise YoriaiError(f"{table.source}: the text may be in {_listed(names)}. Choose one with --text-column.")
    return table.column(*names)


def no_text_column(table: Table, options: Options) -> str:
    if not table.header:
        return f"{table.source}: the file is empty."
    listing = f"The columns are {_listed([name for name in table.header if name])}"
    if options.text_column is not None:
        return f"{table.source}: there is no column {options.text_column!r}. {listing}."
    return (
        f"{table.source}: cannot tell which column holds the text. {listing}."
        " Name one with --text-column, or add a header row that calls it 'text'."
    )


def web_address(cell: str) -> str | None:
    return cell if re.fullmatch(r"https?://[^\s<>\"]+", cell) else None


def _person(name: str) -> str:
    """The same id however the name's spaces were typed, and none for those who gave no name."""
    return "" if column_key(name) in _NOBODY else " ".join(unicodedata.normalize("NFKC", name).split())


def _parent(cell: str, ids: Container[str]) -> str | None:
    """People type `>>1` or `No.1` for the id 1, and a dash for none."""
    if cell and cell in ids:
        return cell
    if number := re.fullmatch(r"(?:>+|#|No\.?)\s*(\d+)", unicodedata.normalize("NFKC", cell), re.IGNORECASE):
        return number[1]
    return None if column_key(cell) in _NO_PARENT else cell


def _hints_at_text(key: str, among_known: bool) -> bool:
    if key in columns.LIKELY_TEXT:
        return True
    if among_known:
        return bool(re.search(_TEXT_HINT, key) and not _NOT_TEXT.search(key))
    # With no known name beside it, 「私の意見は反対」 is a first comment, not a header.
    return bool(re.fullmatch(f".{{0,6}}(?:{_TEXT_HINT})s?", key))


def _listed(names: Sequence[str]) -> str:
    return ", ".join(repr(name[:60]) for name in names[:30])


def _times(table: Table, rows: Sequence[Row], options: Options) -> list[datetime | None]:
    date, clock = table.column(*columns.DATE), table.column(*columns.CLOCK)

    def written(row: Row) -> str:
        day, hour = row[date].removesuffix(" 00:00:00"), re.split("[~〜～]", row[clock])[0]
        if date is None and _DATED.search(hour):
            return hour
        # A transcript counts time from its start, and so gives no date.
        if _TIME_OF_DAY.match(day) and not _DATED.search(day):
            return ""
        return f"{day} {hour}" if day and ":" not in day and _TIME_OF_DAY.match(hour) else day

    return read_times({table.where(row): written(row) for row in rows}, options)
