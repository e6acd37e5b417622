"""Reduces the encoder's vectors to the directions that its label scores do not already give."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from yoriai.classifier.items.remarks import Remark
from yoriai.classifier.labels import LABELS

_DIRECTIONS = 160


@dataclass(frozen=True, slots=True, eq=False)
class Projection:
    centre: NDArray[np.float32]
    axes: NDArray[np.float32]
    """A column for each direction, the most varied first, scaled to a variance of 1."""

    @classmethod
    def fit(cls, remarks: Sequence[Remark]) -> "Projection":
        width = next(remark.vectors.shape[1] for remark in remarks if remark.vectors is not None)
        vectors = _unit_vectors(remarks, width)
        vectors = vectors[vectors.any(axis=1)]
        variances, axes = np.linalg.eigh(np.cov(vectors.T))
        # Fine-tuning gives each label one dominant direction, which would drown out what a post is about.
        kept = np.argsort(-variances)[len(LABELS) :][:_DIRECTIONS]
        return cls(vectors.mean(axis=0), (axes[:, kept] / np.sqrt(variances[kept].clip(min=1e-6))).astype(np.float32))

    def of(self, remarks: Sequence[Remark]) -> NDArray[np.float32]:
        """A row for each post: all zeros where the model gave no vectors, or is not the encoder."""
        vectors = _unit_vectors(remarks, len(self.centre))
        projected: NDArray[np.float32] = (vectors - self.centre) @ self.axes * vectors.any(axis=1, keepdims=True)
        return projected


def _unit_vectors(remarks: Sequence[Remark], width: int) -> NDArray[np.float32]:
    vectors = np.zeros((len(remarks), width), dtype=np.float32)
    for row, remark in enumerate(remarks):
        if remark.vectors is not None and remark.vectors.shape[1] == width:
            vectors[row] = remark.vectors.sum(axis=0, dtype=np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-6)
    return vectors
