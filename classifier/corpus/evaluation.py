"""Precision, recall and F1 by label. A label that was not judged for a sentence counts neither way."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from yoriai.classifier.corpus.examples import passages_of, target_rows
from yoriai.classifier.corpus.records import Post
from yoriai.classifier.labels import LABELS, PAPER_LABELS, Label
from yoriai.classifier.progress import Progress, no_progress
from yoriai.classifier.reading import Model


@dataclass(frozen=True, slots=True)
class Tally:
    right: int
    predicted: int
    support: int
    """How many there are in truth."""

    @property
    def precision(self) -> float:
        return self.right / self.predicted if self.right else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.support if self.right else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.predicted + self.support) if self.right else 0.0


@dataclass(frozen=True, slots=True)
class Report:
    by_label: Mapping[Label, Tally]
    sentences: int
    """How many had a judged label."""

    @property
    def macro_labels(self) -> list[Label]:
        """The paper's six labels, less any that the corpus has no example of."""
        return [label for label in PAPER_LABELS if self.by_label[label].support]

    @property
    def macro_f1(self) -> float:
        return fmean([self.by_label[label].f1 for label in self.macro_labels] or [0.0])


def evaluate(model: Model, posts: Sequence[Post], progress: Progress = no_progress) -> Report:
    readings = model.read(passages_of(posts), progress)
    return score_labels(posts, (reading.labels for passage in readings for reading in passage))


def score_labels(posts: Iterable[Post], predicted: Iterable[Collection[Label]]) -> Report:
    """Scores one set of predicted labels for each sentence of the posts, in order."""
    truth = target_rows((s.labels, post.judged_labels(s)) for post in posts for s in post.sentences)
    return score_arrays(truth, target_rows((labels, LABELS) for labels in predicted) == 1)


def score_arrays(truth: NDArray[np.int8], predicted: NDArray[np.bool_]) -> Report:
    """Both have a row for each sentence and a column for each label. `truth` is as `examples.target_rows` gives it."""
    if truth.shape != predicted.shape:
        raise ValueError(f"{len(predicted)} predictions for {len(truth)} sentences")
    judged, present = truth >= 0, truth == 1
    counts = np.stack([present & predicted, judged & predicted, present]).sum(axis=1).T.tolist()
    tallies = {label: Tally(*row) for label, row in zip(LABELS, counts, strict=True)}
    return Report(tallies, sentences=int(judged.any(axis=1).sum()))
