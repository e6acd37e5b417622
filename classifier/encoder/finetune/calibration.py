"""Turns logits into honest probabilities, and chooses each label's two thresholds, on held-out themes."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from yoriai.classifier.labels import LABELS

EMOJI_THRESHOLD = 0.7

Floats = NDArray[np.float32]


def calibrate(logits: Floats, present: NDArray[np.bool_]) -> dict[str, dict[str, float]]:
    return {label: _for_label(logits[:, column], present[:, column]) for column, label in enumerate(LABELS)}


def _for_label(logits: Floats, present: NDArray[np.bool_]) -> dict[str, float]:
    slope, shift = _platt(logits, present)
    # With calibrated scores the best threshold is half the best F1 (Lipton et al., 2014).
    # That is far steadier on a small sample than the cut at which F1 happens to peak.
    right = np.cumsum(present[np.argsort(-logits)])
    best_f1 = np.max(2 * right / (np.arange(1, len(right) + 1) + present.sum()))
    settings = {"slope": slope, "shift": shift, "threshold": best_f1 / 2, "emoji_threshold": EMOJI_THRESHOLD}
    return {name: round(float(value), 3) for name, value in settings.items()}


def _platt(logits: Floats, present: NDArray[np.bool_]) -> tuple[float, float]:
    def loss(line: NDArray[np.float64]) -> float:
        scaled = logits * line[0] + line[1]
        return float(np.logaddexp(0, np.where(present, -scaled, scaled)).sum())

    slope, shift = minimize(loss, [1.0, 0.0]).x
    return slope, shift
