"""Everything that training settles, and the file that holds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from yoriai.classifier.links.decoding import Thresholds
from yoriai.classifier.links.meaning import Projection
from yoriai.classifier.links.network import Weights

WEIGHTS = Path(__file__).parent / "data" / "weights.npz"


@dataclass(frozen=True, slots=True, eq=False)
class Parameters:
    projection: Projection
    networks: Sequence[Weights]
    thresholds: Thresholds

    def save(self, file: Path) -> None:
        arrays: dict[str, Any] = {
            name: np.stack([each[name] for each in self.networks], dtype=np.float16) for name in self.networks[0]
        }
        centre, axes = self.projection.centre, self.projection.axes.astype(np.float16)
        np.savez_compressed(file, centre=centre, axes=axes, thresholds=self.thresholds, **arrays)

    @classmethod
    def load(cls, file: Path) -> "Parameters":
        with np.load(file) as archive:
            arrays = dict(archive)
        projection = Projection(arrays.pop("centre"), arrays.pop("axes").astype(np.float32))
        thresholds = Thresholds(*arrays.pop("thresholds").tolist())
        stacks = [stack.astype(np.float32) for stack in arrays.values()]
        return cls(projection, [dict(zip(arrays, each, strict=True)) for each in zip(*stacks, strict=True)], thresholds)


@cache
def shipped() -> Parameters:
    return Parameters.load(WEIGHTS)
