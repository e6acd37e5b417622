"""Scores as arrays, with a row for each sentence and a column for each label."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from yoriai.classifier.reading import Reading

Floats = NDArray[np.float32]

SURE = 0.9
"""How often a word or a sentence means what it was taught to mean."""


def scores_of(readings: Sequence[Reading]) -> Floats:
    return np.array([reading.scores for reading in readings], dtype=np.float32)


def log_odds(scores: Floats) -> Floats:
    return np.asarray(logit(np.clip(scores, 1e-4, 1 - 1e-4)))
