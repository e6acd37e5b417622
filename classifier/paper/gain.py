"""Drops the features that give away which discussion a sentence came from."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.special import xlogy
from sklearn.base import BaseEstimator, TransformerMixin


def information_gain(counts: csr_matrix, themes: Sequence[str]) -> NDArray[np.float64]:
    """G(f) = H(theme) − H(theme | f is present) for each column, in bits. Each sentence counts once."""
    _, theme_of = np.unique(np.asarray(themes), return_inverse=True)
    membership = csr_matrix((np.ones(len(themes)), (np.arange(len(themes)), theme_of)))
    sentences_by_theme = csr_matrix(membership.sum(axis=0))
    presence_by_theme = csr_matrix((counts > 0).T @ membership)
    return _entropy_of_rows(sentences_by_theme) - _entropy_of_rows(presence_by_theme)


def _entropy_of_rows(counts: csr_matrix) -> NDArray[np.float64]:
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    shares = counts.data / np.bincount(rows, counts.data, minlength=counts.shape[0])[rows]
    return np.asarray(np.bincount(rows, -xlogy(shares, shares), minlength=counts.shape[0]) / math.log(2))


class GainFilter(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Drops the top `drop` percent of features by gain, the paper's τ. The last `exempt` columns always stay."""

    def __init__(self, drop: float = 99.0, exempt: int = 0) -> None:
        self.drop = drop
        self.exempt = exempt

    def fit(self, counts: csr_matrix, y: object = None, *, themes: Sequence[str]) -> Self:
        width = counts.shape[1]
        self.kept_ = np.arange(width)
        if self.drop and len(set(themes)) > 1:
            candidates = csr_matrix(counts)[:, : width - self.exempt]
            # Rounded, so that equal gains tie whatever order their terms were added in.
            gain = information_gain(candidates, themes).round(9)
            sentences = np.asarray((candidates > 0).sum(axis=0)).ravel()
            best_first = np.lexsort((-sentences, gain))
            keep = len(gain) - math.floor(len(gain) * self.drop / 100)
            self.kept_ = np.concatenate([np.sort(best_first[:keep]), self.kept_[len(gain) :]])
        return self

    def transform(self, counts: csr_matrix) -> csr_matrix:
        return counts[:, self.kept_]
