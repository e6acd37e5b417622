"""What every reader takes and gives."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import tzinfo
from enum import StrEnum

from yoriai.bot.domain.messages import Message, Origin, Place, Workspace
from yoriai.classifier.errors import YoriaiError

Roster = frozenset[tuple[str, str]]
"""A member's id and a name, for each name in an export's list of members."""


class DateOrder(StrEnum):
    YMD = "ymd"
    DMY = "dmy"
    MDY = "mdy"


@dataclass(frozen=True, slots=True)
class Options:
    timezone: tzinfo
    """For times that name no zone."""
    note: Callable[[str], None]
    """Tells the user what was left out or assumed."""
    text_column: str | None = None
    date_order: DateOrder | None = None


@dataclass(frozen=True, slots=True)
class Part:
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
    roster: Roster = frozenset()


def file_place(name: str, origin: Origin = Origin.FILE) -> Place:
    return Place(Workspace(origin, ""), name)


def with_distinct_ids(messages: Iterable[Message]) -> Iterator[Message]:
    """Drops exact repeats, and numbers different messages that share an id, so that none is lost."""
    seen: set[Message] = set()
    uses: dict[str, int] = {}
    for message in messages:
        if message not in seen:
            seen.add(message)
            uses[message.id] = use = uses.get(message.id, 0) + 1
            yield message if use == 1 else replace(message, id=f"{message.id}#{use}")


@contextmanager
def expecting(what: str, where: str) -> Iterator[None]:
    """Reports JSON of the wrong shape as the file's fault, with its place."""
    try:
        yield
    except KeyError as error:
        raise YoriaiError(f"{where}: not {what}: the field {error} is missing.") from error
    except (TypeError, ValueError, AttributeError, OverflowError, OSError) as error:
        raise YoriaiError(f"{where}: not {what}: a field holds the wrong kind of value ({error}).") from error
