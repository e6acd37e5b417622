"""Fits the linear model on character n-grams: a support vector machine a label, with weights in eight bits."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.svm import LinearSVC

from yoriai.classifier.corpus.examples import UNKNOWN, Example, targets_of
from yoriai.classifier.text.ngrams import buckets_of, in_eight_bits

BUCKET_BITS = 18


def fit_linear(examples: Sequence[Example]) -> dict[str, NDArray[Any]]:
    """The tensors of `ngrams.LinearModel`."""
    rows, buckets = buckets_of([example.text for example in examples], BUCKET_BITS)
    has = csr_matrix((np.ones(len(rows)), (rows, buckets)), shape=(len(examples), 1 << BUCKET_BITS))
    fits = [_for_label(has[column != UNKNOWN], column[column != UNKNOWN] == 1) for column in targets_of(examples).T]
    weights = np.stack([weight for weight, _ in fits], axis=1)
    return in_eight_bits(weights, np.array([bias for _, bias in fits]))


def _for_label(has: csr_matrix, present: NDArray[np.bool_]) -> tuple[NDArray[np.float64], float]:
    # An n-gram that goes with one side is allowed a larger weight, and one seen only once gets none.
    with_label, without = (has.T @ side.astype(float) + 1 for side in (present, ~present))
    lean = np.log(with_label / with_label.sum() / (without / without.sum()))
    emphasis = np.sqrt(np.abs(lean)) * (has.getnnz(axis=0) > 1)
    features = has.multiply(1 / np.sqrt(has.sum(axis=1))).multiply(emphasis).tocsr()
    machine = LinearSVC(C=0.5, tol=1e-2, random_state=0).fit(features, present)
    return machine.coef_[0] * emphasis, machine.intercept_[0]
