"""Describes each post with hindsight: what it says, where it stands, and what came of it.

Everything is measured within a fixed reach, so a post in a long week looks as it would in a short excerpt.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from yoriai.classifier.corpus.signals import SIGNALS
from yoriai.classifier.items.remarks import Array, Remark
from yoriai.classifier.items.sentence_table import SentenceTable
from yoriai.classifier.items.threads import Threads, neighbours

_AHEAD, _BEHIND = 16, 6
_WORTH = [SIGNALS.index("worth a line"), SIGNALS.index("needed")]
_NEARBY = 40
"""How many posts on either side show what is usual."""


class Leads(NamedTuple):
    """Every lead in a channel, in the order of their sources."""

    sources: Array
    targets: Array
    chances: Array
    """By lead and `LinkKind`."""

    @classmethod
    def of(cls, remarks: Sequence[Remark], threads: Threads) -> "Leads":
        known = threads.positions
        rows = [
            (source, known[lead.to], *lead[1:])
            for source, remark in enumerate(remarks)
            for lead in remark.leads
            if known.get(lead.to, source) < source
        ]
        table = np.array(rows).reshape(-1, 6)
        return cls(table[:, 0].astype(int), table[:, 1].astype(int), table[:, 2:].astype(np.float32))


class Surroundings:
    def __init__(self, remarks: Sequence[Remark]) -> None:
        self.sentences = SentenceTable(remarks)
        self.threads = threads = Threads(remarks)
        self.leads = Leads.of(remarks, threads)
        self.ahead, self.behind = _chain(threads.next, _AHEAD), _chain(threads.previous, _BEHIND)
        """By post and step: the posts that follow it in its lane, and those that went before."""
        self._others_ahead = (self.ahead >= 0) & (threads.authors[self.ahead] != threads.authors[:, None])
        said = self.sentences.summary()
        texts = ["\n".join(remark.sentences) for remark in remarks]
        reactors = np.array([remark.reactors for remark in remarks])
        columns = [
            *([mark in text for text in texts] for mark in ("://", "`", "@")),
            [not remark.author for remark in remarks],
            *self._place(),
            *self._timing(),
            *self._reception(reactors),
            *self._responses(),
            *self._standing_out(said[:, -1]),
        ]
        self.values = np.hstack([said, np.array(columns, dtype=np.float32).T])
        """A row for each post."""

    def relations(self) -> csr_array:
        """Row `post * kinds + kind` averages the posts that stand in that kind of relation to the post."""
        threads, leads, ahead, behind = self.threads, self.leads, self.ahead, self.behind
        fading = 0.75 ** np.arange(_AHEAD)
        in_run = [(steps >= 0) & (threads.runs[steps] == threads.runs[:, None]) for steps in (behind, ahead)]
        anchors = np.where(threads.parents >= 0, threads.parents, np.where(threads.inside, threads.roots, -1))
        others = threads.authors[leads.sources] != threads.authors[leads.targets]
        edges = [
            _edges(behind, in_run[0]),
            _edges(ahead, in_run[1]),
            _edges(behind, ~in_run[0] * fading[:_BEHIND] ** 2),
            _edges(ahead, self._others_ahead * 0.5 ** self._others_ahead.cumsum(axis=1) * 2),
            _edges(ahead, self._others_ahead * fading**0.5),
            _edges(ahead, (~self._others_ahead & ~in_run[1]) * fading),
            _edges(anchors[:, None], np.ones((threads.size, 1))),
            (leads.sources, leads.targets, leads.chances.sum(axis=1)),
            (leads.targets, leads.sources, leads.chances.sum(axis=1) * others),
        ]
        rows = np.concatenate([posts * len(edges) + kind for kind, (posts, _, _) in enumerate(edges)])
        related, weights = (np.concatenate([edge[part] for edge in edges]) for part in (1, 2))
        weights /= np.bincount(rows, weights).clip(min=1)[rows]
        return csr_array((weights, (rows, related)), (threads.size * len(edges), threads.size), dtype=np.float32)

    def _place(self) -> list[Array]:
        threads, everyone = self.threads, np.arange(self.threads.size)
        has_root = threads.inside & (threads.roots >= 0)
        before, after = neighbours(threads.authors)
        return [
            threads.inside,
            has_root & (threads.authors[threads.roots] == threads.authors),
            threads.parents >= 0,
            threads.runs == everyone,
            _count(np.bincount(threads.runs)[threads.runs]),
            _count((self.behind >= 0).sum(axis=1) * threads.inside),
            _count((self.ahead >= 0).sum(axis=1)),
            ~self._others_ahead.any(axis=1),
            *(self._others_ahead[:, step] for step in range(2)),
            *(_count(np.where(near < 0, _NEARBY, abs(near - everyone)).clip(max=_NEARBY)) for near in (before, after)),
            _count(_distinct(np.where(self._others_ahead, threads.authors[self.ahead], -1)[:, :8])),
            _usual(threads.inside),
            _usual(threads.parents >= 0),
        ]

    def _timing(self) -> list[Array]:
        threads = self.threads
        times = np.append(threads.times, np.nan)
        first_other = np.where(
            self._others_ahead.any(axis=1), self.ahead[np.arange(threads.size), self._others_ahead.argmax(axis=1)], -1
        )
        pause_before = _duration(threads.times - times[threads.previous])
        delays = times[self.ahead] - threads.times[:, None]
        return [
            np.isnan(threads.times),
            threads.previous < 0,
            pause_before,
            pause_before[threads.runs],
            _usual(pause_before),
            _duration(threads.times - times[neighbours(threads.authors)[0][threads.runs]]),
            _duration(delays[:, 0]),
            _duration(times[first_other] - threads.times),
            *(_count((self._others_ahead & (delays < soon)).sum(axis=1)) for soon in (600, 3600, 6 * 3600, 86400)),
        ]

    def _reception(self, reactors: Array) -> list[Array]:
        """Reactions and the platform's own replies, also against what is usual."""
        threads = self.threads
        in_thread = threads.inside & (threads.roots >= 0)
        columns = [reactors > 0, _usual(reactors > 0), _count(np.bincount(threads.runs, reactors)[threads.runs])]
        counts = [reactors]
        for targets in (np.where(in_thread, threads.roots, -1), threads.parents):
            replying = np.flatnonzero((targets >= 0) & (threads.authors[targets] != threads.authors))
            people = np.unique(targets[replying] * threads.size + threads.authors[replying]) // threads.size
            counts += [np.bincount(each, minlength=threads.size) for each in (targets[replying], people)]
        for count in counts:
            columns += [_count(count), _count(count / (_usual(count) + 0.2)) / 2]
        return [*columns, counts[1] > 0, _count(counts[1])[threads.roots] * in_thread]

    def _responses(self) -> list[Array]:
        threads, (sources, targets, chances) = self.threads, self.leads
        others = threads.authors[sources] != threads.authors[targets]
        given, got, likeliest, by_author = np.zeros((4, threads.size, chances.shape[1]))
        np.add.at(given, sources[others], chances[others])
        np.add.at(got, targets[others], chances[others])
        np.maximum.at(likeliest, targets[others], chances[others])
        np.add.at(by_author, targets[~others], chances[~others])
        by_run = np.zeros_like(got)
        np.add.at(by_run, threads.runs, got)
        # How much talk hangs from it, through responses to responses and the rest of each run.
        weights = chances.sum(axis=1) * others
        followed: Array = np.zeros(threads.size)
        run_sizes = np.bincount(threads.runs, minlength=threads.size)
        for _ in range(6):
            with_run = np.bincount(threads.runs, followed + 1)[threads.runs] / run_sizes[threads.runs] ** 0.5
            followed = np.bincount(targets, weights * with_run[sources], minlength=threads.size)
        return [
            *given.T,
            given.sum(axis=1)[threads.runs],
            *_count(got.T) * 2,
            *likeliest.T,
            *_count(by_run[threads.runs].T) * 2,
            by_author[:, 0].clip(max=1),
            _count(followed),
            _count(np.bincount(threads.runs, followed)[threads.runs]),
            _usual(_count(followed)),
        ]

    def _standing_out(self, length: Array) -> list[Array]:
        """Whether it is the best of its run, and better than the usual post."""
        runs, columns = self.threads.runs, [length - _usual(length), _usual(length)]
        for signal in self.sentences.highest(self.sentences.signals[:, _WORTH]).T / 3:
            best = np.full(self.threads.size, -np.inf)
            np.maximum.at(best, runs, signal)
            columns += [signal - best[runs], signal == best[runs], _usual(signal + 1) + 0.3]
        return columns


def _chain(step: Array, length: int) -> Array:
    step = np.append(step, -1)
    columns = [step[:-1]]
    for _ in range(length - 1):
        columns.append(step[columns[-1]])
    return np.column_stack(columns)


def _edges(related: Array, weights: Array) -> tuple[Array, Array, Array]:
    posts, steps = np.nonzero((related >= 0) & (weights > 0.01))
    return posts, related[posts, steps], weights[posts, steps].astype(float)


def _distinct(rows: Array) -> Array:
    ordered = np.sort(rows, axis=1)
    count: Array = (np.diff(ordered, prepend=-1) > 0).sum(axis=1)
    return count


def _usual(values: Array) -> Array:
    """The mean over the nearby posts."""
    totals, everyone = np.append(0, values.cumsum(dtype=float)), np.arange(len(values))
    first, last = (everyone - _NEARBY).clip(min=0), (everyone + _NEARBY + 1).clip(max=len(values))
    means: Array = (totals[last] - totals[first]) / (last - first)
    return means


def _count(counts: Array) -> Array:
    scaled: Array = np.log1p(np.minimum(counts, 60)) / 2
    return scaled


def _duration(seconds: Array) -> Array:
    """0 where unknown, and the same for anything from three days up."""
    scaled: Array = np.log1p(np.fmax(seconds, 0).clip(max=3 * 86400) / 10) / 6
    return scaled
