"""The sentences of many posts as one table, so that the models need no loop over posts."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy.special import expit

from yoriai.classifier.corpus.signals import SIGNALS
from yoriai.classifier.items.remarks import Array, Remark
from yoriai.classifier.labels import LABELS

_NO_SCORES = ((0.01,) * len(LABELS),)
_NO_SIGNALS = np.array([[-8] * len(SIGNALS) + [0]], dtype=np.float16)


class SentenceTable:
    """A post without a sentence gets a blank one."""

    def __init__(self, remarks: Sequence[Remark]) -> None:
        self.texts = [text for remark in remarks for text in remark.sentences or ("",)]
        self.counts = np.array([len(remark.sentences) or 1 for remark in remarks])
        self.starts = self.counts.cumsum() - self.counts
        self.owners = np.repeat(np.arange(len(remarks)), self.counts)
        flat = chain.from_iterable(row for remark in remarks for row in remark.scores or _NO_SCORES)
        self.scores = np.fromiter(flat, np.float32).reshape(-1, len(LABELS))
        signals = np.concatenate([_signals_of(remark) for remark in remarks], dtype=np.float32)
        self.signals, self.had_vector = signals[:, :-1].clip(-8, 8), signals[:, -1]
        # In UTF-8, Japanese and English of the same content come out alike.
        self.lengths = np.array([len(text.encode(errors="ignore")) / 3 for text in self.texts], dtype=np.float32)

    def highest(self, values: Array) -> Array:
        """By post."""
        return np.maximum.reduceat(values, self.starts)

    def total(self, values: Array) -> Array:
        return np.add.reduceat(values, self.starts, dtype=np.float32)

    def summary(self) -> Array:
        """What each post says, in values within about 1 of 0. The first columns are each label's highest score."""
        scores, signals = self.highest(self.scores), self.highest(self.signals)
        bounded, counts = scores.clip(0.01, 0.99), self.counts[:, None]
        lengths = self.total(self.lengths)
        return np.column_stack(
            [
                scores,
                np.log(bounded / (1 - bounded)) / 4,
                self.scores[self.starts],
                self.scores[self.starts + self.counts - 1],
                self.total(self.scores) / counts,
                signals / 3 + 1,
                expit(signals) * 2,
                self.total(self.signals) / counts / 3 + 1,
                self.highest(self.had_vector),
                self.counts == 1,
                lengths < 8,
                np.log1p(self.counts.clip(max=40)) / 2,
                np.log1p(lengths.clip(max=2000)) / 4,
            ]
        ).astype(np.float32)


def _signals_of(remark: Remark) -> Array:
    if remark.signals is None or not remark.sentences:
        return _NO_SIGNALS.repeat(len(remark.sentences) or 1, axis=0)
    return remark.signals
