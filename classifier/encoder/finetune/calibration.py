"""Fits the calibration on communities that the encoder has not seen."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneGroupOut

from yoriai.classifier.encoder.calibration import Calibration, Floats
from yoriai.classifier.labels import LABELS, Label

EMOJI_PRECISION, LEAST_PRECISION = 0.9, 0.85
"""Of the emojis that are on by default, together; and of each."""
NEVER = 1.01
_LEAST_EMOJI_SCORE, _FEWEST_TO_JUDGE = 0.6, 20
_OWN_VOTE = 6
"""How much more freely the transformer's own vote on a label is weighed than the rest of the evidence."""

Truths = NDArray[np.bool_]


def calibrate(
    evidence: Floats, present: Truths, japanese: Truths, communities: NDArray[np.str_], by_default: Collection[Label]
) -> Calibration:
    """The thresholds are chosen on each sentence's scores from a fit without its community."""
    unfitted = np.zeros(len(LABELS), dtype=np.float32)
    scores = np.empty(present.shape, dtype=np.float32)
    for others, rows in LeaveOneGroupOut().split(evidence, groups=communities):
        scores[rows] = Calibration(_weights(evidence[others], present[others]), unfitted, unfitted).scores(
            evidence[rows]
        )
    thresholds = np.array([_threshold(*each) for each in zip(scores.T, present.T, strict=True)], dtype=np.float32)
    shown = np.array([label in by_default for label in LABELS])
    for_emojis = np.array([_emoji_thresholds(scores[rows], present[rows], shown) for rows in (~japanese, japanese)])
    return Calibration(_weights(evidence, present), thresholds, for_emojis)


def _weights(evidence: Floats, present: Truths) -> Floats:
    columns = []
    for at, truth in enumerate(present.T):
        scale = np.ones(evidence.shape[1])
        scale[[at, -1]] = _OWN_VOTE
        line = LogisticRegression(C=0.03, fit_intercept=False, solver="newton-cholesky").fit(evidence * scale, truth)
        columns.append(line.coef_[0] * scale)
    return np.array(columns, dtype=np.float32).T


def _threshold(scores: Floats, present: Truths) -> float:
    # With calibrated scores the best threshold is half the best F1, which is far steadier than where the counts peak.
    order, taken = np.argsort(-scores), np.arange(1, len(scores) + 1)
    return float(np.max(np.cumsum(present[order]) / (taken + present.sum())))


def _emoji_thresholds(scores: Floats, present: Truths, shown: Truths) -> Floats:
    """One score serves all labels, since that gives the most emojis at a precision. A label that lags needs more."""
    common = min(_reaching(scores[:, shown].ravel(), present[:, shown].ravel(), EMOJI_PRECISION), 0.95)
    own = np.array([_reaching(*each, LEAST_PRECISION) for each in zip(scores.T, present.T, strict=True)])
    # A moderator who turns on another label still gets its surest sentences.
    thresholds: Floats = np.maximum(common, np.where(shown | (own <= 1), own, common)).astype(np.float32)
    return thresholds


def _reaching(scores: Floats, present: Truths, precision: float) -> float:
    """The least score above which that share is right."""
    order, taken = np.argsort(-scores), np.arange(1, len(scores) + 1)
    enough = (np.cumsum(present[order]) / taken >= precision) & (taken >= _FEWEST_TO_JUDGE)
    return max(float(scores[order][enough].min(initial=NEVER)), _LEAST_EMOJI_SCORE)
