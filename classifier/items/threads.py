"""Who posted where and when, as arrays with a value for each post of a channel. -1 stands for no post."""

from collections.abc import Sequence

import numpy as np

from yoriai.classifier.items.remarks import Array, Remark

RUN_GAP = 600
"""An author's posts that follow each other within this many seconds are read together."""
LONGEST_RUN = 8


class Threads:
    def __init__(self, remarks: Sequence[Remark]) -> None:
        self.size = len(remarks)
        self.positions = {remark.id: position for position, remark in enumerate(remarks)}
        # Where the source names nobody, every post counts as another person's.
        self.authors = _numbered([remark.author or position for position, remark in enumerate(remarks)])
        self.times = np.array([remark.time.timestamp() if remark.time else np.nan for remark in remarks])
        self.roots = np.array(roots_of(remarks))
        """The post that opened its thread, which may be itself."""
        everyone = np.arange(self.size)
        self.inside = np.array([remark.thread is not None for remark in remarks]) & (self.roots != everyone)
        """Whether it is in a thread that another post opened."""
        named = np.array(
            [-1 if each.reply_to == each.thread else self.positions.get(each.reply_to or "", -1) for each in remarks]
        )
        self.parents = np.where(named < everyone, named, -1)
        """The one post that its author replied to."""
        self.lanes = _numbered(
            [each.thread if inside else None for each, inside in zip(remarks, self.inside, strict=True)]
        )
        """The channel itself, or a thread less its root."""
        self.previous, self.next = neighbours(self.lanes)
        opens = self.inside & (self.previous < 0) & (self.roots >= 0)
        self.previous[opens] = self.roots[opens]
        self.next[self.roots[opens]] = everyone[opens]
        self.runs = self._runs()
        """The first post of its author's unbroken run."""

    def _runs(self) -> Array:
        before = self.previous
        continues = (before >= 0) & (self.authors[before] == self.authors)
        continues &= ~(self.times - self.times[before] > RUN_GAP)
        continues &= (self.parents < 0) | (self.parents == before) | (self.parents == self.parents[before])
        runs, lengths = list(range(self.size)), [1] * self.size
        for post, earlier in zip(np.flatnonzero(continues).tolist(), before[continues].tolist(), strict=True):
            if lengths[runs[earlier]] < LONGEST_RUN:
                runs[post] = runs[earlier]
                lengths[runs[post]] += 1
        return np.array(runs)


def roots_of(remarks: Sequence[Remark]) -> list[int]:
    """A thread is named after its root. In a forum, where it has an id of its own, its first post opened it."""
    seen: dict[str, int] = {}
    topics: dict[str, int] = {}
    roots = []
    for position, remark in enumerate(remarks):
        seen[remark.id] = position
        if remark.thread is None:
            roots.append(position)
        else:
            first = topics.setdefault(remark.thread, position if remark.reply_to is None else -1)
            roots.append(seen.get(remark.thread, first))
    return roots


def neighbours(groups: Array) -> tuple[Array, Array]:
    """For each post, the one before it and the one after it in its group."""
    order = np.argsort(groups, kind="stable")
    same = groups[order[1:]] == groups[order[:-1]]
    before, after = np.full((2, len(groups)), -1)
    before[order[1:][same]], after[order[:-1][same]] = order[:-1][same], order[1:][same]
    return before, after


def _numbered(keys: Sequence[object]) -> Array:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])
