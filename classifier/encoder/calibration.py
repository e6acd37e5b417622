"""How the two models' votes become probabilities, and probabilities become labels."""

import json
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit

from yoriai.classifier.labels import LABELS

Floats = NDArray[np.float32]
_LONG_POST = 30


@dataclass(frozen=True, slots=True, eq=False)
class Calibration:
    """Each array has a column for each of `LABELS`."""

    weights: Floats
    """A row for each column of `evidence`."""
    thresholds: Floats
    emoji_thresholds: Floats
    """A row for English and one for Japanese. Above 1 where a label gets no emoji."""

    @classmethod
    def read(cls, file: Path) -> "Calibration":
        by_label = json.loads(file.read_bytes())
        arrays = ([by_label[label][field.name] for label in LABELS] for field in fields(cls))
        return cls(*(np.array(values, dtype=np.float32).T for values in arrays))

    def write(self, file: Path) -> None:
        arrays = {field.name: getattr(self, field.name).T.astype(float).round(3).tolist() for field in fields(self)}
        lines = (
            f'"{label}": {json.dumps({name: values[at] for name, values in arrays.items()})}'
            for at, label in enumerate(LABELS)
        )
        file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")

    def scores(self, evidence: Floats) -> Floats:
        # Not one matrix product, whose rounding would depend on the number of rows.
        scores: Floats = expit((evidence[:, :, None] * self.weights).sum(axis=1))
        return scores


def evidence_of(logits: Floats, margins: Floats, japanese: NDArray[np.bool_], sizes: NDArray[np.intp]) -> Floats:
    """For each sentence of one post: the votes on it, its place, and what the post's other sentences seem to do.

    `sizes` are in bytes of UTF-8, where Japanese and English of the same content come out alike.
    """
    count = len(logits)
    rough = expit(logits[:, : len(LABELS)]) * (sizes > 0)[:, None] * 2
    before, after = np.zeros((2, *rough.shape), dtype=np.float32)
    before[1:], after[:-1] = rough[:-1], rough[1:]
    place = np.arange(count)
    columns: list[ArrayLike] = [
        logits / 2,
        margins,
        margins * japanese[:, None],
        before,
        after,
        (rough.sum(axis=0) - rough) / max(count - 1, 1),
        japanese,
        place == 0,
        place == count - 1,
        np.log1p(place.clip(max=_LONG_POST)) / 2,
        np.log1p(sizes.clip(max=900) / 3) / 3,
        np.tile([count == 1, np.log1p(min(count, _LONG_POST)) / 2, 1], (count, 1)),
    ]
    return np.column_stack(columns).astype(np.float32)
