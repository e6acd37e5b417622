"""DiscordChatExporter's CSV, which has no message ids, replies or marks for bots."""

import re
from collections.abc import Iterator

from yoriai.adapters.discord.shown import as_shown
from yoriai.adapters.exports.parts import (
    ChannelPart,
    Options,
    Skip,
    file_place,
    less_the_bots_own,
    with_ids_of_content,
)
from yoriai.adapters.exports.tables import Table
from yoriai.adapters.exports.times import read_times
from yoriai.bot.domain.emojis import plain_emoji
from yoriai.bot.domain.messages import Message, Origin, Reaction, bridged_author

COLUMNS = ("Author", "Date", "Content", "Attachments")
_FILE_NAME = re.compile(r"(?:.* - )?(?P<channel>.+?) \[(?P<id>\d+)\]")
_NOTICE = re.compile(
    r"(Joined the server|Pinned a message|Started a thread|Changed the channel icon|Left the group"
    r"|Started a call that lasted .+|Added .+ to the group|Removed .+ from the group)\.|Changed the channel name: .+"
)
_DISCRIMINATOR = re.compile(r"#\d{4}$")
_REACTION = re.compile(r"([^,\s]{1,100}) \((\d{1,9})\)")


def read_discord_csv(table: Table, options: Options) -> list[ChannelPart]:
    private = table.name.startswith("Direct Messages - ")
    if named := _FILE_NAME.match(table.name):
        name, channel = named["channel"], named["id"]
        # Its ids are its own making, so it must not merge with a JSON export of the channel.
        return [
            ChannelPart(name, lambda: _messages(table, channel, options), (Origin.FILE, channel), (channel,), private)
        ]
    return [ChannelPart(table.name, lambda: _messages(table, table.name, options), private=private)]


def _messages(table: Table, channel: str, options: Options) -> Iterator[Message]:
    return with_ids_of_content(_without_ids(table, channel, options))


def _without_ids(table: Table, channel: str, options: Options) -> Iterator[Message]:
    name, date, content, author, reactions = map(table.column, ("Author", "Date", "Content", "AuthorID", "Reactions"))
    blank = sum(not row[content] for row in table.rows)
    rows = [row for row in table.rows if row[content] and not _NOTICE.fullmatch(row[content])]
    options.skipped.update({Skip.NO_TEXT: blank, Skip.NOTICE: len(table.rows) - len(rows) - blank})
    options.blank_discord.update({True: blank, False: len(rows)})
    names = {row.code(author): _DISCRIMINATOR.sub("", row[name]) for row in table.rows}
    for row, time in zip(rows, read_times({table.where(row): row[date] for row in rows}, options), strict=True):
        member, shown = row.code(author) or row[name], _DISCRIMINATOR.sub("", row[name])
        yield Message(
            place=file_place(channel, Origin.DISCORD),
            id="",
            author=bridged_author(member, shown) if member in options.bridges else member,
            author_name=shown,
            text=as_shown(row[content], lambda _, its_id: names.get(str(its_id)), options.timezone),
            time=time,
            reactions=less_the_bots_own(
                Reaction(plain_emoji(emoji), unnamed=int(count)) for emoji, count in _REACTION.findall(row[reactions])
            ),
        )
