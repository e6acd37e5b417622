"""DiscordChatExporter's CSV, which has no message ids, replies or marks for bots."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator

from yoriai.adapters.exports.parts import Options, Part, file_place
from yoriai.adapters.exports.tables import Table
from yoriai.adapters.exports.times import read_times
from yoriai.bot.domain.emojis import plain_emoji
from yoriai.bot.domain.messages import Message, Origin, Reaction, merged_reactions

COLUMNS = ("Author", "Date", "Content", "Attachments")
_FILE_NAME = re.compile(r"(?:.* - )?(?P<channel>.+?) \[(?P<id>\d+)\]")
_NOTICE = re.compile(
    r"(Joined the server|Pinned a message|Started a thread|Changed the channel icon|Left the group"
    r"|Started a call that lasted .+|Added .+ to the group|Removed .+ from the group)\.|Changed the channel name: .+"
)
_REACTION = re.compile(r"([^,\s]{1,100}) \((\d{1,9})\)")


def read_discord_csv(table: Table, options: Options) -> list[Part]:
    private = table.name.startswith("Direct Messages - ")
    if named := _FILE_NAME.match(table.name):
        name, channel = named["channel"], named["id"]
        # Its ids are its own making, so it must not merge with a JSON export of the channel.
        return [Part(name, lambda: _messages(table, channel, options), (Origin.FILE, channel), (channel,), private)]
    return [Part(table.name, lambda: _messages(table, table.name, options), private=private)]


def _messages(table: Table, channel: str, options: Options) -> Iterator[Message]:
    name, date, content, author, reactions = map(table.column, ("Author", "Date", "Content", "AuthorID", "Reactions"))
    rows = [row for row in table.rows if row[content] and not _NOTICE.fullmatch(row[content])]
    repeats: Counter[tuple[str, ...]] = Counter()
    for row, time in zip(rows, read_times({table.where(row): row[date] for row in rows}, options), strict=True):
        # An id made from the message itself is the same in every export that holds it.
        identity = (row.code(author) or row[name], str(time and time.timestamp()), row[content])
        repeats[identity] += 1
        yield Message(
            place=file_place(channel, Origin.DISCORD),
            id=hashlib.sha256(repr((identity, repeats[identity])).encode()).hexdigest()[:12],
            author=identity[0],
            author_name=re.sub(r"#\d{4}$", "", row[name]),
            text=row[content],
            time=time,
            reactions=merged_reactions(
                Reaction(plain_emoji(emoji), unnamed=int(count)) for emoji, count in _REACTION.findall(row[reactions])
            ),
        )
