"""Learns how a workspace's labels differ in general from the base model's: a small linear term on its log-odds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix, hstack
from scipy.special import expit, logit
from sklearn.feature_extraction.text import HashingVectorizer

from yoriai.classifier.learning.phrases import normalise
from yoriai.classifier.learning.words import Floats
from yoriai.classifier.model import Reading

NGRAM_BUCKETS = 2**16

# How far each part may move the log-odds: the standard deviations of their priors.
_VECTOR_PRIOR = 0.7
_NGRAM_PRIOR = 1.0
_BIAS_PRIOR = 0.2

# How often a moderator is assumed to tick a label that does not fit, and to leave out one that does.
_WRONGLY_GIVEN = 0.02
_WRONGLY_DENIED = 0.1

_NGRAMS = HashingVectorizer(
    analyzer="char", ngram_range=(1, 3), n_features=NGRAM_BUCKETS, binary=True, alternate_sign=False, dtype=np.float32
)


@dataclass(frozen=True, slots=True, eq=False)
class Drift:
    weights: Floats
    """A row for each feature, and a column for each label."""

    def apply(self, texts: Sequence[str], readings: Sequence[Reading]) -> Floats:
        return np.asarray(expit(_log_odds(readings) + _features(texts, readings) @ self.weights), dtype=np.float32)


def fit_drift(texts: Sequence[str], readings: Sequence[Reading], targets: NDArray[np.int8]) -> Drift:
    """Logistic regression that starts from the base model's answer, and allows for wrong corrections."""
    features = _features(texts, readings)
    used = np.unique(features.indices)
    rows, offsets = features[:, used].astype(np.float64), _log_odds(readings)
    present, judged = targets == 1, targets >= 0
    honest = 1 - _WRONGLY_GIVEN - _WRONGLY_DENIED

    def loss_and_gradient(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        fits = expit(offsets + rows @ weights.reshape(len(used), -1))
        ticked = _WRONGLY_GIVEN + honest * fits
        likelihood = np.where(present, ticked, 1 - ticked)
        slope = judged * np.where(present, -1, 1) * honest * fits * (1 - fits) / likelihood
        return weights @ weights / 2 - np.log(likelihood[judged]).sum(), weights + (rows.T @ slope).ravel()

    start = np.zeros(len(used) * targets.shape[1])
    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": 60, "ftol": 1e-6})
    weights = np.zeros((features.shape[1], targets.shape[1]), dtype=np.float32)
    weights[used] = best.x.reshape(len(used), -1)
    return Drift(weights)


def _log_odds(readings: Sequence[Reading]) -> Floats:
    return np.asarray(logit(np.clip([reading.scores for reading in readings], 1e-4, 1 - 1e-4)))


def _features(texts: Sequence[str], readings: Sequence[Reading]) -> csr_matrix:
    """Character n-grams, a bias, and the base model's vector if it has one."""
    parts = [
        _NGRAMS.transform(f"^{normalise(text)}$" for text in texts) * _NGRAM_PRIOR,
        np.full((len(texts), 1), _BIAS_PRIOR),
    ]
    if vectors := [reading.vector for reading in readings if reading.vector is not None]:
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        parts.append(_VECTOR_PRIOR * np.array(vectors) / np.maximum(lengths, 1e-9))
    return hstack(parts, format="csr", dtype=np.float32)
