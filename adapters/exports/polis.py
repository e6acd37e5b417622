"""Polis's comments.csv."""

from yoriai.adapters.exports.parts import Options, Part, file_place, with_distinct_ids
from yoriai.adapters.exports.tables import Row, Table
from yoriai.adapters.exports.times import read_times
from yoriai.bot.domain.emojis import THUMBS_DOWN, THUMBS_UP
from yoriai.bot.domain.messages import Message, Reaction
from yoriai.classifier.errors import YoriaiError

COLUMNS = ("comment-body", "comment-id")
_REJECTED = -1


def read_polis(table: Table, options: Options) -> list[Part]:
    text, identifier, author, moderated, timestamp = map(
        table.column, (*COLUMNS, "author-id", "moderated", "timestamp")
    )
    votes = {THUMBS_UP: table.column("agrees"), THUMBS_DOWN: table.column("disagrees")}
    rows = [row for row in table.rows if row[text] and _number(table, row, moderated) != _REJECTED]
    if rounded := next((row for row in rows if row.is_rounded(timestamp)), None):
        raise YoriaiError(
            f"{table.where(rounded)}: a spreadsheet has rounded the time to {rounded[timestamp]}."
            " Use the file as Polis gave it, or delete the column 'timestamp'."
        )
    times = read_times({table.where(row): row[timestamp] for row in rows}, options)
    messages = (
        Message(
            place=file_place(table.name),
            id=row.code(identifier) or f"row {row.number}",
            author=row.code(author),
            author_name=row.code(author) and f"#{row.code(author)}",
            text=row[text],
            time=time,
            reactions=tuple(
                Reaction(emoji, unnamed=count)
                for emoji, column in votes.items()
                if (count := _number(table, row, column)) > 0
            ),
        )
        for row, time in zip(rows, times, strict=True)
    )
    return [Part(table.name, lambda: with_distinct_ids(messages, options), from_chat=False)]


def _number(table: Table, row: Row, column: int | None) -> int:
    try:
        return int(row.code(column).replace(",", "").replace("−", "-") or 0)
    except ValueError as error:
        raise YoriaiError(f"{table.where(row)}: {row[column][:60]!r} is not a whole number.") from error
