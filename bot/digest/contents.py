"""What a digest holds, before any wording."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from yoriai.bot.domain.discussion import Marking, Marks, decision_in, is_settled
from yoriai.bot.domain.messages import MessageRef
from yoriai.classifier.labels import ItemKind


class Quote(NamedTuple):
    ref: MessageRef
    author: str
    author_name: str
    text: str
    """A sentence or two, uncut, with spoilers masked."""
    time: datetime | None
    url: str | None
    channel: str


class Standing(StrEnum):
    """Where a proposal stands."""

    SUPPORTED = "supported"
    DIVIDED = "divided"
    OPPOSED = "opposed"
    """Only in a poll. In a conversation the proposer takes a side too, so an objection divides."""
    OPEN = "open"
    SILENT = "silent"
    REPORTED = "reported"
    """A piece of news has since responded to it."""
    DECIDED = "decided"
    """A moderator has recorded its outcome, whichever that is."""


@dataclass(frozen=True, slots=True)
class Side:
    """Those for a proposal, or those against it."""

    counted: tuple[Quote, ...] = ()
    """One reply for each person who surely takes this side."""
    by_reaction: int = 0
    """People who are not already counted by their reply."""
    likely: tuple[Quote, ...] = ()
    """Replies that may take this side. They are quoted for the reader to judge, and never counted."""

    @property
    def people(self) -> int:
        return len(self.counted) + self.by_reaction


class Reception(NamedTuple):
    """What the platform itself shows of a post. People are counted once each, without its author."""

    replies: int = 0
    repliers: int = 0
    reactors: int = 0
    thumbs_up: int = 0
    thumbs_down: int = 0


@dataclass(frozen=True, slots=True)
class Entry:
    quote: Quote
    kind: ItemKind
    """`TOPIC` unless the kind is sure. Only a person makes something a decision or a task."""
    likely_kind: ItemKind
    rank: float
    """Higher for what an absent member needs more."""
    worth_a_line: bool
    """The others are asides, which no page shows."""
    waiting: bool = False
    subject: Quote | None = None
    """The opening of its thread, or the post that it replies to."""
    reception: Reception = field(default_factory=Reception)
    first_post: bool = False
    repeats: int = 0
    """How many other people asked or proposed the same."""
    answer: Quote | None = None
    likely_answer: Quote | None = None
    support: Side = Side()
    opposition: Side = Side()
    others: tuple[Quote, ...] = ()
    """Responses that take no side."""
    evidence: tuple[Quote, ...] = ()
    """What those who took a side have experienced."""
    report: Quote | None = None
    took_part: int = 1
    standing: Standing = Standing.OPEN
    marks: Marks = field(default_factory=dict)
    outcome: Quote | None = None
    """The message that a moderator has named as its result."""
    voted: bool = False
    """A statement in a poll, where the counts are votes."""

    @property
    def ref(self) -> MessageRef:
        return self.quote.ref

    @property
    def author(self) -> str:
        return self.quote.author

    @property
    def is_settled(self) -> bool:
        return is_settled(self.marks)

    @property
    def decision(self) -> Marking | None:
        return decision_in(self.marks)


class Turnout(NamedTuple):
    messages: int
    people: int


class Caveat(StrEnum):
    """What a reader must know in order not to be misled."""

    UNREAD = "unread"
    LATE_START = "late_start"
    NEWCOMERS = "newcomers"
    NO_TIMES = "no_times"
    NO_AUTHORS = "no_authors"
    VOTES = "votes"


@dataclass(frozen=True, slots=True)
class Digest:
    channels: tuple[str, ...]
    since: datetime | None
    until: datetime | None
    """Both in the readers' time zone, and None only where no message has a time."""
    turnout: Turnout
    previous: Turnout | None
    """The period before, where all of it was read."""
    threads: int
    first_page: tuple[Entry, ...]
    """In the order shown."""
    entries: tuple[Entry, ...]
    """Every item of the period, those of the first page among them, by rank."""
    waiting: tuple[Quote, ...]
    """The questions that wait: unfolded, and however old."""
    caveats: tuple[Caveat, ...]

    @property
    def is_quiet(self) -> bool:
        """Nothing was posted or decided in the period. Older questions may still be waiting."""
        return not self.turnout.messages and not any(
            entry.decision and self.since and entry.decision.at >= self.since for entry in self.entries
        )

    def likely(self, *kinds: ItemKind) -> list[Entry]:
        return [entry for entry in self.entries if entry.likely_kind in kinds]
