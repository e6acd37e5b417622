"""How the two models' votes become probabilities, and probabilities become labels."""

import json
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yoriai.classifier.labels import LABELS

Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True, eq=False)
class Calibration:
    """Each array has a column for each of `LABELS`. The first three have a row for other text and one for Japanese."""

    logit_weights: Floats
    margin_weights: Floats
    shifts: Floats
    thresholds: Floats
    emoji_thresholds: Floats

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

    def scores(self, logit: Floats, margin: Floats, japanese: bool) -> Floats:
        row = int(japanese)
        blend = logit * self.logit_weights[row] + margin * self.margin_weights[row] + self.shifts[row]
        scores: Floats = 1 / (1 + np.exp(-blend))
        return scores
