"""The earlier posts that a post may respond to. Nothing outside them bears on its links."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from yoriai.classifier.items.remarks import Remark

WINDOW = 30
"""How many posts the linker looks back, in the channel and in a thread."""


class Setting(IntEnum):
    CHANNEL = 0
    THREAD = 1
    """Somewhere in a thread, which says what the post is about but not whom it addresses."""
    REPLY = 2
    """The platform names the exact target."""


@dataclass(frozen=True, slots=True)
class Context:
    """Posts are given by their position in the channel."""

    post: int
    setting: Setting
    candidates: Sequence[int]
    """Newest first, and at most `WINDOW + 1`."""
    anchor: int | None = None
    """The thread's root, or the target of a reply."""


def contexts(remarks: Sequence[Remark], only: Collection[str] | None = None) -> Iterator[Context]:
    history = _History(remarks)
    for position, remark in enumerate(remarks):
        if only is None or remark.id in only:
            yield history.context_of(position)
        history.add(position)


class _History:
    def __init__(self, remarks: Sequence[Remark]) -> None:
        self._remarks = remarks
        self._positions: dict[str, int] = {}
        self._firsts: dict[str, int] = {}
        self._channel: deque[int] = deque(maxlen=WINDOW)
        self._threads: defaultdict[str, deque[int]] = defaultdict(lambda: deque(maxlen=WINDOW))

    def add(self, position: int) -> None:
        remark = self._remarks[position]
        self._positions[remark.id] = position
        self._channel.appendleft(position)
        if (thread := remark.thread) is not None:
            self._firsts.setdefault(thread, position)
            self._threads[thread].appendleft(position)

    def context_of(self, position: int) -> Context:
        remark = self._remarks[position]
        thread = remark.thread
        if remark.reply_to not in (None, thread):
            return self._reply_context(position)
        if thread is not None:
            root = self._positions.get(thread, self._firsts.get(thread))
            return _thread_context(position, self._threads[thread], root)
        in_channel = [earlier for earlier in self._channel if self._remarks[earlier].thread is None]
        return Context(position, Setting.CHANNEL, in_channel)

    def _reply_context(self, position: int) -> Context:
        remark = self._remarks[position]
        parent = self._positions.get(remark.reply_to or "")
        if self._replies_name_threads(remark, parent):
            siblings = [earlier for earlier in self._channel if self._remarks[earlier].reply_to == remark.reply_to]
            return _thread_context(position, siblings, parent)
        # A reply to a post that is gone must not be pinned on another.
        return Context(position, Setting.REPLY, [] if parent is None else [parent], parent)

    def _replies_name_threads(self, remark: Remark, parent: int | None) -> bool:
        """Whether `reply_to` stands for a thread that the source left out. Those never name a reply."""
        if remark.thread is not None or remark.exact_replies:
            return False
        if parent is not None and self._remarks[parent].reply_to is not None:
            return False
        replies = {each.id: each.reply_to for i in self._channel if (each := self._remarks[i]).reply_to is not None}
        return replies.keys().isdisjoint(replies.values())


def _thread_context(position: int, earlier: Collection[int], root: int | None) -> Context:
    candidates = [*earlier] if root is None or root in earlier else [*earlier, root]
    return Context(position, Setting.THREAD, candidates, root)
