"""Fits the calibration on held-out themes."""

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from yoriai.classifier.encoder.calibration import Calibration, Floats
from yoriai.classifier.labels import LABELS

EMOJI_PRECISION = 0.85
EMOJI_THRESHOLD_RANGE = 0.7, 0.85
"""On held-out Japanese, a floor of 0.6 gives the default emojis a precision of 0.86, and 0.7 gives 0.89."""

Truths = NDArray[np.bool_]


def calibrate(logits: Floats, margins: Floats, present: Truths, japanese: Truths) -> Calibration:
    """From the transformer's logits and the linear model's margins, each with a column for each label."""
    # The linear model is worth far more in Japanese, of which it has seen more.
    blends = [_blend(logits[rows], margins[rows], present[rows]) for rows in (~japanese, japanese)]
    thresholds, emoji_thresholds = np.empty((2, len(LABELS)), dtype=np.float32)
    logit_weights, margin_weights, shifts = np.stack(blends, axis=1)
    calibration = Calibration(logit_weights, margin_weights, shifts, thresholds, emoji_thresholds)
    scores = np.stack(list(map(calibration.scores, logits, margins, japanese)))
    for at in range(len(LABELS)):
        thresholds[at], emoji_thresholds[at] = _thresholds(scores[:, at], present[:, at])
    return calibration


def _blend(logits: Floats, margins: Floats, present: Truths) -> Floats:
    """One proportion serves all labels, as the rare ones have too few examples to find their own."""
    pooled = LogisticRegression(C=100).fit(np.stack([logits.ravel(), margins.ravel()], axis=1), present.ravel())
    proportion = pooled.coef_[0, 1] / pooled.coef_[0, 0]
    votes = logits + proportion * margins
    lines = [LogisticRegression(C=100).fit(votes[:, [at]], present[:, at]) for at in range(len(LABELS))]
    slopes = np.array([line.coef_[0, 0] for line in lines])
    return np.array([slopes, slopes * proportion, [line.intercept_[0] for line in lines]], dtype=np.float32)


def _thresholds(scores: Floats, present: Truths) -> tuple[float, float]:
    # With calibrated scores the best threshold is half the best F1, and the precision above a threshold is their mean.
    # Both are far steadier on a small sample than the cuts at which the counts happen to peak.
    order, taken = np.argsort(-scores), np.arange(1, len(scores) + 1)
    best_f1 = np.max(2 * np.cumsum(present[order]) / (taken + present.sum()))
    precise = scores[order][np.cumsum(scores[order]) / taken >= EMOJI_PRECISION]
    return best_f1 / 2, np.clip(precise.min(initial=1), *EMOJI_THRESHOLD_RANGE)
