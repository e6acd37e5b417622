"""A layer over the encoder, to and from the contents of a trained folder."""

from pathlib import Path

import numpy as np

from yoriai.classifier.encoder import load_encoder
from yoriai.classifier.folder import Trained, reporting_damage
from yoriai.classifier.labels import LABELS
from yoriai.classifier.learning.drift import Drift
from yoriai.classifier.learning.layer import LayeredModel, LightLayer, Thresholds
from yoriai.classifier.learning.words import Meaning
from yoriai.classifier.progress import Progress


def pack_layer(layer: LightLayer) -> Trained:
    arrays = {
        "words.floor": np.array([meaning.floor for meaning in layer.words.values()], dtype=np.float32),
        "words.damping": np.array([meaning.damping for meaning in layer.words.values()], dtype=np.float32),
        "memory.keys": np.array(list(layer.memory), dtype=np.int64),
        "memory.verdicts": np.array(list(layer.memory.values()), dtype=np.int8),
    }
    if layer.drift:
        arrays["drift"] = layer.drift.weights
    return Trained("layer", {"words": list(layer.words)}, arrays)


def load_layered(folder: Path, trained: Trained, progress: Progress) -> LayeredModel:
    encoder = load_encoder(progress)
    with reporting_damage(folder):
        floors, dampings, verdicts = (
            trained.arrays[name].reshape(-1, len(LABELS))
            for name in ("words.floor", "words.damping", "memory.verdicts")
        )
        words = dict(zip(trained.settings["words"], map(Meaning, floors, dampings), strict=True))
        memory = dict(zip(trained.arrays["memory.keys"].tolist(), verdicts, strict=True))
        drift = Drift(trained.arrays["drift"]) if "drift" in trained.arrays else None
    return LayeredModel(encoder, LightLayer(Thresholds.of(encoder), drift, words, memory))
