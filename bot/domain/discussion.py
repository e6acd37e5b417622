"""Everything that a digest is made from, whether it comes from the store or from a file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from yoriai.bot.domain.emojis import THUMBS_DOWN, THUMBS_UP
from yoriai.bot.domain.messages import Message, Origin
from yoriai.bot.domain.tagged import TaggedMessage


class Mark(StrEnum):
    """What a person has said about a message. Only a person sets one."""

    RESOLVED = "resolved"
    DECIDED = "decided"
    """Adopted."""
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"
    TASK = "task"
    """One that is open. `DONE` takes its place."""
    DONE = "done"
    DISMISSED = "dismissed"
    """It is not the decision or the task that the model took it for."""
    MISCOUNTED = "miscounted"
    HIDDEN = "hidden"


OUTCOMES = (Mark.DECIDED, Mark.REJECTED, Mark.WITHDRAWN)
"""A message has at most one."""
SETTLING = (*OUTCOMES, Mark.RESOLVED, Mark.DONE)
"""After these it waits for nothing."""
ON_RECORD = (*OUTCOMES, Mark.TASK)
"""These keep their message past retention."""


@dataclass(frozen=True, slots=True)
class Marking:
    """Who set a mark and when, and what they said with it."""

    at: datetime
    member: str = ""
    """Empty once they have been forgotten."""
    words: str = ""
    """The result of a decision, as typed."""
    result: str | None = None
    """The message that states it, in the same channel."""
    owner: str = ""
    """Of a task."""
    remind_at: datetime | None = None


Marks = Mapping[Mark, Marking]


def decision_in(marks: Marks) -> Marking | None:
    return next((marks[mark] for mark in OUTCOMES if mark in marks), None) if marks else None


def is_settled(marks: Marks) -> bool:
    return any(mark in SETTLING for mark in marks)


@dataclass(frozen=True, slots=True)
class Unread:
    """A stretch in which posts were not read: a pause, or the moment of a post by someone who opted out."""

    since: datetime
    until: datetime


@dataclass(frozen=True, slots=True)
class Discussion:
    """One channel or thread. It holds only what the digest's readers may see."""

    name: str
    messages: Sequence[TaggedMessage]
    """Oldest first, with their leads. They reach back before the period as far as `digest.lookback` asks."""
    marks: Mapping[str, Marks] = field(default_factory=dict)
    """By message id. A hidden thread marks each of its messages."""
    history_from: datetime | None = None
    """Since when the channel has been read without a break."""
    first_seen: Mapping[str, datetime] = field(default_factory=dict)
    """When each member first posted or reacted anywhere in the workspace."""
    unread: Sequence[Unread] = ()
    posts_before: Mapping[str, int] | None = None
    """By author, in the period before. Only where that was too busy for `messages` to reach back through it."""


def is_poll(messages: Sequence[Message]) -> bool:
    """Whether these are statements put to the vote, as in Polis: nobody replies, and most have a tally."""
    if any(it.reply_to or it.place.thread or it.place.workspace.platform is not Origin.FILE for it in messages):
        return False
    tallies = [{each.emoji for each in message.reactions if each.unnamed} for message in messages if message.reactions]
    tallied = sum(THUMBS_UP in emojis or THUMBS_DOWN in emojis for emojis in tallies)
    return tallied * 2 > len(messages) and any(THUMBS_DOWN in emojis for emojis in tallies)


def are_separate_answers(messages: Sequence[Message]) -> bool:
    """Whether nobody replies, and nearly everyone writes once: nine people in ten may, and the tenth twice."""
    if any(message.reply_to or message.place.thread for message in messages):
        return False
    written = Counter(message.author for message in messages)
    return sum(not each.author or written[each.author] == 1 for each in messages) >= 0.8 * len(messages)
