"""Everything that a digest is made from, whether it comes from the store or from a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from yoriai.bot.domain.emojis import THUMBS_DOWN, THUMBS_UP
from yoriai.bot.domain.messages import Message
from yoriai.bot.domain.tagged import TaggedMessage


class Mark(StrEnum):
    """What a person has said about a message. Only a person sets one."""

    RESOLVED = "resolved"
    DECIDED = "decided"
    MISCOUNTED = "miscounted"
    HIDDEN = "hidden"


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
    marks: Mapping[str, Mapping[Mark, datetime]] = field(default_factory=dict)
    """By message id, with when each was set. A hidden thread marks each of its messages."""
    history_from: datetime | None = None
    """Since when the channel has been read without a break."""
    first_seen: Mapping[str, datetime] = field(default_factory=dict)
    """When each member first posted or reacted anywhere in the workspace."""
    unread: Sequence[Unread] = ()


def is_poll(messages: Sequence[Message]) -> bool:
    """Whether these are statements put to the vote, as in Polis: nobody replies, and most have a tally."""
    if any(message.reply_to for message in messages):
        return False
    tallies = [{each.emoji for each in message.reactions if each.unnamed} for message in messages if message.reactions]
    tallied = sum(THUMBS_UP in emojis or THUMBS_DOWN in emojis for emojis in tallies)
    return tallied * 2 > len(messages) and any(THUMBS_DOWN in emojis for emojis in tallies)
