"""Everything that training settles, and the file that holds it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from yoriai.classifier.items.links.meaning import Projection
from yoriai.classifier.items.links.network import Weights
from yoriai.classifier.items.remarks import Array
from yoriai.classifier.items.signals import SignalHeads

WEIGHTS = Path(__file__).parent / "data" / "items.safetensors"


@dataclass(frozen=True, slots=True, eq=False)
class Parameters:
    """Each sequence of networks is averaged."""

    heads: SignalHeads
    projection: Projection
    linking: Sequence[Weights]
    judging: Sequence[Weights]
    quoting: Sequence[Weights]

    def save(self, file: Path) -> None:
        tensors = {f"heads.{name}": np.ascontiguousarray(tensor) for name, tensor in self.heads.tensors.items()}
        tensors["projection.centre"] = self.projection.centre
        tensors["projection.axes"] = np.ascontiguousarray(self.projection.axes)
        for part, networks in {"linking": self.linking, "judging": self.judging, "quoting": self.quoting}.items():
            tensors |= {
                f"{part}.{name}": np.array([each[name] for each in networks], np.float16) for name in networks[0]
            }
        save_file(tensors, file)

    @classmethod
    def load(cls, file: Path) -> "Parameters":
        parts: defaultdict[str, dict[str, Array]] = defaultdict(dict)
        for key, tensor in load_file(file).items():
            part, name = key.split(".")
            parts[part][name] = tensor.astype(np.float32) if tensor.dtype == np.float16 else tensor
        networks = (
            [dict(zip(parts[part], each, strict=True)) for each in zip(*parts[part].values(), strict=True)]
            for part in ("linking", "judging", "quoting")
        )
        return cls(SignalHeads(parts["heads"]), Projection(**parts["projection"]), *networks)


@cache
def shipped() -> Parameters:
    return Parameters.load(WEIGHTS)
