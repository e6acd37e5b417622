"""Deletions and edits that the bot has heard of, for as long as the store does not show them.

That is a moment while other writes go first, and hours while the disk is full.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from yoriai.bot.domain.messages import Message, MessageRef, Place

Retraction = Callable[[Message], bool]
"""Whether it takes back a stored message."""


def of_message(ref: MessageRef, new_text: str | None = None) -> Retraction:
    channel = ref.place.whole_channel
    return lambda stored: stored.id == ref.id and stored.place.whole_channel == channel and stored.text != new_text


def of_place(place: Place) -> Retraction:
    return lambda stored: place in (stored.place, stored.place.whole_channel)


class Retractions:
    def __init__(self) -> None:
        self._unstored: set[Retraction] = set()
        self._listeners: dict[object, set[Retraction]] = {}

    def heard(self, retraction: Retraction) -> None:
        for each in (self._unstored, *self._listeners.values()):
            each.add(retraction)

    def stored(self, retraction: Retraction) -> None:
        self._unstored.discard(retraction)

    @contextmanager
    def during_a_read(self) -> Iterator[Retraction]:
        """As one, those that a read of the store or the platform may miss, even if they are stored before it ends."""
        listener = object()
        heard = self._listeners[listener] = set(self._unstored)
        try:
            yield lambda message: any(takes_back(message) for takes_back in heard)
        finally:
            del self._listeners[listener]
