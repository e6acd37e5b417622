"""Decidim's export of comments. `alignment` is a stance on the proposal, not a reply, so it is not read."""

from dataclasses import replace

from yoriai.adapters.exports.parts import Options, Part, file_place, with_distinct_ids
from yoriai.adapters.exports.sheet import web_address
from yoriai.adapters.exports.tables import Table, column_key
from yoriai.adapters.exports.times import read_times
from yoriai.bot.domain.messages import Message
from yoriai.classifier.errors import YoriaiError

COLUMNS = ("id", "commentable_id", "commentable_type")
_COMMENT = "decidim::comments::comment"


def read_decidim(table: Table, options: Options) -> list[Part]:
    identifier, parent, parent_type, created, author, author_name, root = map(
        table.column, (*COLUMNS, "created_at", "author/id", "author/name", "root_commentable_url")
    )
    # Some versions write a column for each language: body/en, body/ja.
    bodies = [column for column, name in enumerate(table.header) if column_key(name).startswith("body")]
    if not bodies:
        raise YoriaiError(f"{table.source}: Decidim's column 'body' is missing.")
    rows = [row for row in table.rows if any(row[column] for column in bodies)]
    times = read_times({table.where(row): row[created] for row in rows}, options)
    messages = (
        Message(
            place=replace(file_place(table.name), thread=row[root] or None),
            id=row.code(identifier) or f"row {row.number}",
            author=row.code(author) or row[author_name],
            author_name=row[author_name] or row.code(author),
            text=next(row[column] for column in bodies if row[column]),
            time=time,
            reply_to=row.code(parent) if row[parent_type].lower() == _COMMENT else None,
            url=_link(row[root], row.code(identifier)),
        )
        for row, time in zip(rows, times, strict=True)
    )
    return [Part(table.name, lambda: with_distinct_ids(messages, options))]


def _link(page: str, comment: str) -> str | None:
    return web_address(f"{page}{'&' if '?' in page else '?'}commentId={comment}#comment_{comment}")
