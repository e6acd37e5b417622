"""Any table with a text column: a survey, a comment log, minutes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from datetime import datetime

from yoriai.adapters.discourse.cooked import read_cooked
from yoriai.adapters.exports import columns
from yoriai.adapters.exports.forms import with_one_header
from yoriai.adapters.exports.parts import (
    ChannelPart,
    NotAnExportError,
    Options,
    Skip,
    distinguisher,
    file_place,
    listed,
)
from yoriai.adapters.exports.questions import text_columns
from yoriai.adapters.exports.tables import Table, TableRow, column_key
from yoriai.adapters.exports.times import read_times
from yoriai.bot.domain.messages import Message
from yoriai.classifier.errors import YoriaiError

_KNOWN_NAMES = {*columns.OTHERS, *columns.TEXT, *columns.LIKELY_TEXT}
_ROLES = (columns.ID, columns.AUTHOR_ID, columns.REPLY, columns.CHANNEL, columns.URL, columns.DATE, columns.CLOCK)
_DATE_KEY = re.compile(r"\d{6}.{0,25}|\d{4}年\d+月\d+日[^ぁ-ゖ]{0,15}")
_HTML = re.compile(r"<(?:p|div|ul|ol|h[1-6]|blockquote)[\s>]")
_TIME_OF_DAY = re.compile(r"(午[前後])?\s*\d\d?[:：時](?!間)")
_DATED = re.compile(r"\d{4}|年|\d[/.\-]\w+[/.\-]\d")
_NOBODY = {"", "匿名", "匿名希望", "無記名", "不明", "anonymous"}
_NO_PARENT = {"", "0", "なし", "無し", "na", "none", "null", "ー", "―", "—", "–", "−"}


def header_score(keys: Sequence[str], options: Options) -> int:
    named = {column_key(name) for name in (*options.text_columns, options.author_column) if name}
    known = {key for key in keys if key in _KNOWN_NAMES or columns.holds_names(key) or columns.holds_a_detail(key)}
    # A row with a date in it is data, even if its answers are "No" and "Parent".
    return 100 * len(named.intersection(keys)) + (0 if any(map(_DATE_KEY.fullmatch, keys)) else len(known))


def read_sheet(table: Table, options: Options) -> list[ChannelPart]:
    """With several questions, each is a channel."""
    table, options = with_one_header(table, options)
    texts = text_columns(table, options)
    if not texts:
        raise NotAnExportError(_no_text_column(table, options))
    if missing := [name for name in options.text_columns if table.column(name) is None]:
        raise YoriaiError(_no_such_column(table, missing[0]))
    rows = [row for row in table.rows if any(row[text] for text in texts)]
    options.skipped[Skip.EMPTY_ROW] += len(table.rows) - len(rows)
    identifier, author_id, reply, channel, url, date, clock = roles = [
        None if (column := table.column(*names)) in texts else column for names in _ROLES
    ]
    author = _author_column(table, texts, options)
    author_id = None if options.author_column else author_id
    _note_rounded_ids(table, rows, (identifier, reply), options)
    times = _times(table, rows, date, clock, options)
    used = {*texts, *roles, author} - (set() if any(times) else {date, clock})
    others = _other_columns(table, used)
    _note_columns(table, texts, others, options)
    _add_names(table, texts, author_id, author, options)
    ids, distinct = {row.code(identifier) for row in rows}, distinguisher(options)
    questions = _labels(table, texts) if len(texts) > 1 else {texts[0]: ""}
    cells = [{name: row[column] for column, name in others.items()} for row in rows]
    channels: dict[str, tuple[list[Message], dict[str, dict[str, str]]]] = {}
    for text, question in questions.items():
        for row, time, its_cells in zip(rows, times, cells, strict=True):
            # An answer merged over several rows is one answer.
            if text in row.continued or not (words := cell_text(row[text])):
                continue
            name = " / ".join(filter(None, (row[channel], question))) or table.name
            message = Message(
                place=file_place(name),
                id=row.code(identifier) or (str(row.number) if identifier is None else f"row {row.number}"),
                author=row.code(author_id) or _person(row[author]),
                author_name=row[author] or row.code(author_id),
                text=words,
                time=time,
                reply_to=_parent(row.code(reply), ids),
                url=web_address(row[url]),
            )
            if kept := distinct(message):
                messages, other_columns = channels.setdefault(name, ([], {}))
                messages.append(kept)
                other_columns[kept.id] = its_cells
    return [
        ChannelPart(name, messages.copy, from_chat=False, other_columns=other_columns)
        for name, (messages, other_columns) in channels.items()
    ]


def cell_text(cell: str) -> str:
    """Without its HTML, if a rich-text editor wrote it. A tag that someone only mentions stays."""
    return read_cooked(cell).text if _HTML.match(cell) and cell.endswith(">") and "</" in cell else cell


def _author_column(table: Table, texts: Container[int], options: Options) -> int | None:
    if options.author_column is not None:
        if (named := table.column(options.author_column)) is None:
            raise YoriaiError(_no_such_column(table, options.author_column))
        return named
    # Microsoft Forms has a column "Name" even where it records none.
    filled = [column for column in _name_columns(table, texts) if any(row[column] for row in table.rows)]
    ranks = {key: rank for rank, key in enumerate(columns.AUTHOR)}
    return min(filled, key=lambda column: ranks.get(column_key(table.header[column]), len(ranks)), default=None)


def _name_columns(table: Table, texts: Container[int]) -> list[int]:
    return [column for column, name in enumerate(table.header) if column not in texts and columns.holds_names(name)]


def _add_names(
    table: Table, texts: Container[int], author_id: int | None, author: int | None, options: Options
) -> None:
    """Of those who wrote nothing too, as others may speak of them."""
    for column in {author, *_name_columns(table, texts)}:
        for row in table.rows:
            if name := _person(row[column]):
                options.add_names(row.code(author_id) or _person(row[author]) or name, name)


def _other_columns(table: Table, used: Container[int | None]) -> dict[int, str]:
    unused = (
        column for column in range(len(table.header)) if column not in used and column not in table.hidden_columns
    )
    return _labels(table, [column for column in unused if any(row[column] for row in table.rows)])


def _labels(table: Table, chosen: Sequence[int]) -> dict[int, str]:
    """A name on one line for each column. A form may ask "Why?" twice."""
    uses: Counter[str] = Counter()
    labels = {}
    for column in chosen:
        name = " ".join(table.header[column].split()) or f"column {column + 1}"
        uses[name] += 1
        labels[column] = name if uses[name] == 1 else f"{name} ({uses[name]})"
    return labels


def _note_columns(table: Table, texts: Sequence[int], others: Mapping[int, str], options: Options) -> None:
    read = listed([table.header[column] for column in texts])
    if len(texts) > 1:
        options.note(f"{table.source}: read {len(texts)} questions, each as a channel: {read}.")
    if hidden := [
        name for column, name in enumerate(table.header) if column in table.hidden_columns and column not in texts
    ]:
        options.note(f"{table.source}: hidden columns not read as text: {len(hidden)} ({listed(hidden, 10)}).")
    if others:
        options.note(
            f"{table.source}: columns not read as text: {len(others)} ({listed(list(others.values()), 10)})."
            + ("" if len(texts) > 1 else f" The text is from {read}.")
            + ("" if options.text_columns else " To choose, give --text-column for each.")
        )


def _note_rounded_ids(
    table: Table, rows: Sequence[TableRow], id_columns: Iterable[int | None], options: Options
) -> None:
    for column in id_columns:
        if column is not None and any(row.is_rounded(column) for row in rows):
            options.note(
                f"{table.source}: a spreadsheet has rounded the ids in {table.header[column]!r}, so replies are lost."
                " The original export has them."
            )


def _no_text_column(table: Table, options: Options) -> str:
    if not table.header:
        return f"{table.source}: the file is empty."
    if options.text_columns:
        return _no_such_column(table, options.text_columns[0])
    return (
        f"{table.source}: cannot tell which column holds the text. {_listing(table)}"
        " Name one with --text-column, or add a header row that calls it 'text'."
    )


def _no_such_column(table: Table, name: str) -> str:
    return f"{table.source}: there is no column {name!r}. {_listing(table)}"


def _listing(table: Table) -> str:
    return f"The columns are {listed([name for name in table.header if name])}."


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


def _times(
    table: Table, rows: Sequence[TableRow], date: int | None, clock: int | None, options: Options
) -> list[datetime | None]:
    def written(row: TableRow) -> str:
        day, hour = row[date].removesuffix(" 00:00:00"), re.split("[~〜～]", row[clock])[0]
        if date is None and _DATED.search(hour):
            return hour
        # A transcript counts time from its start, and so gives no date.
        if _TIME_OF_DAY.match(day) and not _DATED.search(day):
            return ""
        return f"{day} {hour}" if day and ":" not in day and _TIME_OF_DAY.match(hour) else day

    return read_times({table.where(row): written(row) for row in rows}, options)
