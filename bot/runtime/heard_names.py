"""The names that events last gave, so that a slow read of history does not put an older one back."""

import time
from collections.abc import Sequence
from dataclasses import replace

from cachetools import LRUCache

from yoriai.bot.domain.messages import Message, Workspace


class HeardNames:
    def __init__(self) -> None:
        self._latest: LRUCache[tuple[Workspace, str], tuple[float, str]] = LRUCache(20_000)

    def note(self, workspace: Workspace, member: str, name: str) -> None:
        if name != member:  # An adapter gives the id where it has no name yet.
            self._latest[workspace, member] = time.monotonic(), name

    def applied(self, messages: Sequence[Message], read_began: float) -> list[Message]:
        """With each name that was heard after their read began, by `time.monotonic()`."""
        heard = (self._latest.get((each.place.workspace, each.author)) for each in messages)
        return [
            replace(each, author_name=latest[1]) if latest and latest[0] > read_began else each
            for each, latest in zip(messages, heard, strict=True)
        ]
