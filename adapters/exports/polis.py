"""Polis's comments.csv."""

import re
from collections.abc import Sequence
from pathlib import Path

from yoriai.adapters.exports.parts import ChannelPart, NotAnExportError, Options, Skip, file_place, with_distinct_ids
from yoriai.adapters.exports.tables import Table, TableRow
from yoriai.adapters.exports.times import read_times
from yoriai.bot.domain.emojis import THUMBS_DOWN, THUMBS_UP
from yoriai.bot.domain.messages import Message, Reaction
from yoriai.classifier.errors import YoriaiError

COLUMNS = ("comment-body", "comment-id")
OWN_COLUMNS = ("author-id", "agrees", "moderated")
"""Talk to the City's files have the other two as well."""
_TOTALS = re.compile(r"(?:.*-)?(?:votes|comment-groups|summary|stats-history)\.csv")
TOTALS_COLUMNS = ("comment-id", "total-votes")
_REJECTED = -1


def files_of_totals(paths: Sequence[Path]) -> list[Path]:
    """The rest of Polis's download, which repeats the statements or holds only numbers."""
    totals = [path for path in paths if _TOTALS.fullmatch(path.name)]
    has_votes = any(path.name.endswith(("votes.csv", "comment-groups.csv")) for path in totals)
    return totals if has_votes and any(path.name.endswith("comments.csv") for path in paths) else []


def refuse_totals(table: Table, _: Options) -> list[ChannelPart]:
    raise NotAnExportError(
        f"{table.source}: holds Polis's totals, and may hold rejected statements. Give comments.csv."
    )


def read_polis(table: Table, options: Options) -> list[ChannelPart]:
    text, identifier, author, moderated, timestamp = map(
        table.column, (*COLUMNS, "author-id", "moderated", "timestamp")
    )
    votes = {THUMBS_UP: table.column("agrees"), THUMBS_DOWN: table.column("disagrees")}
    written = [row for row in table.rows if row[text]]
    rows = [row for row in written if _number(table, row, moderated) != _REJECTED]
    options.skipped.update({Skip.EMPTY_ROW: len(table.rows) - len(written), Skip.WITHDRAWN: len(written) - len(rows)})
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
    return [ChannelPart(table.name, lambda: with_distinct_ids(messages, options), from_chat=False)]


def _number(table: Table, row: TableRow, column: int | None) -> int:
    try:
        return int(float(row.code(column).replace(",", "").replace("−", "-") or 0))
    except (ValueError, OverflowError) as error:
        raise YoriaiError(f"{table.where(row)}: {row[column][:60]!r} is not a whole number.") from error
