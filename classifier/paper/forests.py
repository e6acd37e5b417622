"""One random forest for each label."""

from collections.abc import Callable
from typing import Self

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier

from yoriai.classifier.corpus.examples import UNKNOWN
from yoriai.classifier.paper.trees import Trees, probabilities

MAJORITY = 0.5
NEVER = 2.0
_TREES = 100
_SMALLEST_SPLIT = 10
_CONFIDENT_PRECISION = 0.85
_CONFIDENT_VOTE = 0.7
"""Out-of-bag votes come from familiar themes, and flatter the forest. On new ones, a smaller vote is often wrong."""


class LabelForests(BaseEstimator):  # type: ignore[misc]
    """Each forest learns from the sentences for which its label was judged.

    Thresholds come from out-of-bag votes, so from the training data alone: `best_` gives each label its best F1, and
    `confident_` a precision that is fit for a public emoji.
    """

    def __init__(self, tuned: bool = False, n_jobs: int = -1) -> None:
        self.tuned = tuned
        self.n_jobs = n_jobs

    def fit(self, features: csr_matrix, targets: NDArray[np.int8], fitted: Callable[[], None] = lambda: None) -> Self:
        """Calls `fitted` after each label."""
        self.forests_: list[Trees] = []
        thresholds = []
        # Threads, as trees are grown without the interpreter's lock.
        in_parallel = Parallel(self.n_jobs, prefer="threads", return_as="generator")
        for forest, its_thresholds in in_parallel(delayed(_fit_label)(features, target) for target in targets.T):
            self.forests_.append(forest)
            thresholds.append(its_thresholds)
            fitted()
        self.best_, self.confident_ = np.array(thresholds, dtype=np.float32).T.copy()
        return self

    @property
    def thresholds(self) -> NDArray[np.float32]:
        return np.where(self.tuned, self.best_, np.float32(MAJORITY))

    def predict_proba(self, features: csr_matrix) -> NDArray[np.float32]:
        return probabilities(self.forests_, csr_matrix(features, dtype=np.float32))

    def predict(self, features: csr_matrix) -> NDArray[np.bool_]:
        return np.asarray(self.predict_proba(features) >= self.thresholds)


def _fit_label(features: csr_matrix, target: NDArray[np.int8]) -> tuple[Trees, tuple[float, float]]:
    judged = np.flatnonzero(target != UNKNOWN)
    truth = target[judged] == 1
    if truth.all() or not truth.any() or not features.shape[1]:
        return Trees.constant(truth.sum() / max(len(truth), 1)), (MAJORITY, NEVER)
    forest = RandomForestClassifier(_TREES, min_samples_split=_SMALLEST_SPLIT, oob_score=True, random_state=0)
    forest.fit(features[judged], truth)
    return Trees.from_sklearn(forest.estimators_), choose_thresholds(forest.oob_decision_function_[:, 1], truth)


def choose_thresholds(votes: NDArray[np.float64], truth: NDArray[np.bool_]) -> tuple[float, float]:
    """The threshold with the best F1 (the highest of equals), and the lowest that is precise enough."""
    candidates = np.arange(95, 9, -1) / 100
    chosen = votes >= candidates[:, None]
    right, predicted = (chosen & truth).sum(axis=1), chosen.sum(axis=1)
    best = candidates[np.argmax(np.where(candidates <= MAJORITY, right / (predicted + truth.sum()), -1))]
    # One imagined mistake keeps a handful of lucky votes from passing as precision.
    precise = candidates[(right / (predicted + 1) >= _CONFIDENT_PRECISION) & (candidates >= _CONFIDENT_VOTE)]
    return float(best), float(precise.min(initial=NEVER))
