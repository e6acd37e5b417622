"""A layer over the encoder, to and from the contents of a trained folder."""

from pathlib import Path

import numpy as np

from yoriai.classifier.encoder import load_encoder
from yoriai.classifier.folder import FolderContents, reporting_damage
from yoriai.classifier.labels import LABELS
from yoriai.classifier.learning.layer import LayeredModel, LightLayer, Thresholds
from yoriai.classifier.learning.words import Meaning
from yoriai.classifier.progress import Progress


def pack_layer(layer: LightLayer) -> FolderContents:
    arrays = {
        "words.floor": np.array([meaning.floor for meaning in layer.words.values()], dtype=np.float32),
        "words.damping": np.array([meaning.damping for meaning in layer.words.values()], dtype=np.float32),
        "words.in_questions": np.array([meaning.in_questions for meaning in layer.words.values()], dtype=bool),
        "memory.keys": np.array(list(layer.memory), dtype=np.int64),
        "memory.verdicts": np.array(list(layer.memory.values()), dtype=np.int8),
    }
    return FolderContents("layer", {"words": list(layer.words)}, arrays)


def load_layered(folder: Path, trained: FolderContents, progress: Progress) -> LayeredModel:
    """Words and memory go by the text, so they hold over any encoder. Any other array is passed over."""
    with reporting_damage(folder):
        arrays = trained.arrays
        floors, dampings, verdicts = (
            arrays[name].reshape(-1, len(LABELS)) for name in ("words.floor", "words.damping", "memory.verdicts")
        )
        meanings = map(Meaning, floors, dampings, arrays["words.in_questions"].tolist())
        words = dict(zip(trained.settings["words"], meanings, strict=True))
        memory = dict(zip(arrays["memory.keys"].tolist(), verdicts, strict=True))
    encoder = load_encoder(progress)
    return LayeredModel(encoder, LightLayer(Thresholds.of(encoder), words, memory))
