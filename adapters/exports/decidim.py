"""Decidim's exports of comments and proposals. `alignment` is a stance on the proposal, and no reply."""

from collections.abc import Sequence
from dataclasses import replace

from yoriai.adapters.exports.parts import ChannelPart, Options, Skip, file_place, with_distinct_ids
from yoriai.adapters.exports.sheet import cell_text, read_sheet, web_address
from yoriai.adapters.exports.tables import Table, TableRow, column_key
from yoriai.adapters.exports.times import read_times
from yoriai.bot.domain.messages import Message
from yoriai.classifier.errors import YoriaiError

COLUMNS = ("id", "commentable_id", "commentable_type")
PROPOSAL_COLUMNS = ("id", "component/id")
_COMMENT = "decidim::comments::comment"


def read_decidim(table: Table, options: Options) -> list[ChannelPart]:
    identifier, parent, parent_type, created, author, author_name, root = map(
        table.column, (*COLUMNS, "created_at", "author/id", "author/name", "root_commentable_url")
    )
    bodies = _translations(table, "body")
    if not bodies:
        raise YoriaiError(f"{table.source}: Decidim's column 'body' is missing.")
    rows = [row for row in table.rows if any(row[column] for column in bodies)]
    options.skipped[Skip.EMPTY_ROW] += len(table.rows) - len(rows)
    times = read_times({table.where(row): row[created] for row in rows}, options)
    messages = (
        Message(
            place=replace(file_place(table.name), thread=row[root] or None),
            id=row.code(identifier) or f"row {row.number}",
            author=row.code(author) or row[author_name],
            author_name=row[author_name] or row.code(author),
            text=_first(row, bodies),
            time=time,
            reply_to=row.code(parent) if row[parent_type].lower() == _COMMENT else None,
            url=_link(row[root], row.code(identifier)),
        )
        for row, time in zip(rows, times, strict=True)
    )
    return [ChannelPart(table.name, lambda: with_distinct_ids(messages, options))]


def read_proposals(table: Table, options: Options) -> list[ChannelPart]:
    """A sheet whose text is each proposal's title and body."""
    titles, bodies = _translations(table, "title"), _translations(table, "body")
    if options.text_columns or not bodies:
        return read_sheet(table, options)
    state, withdrawn = table.column("state"), table.column("withdrawn")
    standing = [row for row in table.rows if row[state] != "withdrawn" and row[withdrawn].lower() != "true"]
    options.skipped[Skip.WITHDRAWN] += len(table.rows) - len(standing)
    others = [column for column in range(len(table.header)) if column not in (*titles, *bodies)]
    rows = [
        TableRow(row.number, [f"{_first(row, titles)}\n{_first(row, bodies)}", *(row[column] for column in others)])
        for row in standing
    ]
    header = ["text", *(table.header[column] for column in others)]
    return read_sheet(Table(table.source, table.name, header, rows), options)


def _translations(table: Table, field: str) -> list[int]:
    """Some versions write a column for each language: body/en, body/ja."""
    return [column for column, name in enumerate(table.header) if column_key(name.partition("/")[0]) == field]


def _first(row: TableRow, columns: Sequence[int]) -> str:
    return next((cell_text(row[column]) for column in columns if row[column]), "")


def _link(page: str, comment: str) -> str | None:
    return web_address(f"{page}{'&' if '?' in page else '?'}commentId={comment}#comment_{comment}")
