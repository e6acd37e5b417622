"""Learns how a workspace's labels differ in general from the base model's: a small linear term on its log-odds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix, hstack
from scipy.special import expit
from sklearn.feature_extraction.text import HashingVectorizer

from yoriai.classifier.corpus.examples import UNKNOWN
from yoriai.classifier.labels import LABELS
from yoriai.classifier.learning.phrases import normalise
from yoriai.classifier.learning.scores import Floats, log_odds, scores_of
from yoriai.classifier.reading import Reading

# How far each part may move the log-odds: the standard deviations of their priors.
_NGRAM_PRIOR = 1.5
_VECTOR_PRIOR = 0.3
_BIAS_PRIOR = 0.1
_SELECTION_PRIOR = 1.5
_EMOJI_SELECTION_PRIOR = 4.0

_NGRAMS = HashingVectorizer(
    analyzer="char", ngram_range=(1, 3), n_features=2**16, binary=True, alternate_sign=False, dtype=np.float32
)


@dataclass(frozen=True, slots=True, eq=False)
class Drift:
    features: NDArray[np.int32]
    """The columns of the features that the examples had."""
    weights: Floats
    """A row for each of those, and a column for each label."""

    def apply(self, texts: Sequence[str], readings: Sequence[Reading]) -> Floats:
        shifts = _features(texts, readings)[:, self.features] @ self.weights
        return np.asarray(expit(log_odds(scores_of(readings)) + shifts), dtype=np.float32)


def fit_drift(texts: Sequence[str], readings: Sequence[Reading], targets: NDArray[np.int8]) -> Drift:
    """Logistic regression that starts from the base model's answer.

    Moderators mostly send mistakes, from which a plain fit learns that the base model is always wrong. So each label
    has weights for "the opposite of what the base model said", which soak that up and are then thrown away.
    """
    features = _features(texts, readings)
    used = np.unique(features.indices)
    rows, scores = features[:, used].astype(np.float64), scores_of(readings)
    offsets, opposites = log_odds(scores), _opposites(readings, targets != UNKNOWN)
    # Where a label was not judged, the base model's score is the target, which holds the label in place.
    wanted = np.where(targets == UNKNOWN, scores, targets)

    def loss_and_gradient(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights, selection = np.split(flat.reshape(-1, len(LABELS)), [len(used)])
        odds = offsets + rows @ weights + (opposites * selection[:, None]).sum(axis=0)
        errors = expit(odds) - wanted
        loss = np.square(flat).sum() / 2 + (np.logaddexp(0, odds) - wanted * odds).sum()
        return loss, flat + np.vstack([rows.T @ errors, (opposites * errors).sum(axis=1)]).ravel()

    start = np.zeros((len(used) + len(opposites)) * len(LABELS))
    options = {"maxiter": 100, "maxcor": 4, "ftol": 1e-4}
    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options=options)
    return Drift(used, best.x.reshape(-1, len(LABELS))[: len(used)].astype(np.float32))


def _opposites(readings: Sequence[Reading], judged: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Against the labels where a whole sentence was judged, and against the emojis where only some labels were."""
    whole = judged.all(axis=1, keepdims=True)
    labels = np.where([[label in reading.labels for label in LABELS] for reading in readings], -1, 1)
    emojis = np.where([[label in reading.confident for label in LABELS] for reading in readings], -1, 1)
    return np.stack([_SELECTION_PRIOR * labels * whole, _EMOJI_SELECTION_PRIOR * emojis * (judged & ~whole)])


def _features(texts: Sequence[str], readings: Sequence[Reading]) -> csr_matrix:
    """Character n-grams, a bias, and the base model's vector if it has one."""
    parts = [
        _NGRAMS.transform(f"^{normalise(text)}$" for text in texts) * _NGRAM_PRIOR,
        csr_matrix(np.full((len(texts), 1), _BIAS_PRIOR)),
    ]
    if vectors := [reading.vector for reading in readings if reading.vector is not None]:
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        parts.append(csr_matrix(_VECTOR_PRIOR * np.array(vectors) / np.maximum(lengths, 1e-9)))
    return hstack(parts, format="csr", dtype=np.float32)
