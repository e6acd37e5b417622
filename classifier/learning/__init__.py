"""Learns a light layer over a frozen model from a workspace's corrections. `docs/learning.md` gives the method."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from yoriai.classifier.corpus.records import Post
from yoriai.classifier.reading import Model, Passage, Reading


class Layer(Protocol):
    def adjust(self, passages: Sequence[Passage], readings: list[list[Reading]]) -> list[list[Reading]]:
        """The base model's readings of the passages, as the corrections change them. Safe from any thread."""
        ...


@dataclass(frozen=True, slots=True)
class Lesson:
    layer: Layer | None
    """None when there was nothing to learn from, or when the layer would harm the check set."""
    examples: int
    """How many sentences it was learned from."""
    check_before: float
    """Macro F1 on the bundled check set, without the layer."""
    check_after: float


def learn(base: Model, examples: Sequence[Post]) -> Lesson:
    """The same examples always give the same layer. Writes nothing to disk, and `base` may go on tagging meanwhile."""
    from yoriai.classifier.learning.lessons import learn_from_posts

    return learn_from_posts(base, examples)


def review_priority(scores: NDArray[np.floating[Any]]) -> float:
    """How much a moderator's verdict on a sentence with these scores would teach. Higher is more.

    It is the doubt about its most doubtful label.
    """
    return float((scores * (1 - scores)).max())
