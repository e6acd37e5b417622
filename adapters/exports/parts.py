"""What every reader takes and gives."""

import hashlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from enum import StrEnum

from yoriai.bot.domain.emojis import LABEL_EMOJIS
from yoriai.bot.domain.messages import Message, Origin, Place, Reaction, Workspace, merged_reactions
from yoriai.classifier.errors import YoriaiError

Roster = frozenset[tuple[str, str]]
"""A member's id and a name, for each name and handle that an export gives its members."""
OtherColumns = Mapping[str, Mapping[str, str]]
"""By a message's id, the cells of its row that are not part of the message, under their columns' names."""


class NotAnExportError(YoriaiError):
    """A file or sheet that holds no discussion. Among others that do, it is only left out."""


class DateOrder(StrEnum):
    YMD = "ymd"
    DMY = "dmy"
    MDY = "mdy"


class Skip(StrEnum):
    """Why something was not read, in the words of the note that counts it."""

    BOT = "Messages by bots"
    COMMAND = "Commands to Yoriai"
    NOTICE = "Notices, such as joins,"
    NO_TEXT = "Messages without text, such as pictures,"
    WITHDRAWN = "Rejected, hidden or deleted messages"
    DIRECT = "Messages that were not sent to everyone"
    EMPTY_ROW = "Rows without text"
    TITLE_ROW = "Rows above a table's header"
    REPEAT = "Exact repeats"
    HIDDEN_ROW = "Hidden or filtered rows"
    HIDDEN_SHEET = "Hidden sheets"


@dataclass(frozen=True, slots=True)
class Options:
    """What the user chose, and where readers put what they find besides messages."""

    timezone: tzinfo
    """For times that name no zone."""
    note: Callable[[str], None]
    """Tells the user what was left out or assumed."""
    text_columns: Sequence[str] = ()
    date_order: DateOrder | None = None
    author_column: str | None = None
    year: int | None = None
    """Of the oldest date, where dates have none."""
    bridges: Collection[str] = ()
    """The ids of the bots and webhooks through which people post."""
    skipped: Counter[Skip] = field(default_factory=Counter)
    unread_files: list[str] = field(default_factory=list)
    roster: set[tuple[str, str]] = field(default_factory=set)
    bot_names: dict[str, set[str]] = field(default_factory=dict)
    """The names under which each skipped bot posted. A bridge has many."""
    blank_discord: Counter[bool] = field(default_factory=Counter)
    """How many of Discord's messages by people were blank, and how many were not."""

    def add_names(self, member: object, *names: object) -> None:
        self.roster.update((str(member), str(name)) for name in names if name)

    def skip_bot(self, bot: str | None = None, name: str | None = None) -> None:
        self.skipped[Skip.BOT] += 1
        if bot and name:
            self.bot_names.setdefault(bot, set()).add(name)


@dataclass(frozen=True, slots=True)
class ChannelPart:
    """A channel, or as much of one as a file holds. Its messages are read only if it is wanted."""

    name: str
    load: Callable[[], Iterable[Message]]
    key: tuple[Origin, str] | None = None
    """The platform's id for the channel, where the file gives one."""
    aliases: tuple[str, ...] = ()
    """What `--channel` may call it besides its name."""
    private: bool = False
    thread: str | None = None
    """The name of the thread, where the part is one thread of the channel."""
    from_chat: bool = True
    other_columns: OtherColumns = field(default_factory=dict)


def listed(names: Sequence[str], most: int = 30) -> str:
    return ", ".join(repr(name[:60]) for name in names[:most]) + (", …" if len(names) > most else "")


def file_place(name: str, origin: Origin = Origin.FILE) -> Place:
    return Place(Workspace(origin, ""), name)


def with_distinct_ids(messages: Iterable[Message], options: Options) -> list[Message]:
    return [message for message in map(distinguisher(options), messages) if message]


def distinguisher(options: Options) -> Callable[[Message], Message | None]:
    """Drops exact repeats, and numbers different messages that share an id, so that none is lost."""
    seen: set[Message] = set()
    uses: Counter[tuple[str, str]] = Counter()

    def distinct(message: Message) -> Message | None:
        if message in seen:
            options.skipped[Skip.REPEAT] += 1
            return None
        seen.add(message)
        uses[message.place.channel, message.id] += 1
        use = uses[message.place.channel, message.id]
        return message if use == 1 else replace(message, id=f"{message.id}#{use}")

    return distinct


def with_ids_of_content(messages: Iterable[Message]) -> Iterator[Message]:
    """For sources without ids. One made from the message itself is the same in every export that holds it."""
    repeats: Counter[tuple[str, ...]] = Counter()
    for message in messages:
        identity = (message.author, str(message.time and message.time.timestamp()), message.text)
        repeats[identity] += 1
        yield replace(message, id=hashlib.sha256(repr((identity, repeats[identity])).encode()).hexdigest()[:12])


@contextmanager
def expecting(what: str, where: str) -> Iterator[None]:
    """Reports JSON of the wrong shape as the file's fault, with its place."""
    try:
        yield
    except KeyError as error:
        raise YoriaiError(f"{where}: not {what}: the field {error} is missing.") from error
    except (TypeError, ValueError, AttributeError, OverflowError, OSError, RecursionError) as error:
        raise YoriaiError(f"{where}: not {what}: a field holds the wrong kind of value ({error}).") from error


def less_the_bots_own(counts: Iterable[Reaction]) -> tuple[Reaction, ...]:
    """For a source that never says who reacted. One of each label's emoji may be Yoriai's, and so is not counted."""
    labels = LABEL_EMOJIS.values()
    return merged_reactions(replace(each, unnamed=max(each.unnamed - (each.emoji in labels), 0)) for each in counts)
