"""What every sentence classifier looks like from outside."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from yoriai.classifier.labels import Label
from yoriai.classifier.progress import Progress, no_progress


@dataclass(frozen=True, slots=True)
class Passage:
    """One post as a model sees it: each sentence as `sentences.prose` gives it."""

    sentences: tuple[str, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    """What a model makes of one sentence."""

    scores: NDArray[np.float32]
    """A probability for each label, in the order of `LABELS`."""
    labels: tuple[Label, ...]
    confident: tuple[Label, ...]
    """The labels that are sure enough for a public emoji."""
    vector: NDArray[np.float32] | None = None
    """The sentence's embedding, from models that have one."""


class Model(Protocol):
    def read(self, passages: Sequence[Passage], progress: Progress = no_progress) -> list[list[Reading]]:
        """A reading for each sentence of each passage, the same whatever other passages are in the batch.

        Safe to call from several threads. No text, however long or odd, makes it raise.
        """
        ...
