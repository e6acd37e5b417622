"""What a digest holds, before any wording."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.quotes import shortened


class Quote(NamedTuple):
    ref: MessageRef
    author: str
    author_name: str
    whole: str
    """A sentence or two, with spoilers masked."""
    time: datetime | None
    url: str | None
    channel: str

    @property
    def text(self) -> str:
        """Cut to fit a line."""
        return shortened(self.whole)


@dataclass(frozen=True, slots=True)
class Entry:
    quote: Quote
    front: bool
    """Whether it may stand on the first page. The others wait behind "see more" and never pad a section."""

    @property
    def ref(self) -> MessageRef:
        return self.quote.ref

    @property
    def author(self) -> str:
        return self.quote.author

    @property
    def text(self) -> str:
        return self.quote.text


@dataclass(frozen=True, slots=True)
class Question(Entry):
    first_post: bool
    also_asking: int
    """Other people who asked the same, or said "me too"."""
    sequel: Quote | None
    """A further question in the same run of posts."""
    unread_since: bool
    """Whether the answer could be in a post that was not read."""


class Standing(StrEnum):
    SUPPORTED = "supported"
    DIVIDED = "divided"
    OPPOSED = "opposed"
    """Only in a poll. In a conversation the proposer takes a side too, so an objection divides."""
    OPEN = "open"
    """New, or discussed with no clear outcome."""
    SILENT = "silent"
    REPORTED = "reported"
    """Someone has since reported work on it, and it is shown beside that report."""
    DECIDED = "decided"


@dataclass(frozen=True, slots=True)
class Side:
    """Those for a proposal, or those against it."""

    by_reply: int = 0
    by_reaction: int = 0
    """People who are not already counted by their reply."""
    counted: tuple[Quote, ...] = ()
    likely: tuple[Quote, ...] = ()
    """Replies that may take this side. They are quoted for the reader to judge, and never counted."""

    @property
    def people(self) -> int:
        return self.by_reply + self.by_reaction


@dataclass(frozen=True, slots=True)
class Proposal(Entry):
    standing: Standing
    in_passing: bool
    """More like a tip or an aside than something put to everyone."""
    new: bool
    first_post: bool
    also_proposing: int
    took_part: int
    support: Side
    opposition: Side
    objection_unanswered: bool
    """Whether no reply was found to the first counted objection."""
    evidence: tuple[Quote, ...]
    """What people in its exchange have experienced."""
    replies: tuple[Quote, ...]
    """Responses that take no side."""
    report: Quote | None
    miscounted: bool
    voted: bool
    """A statement in a poll, where the counts are votes."""


@dataclass(frozen=True, slots=True)
class News(Entry):
    """A decision, a report of finished work or a notice."""

    decided: bool
    proposal: Quote | None


@dataclass(frozen=True, slots=True)
class Topic:
    phrase: str
    url: str | None
    messages: tuple[MessageRef, ...]


@dataclass(frozen=True, slots=True)
class Activity:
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
    activity: Activity
    previous: Activity | None
    """The period before, where all of it was read."""
    threads: int
    waiting: tuple[Quote, ...]
    """The questions that nothing answers, supports or objects to: unfolded, and however old. Musings are left out."""
    open_questions: tuple[Question, ...]
    proposals: tuple[Proposal, ...]
    news: tuple[News, ...]
    topics: tuple[Topic, ...]
    caveats: tuple[Caveat, ...]

    @property
    def is_quiet(self) -> bool:
        """Nothing was posted or decided in the period. Older questions may still be waiting."""
        return not self.activity.messages and not self.news

    @property
    def open_proposals(self) -> tuple[Proposal, ...]:
        """Those that a moderator could mark decided, in the order shown."""
        return tuple(proposal for proposal in self.proposals if proposal.standing is not Standing.DECIDED)
