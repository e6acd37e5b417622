"""Labelled posts, flattened to one row a sentence for training and scoring."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from yoriai.classifier.corpus.records import Post
from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.reading import Passage
from yoriai.classifier.text.sentences import prose

UNKNOWN = -1
"""In an array of targets, a label that was not judged. The others are 1 for present and 0 for absent."""


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    """As `prose` gives it."""
    theme: str
    labels: tuple[Label, ...]
    judged: tuple[Label, ...]


def examples_of(posts: Iterable[Post]) -> list[Example]:
    """The sentences that can teach something: those with prose and a judged label."""
    return [
        Example(text, post.theme, sentence.labels, judged)
        for post in posts
        for sentence in post.sentences
        if (judged := post.judged_labels(sentence)) and (text := prose(sentence.text))
    ]


def passages_of(posts: Iterable[Post]) -> list[Passage]:
    return [Passage(tuple(prose(sentence.text) for sentence in post.sentences)) for post in posts]


def targets_of(examples: Sequence[Example]) -> NDArray[np.int8]:
    return target_rows((example.labels, example.judged) for example in examples)


def target_rows(verdicts: Iterable[tuple[Collection[Label], Collection[Label]]]) -> NDArray[np.int8]:
    """A row for each pair of the labels present and the labels judged, with a column for each of `LABELS`."""
    rows = [[label in labels if label in judged else UNKNOWN for label in LABELS] for labels, judged in verdicts]
    return np.array(rows, dtype=np.int8).reshape(-1, len(LABELS))


def labels_of(row: Iterable[object]) -> tuple[Label, ...]:
    """The labels whose column in a row is true."""
    return tuple(label for label, present in zip(LABELS, row, strict=True) if present)
