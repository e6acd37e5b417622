"""A layer over the encoder, to and from the contents of a trained folder."""

import hashlib
import logging
from pathlib import Path

import numpy as np

from yoriai.classifier.encoder import load_encoder
from yoriai.classifier.encoder.layout import SHIPPED
from yoriai.classifier.folder import FolderContents, reporting_damage
from yoriai.classifier.labels import LABELS
from yoriai.classifier.learning.drift import Drift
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
    if layer.drift:
        arrays |= {"drift.features": layer.drift.features, "drift.weights": layer.drift.weights}
    return FolderContents("layer", {"encoder": _encoder_version(), "words": list(layer.words)}, arrays)


def load_layered(folder: Path, trained: FolderContents, progress: Progress) -> LayeredModel:
    with reporting_damage(folder):
        same_encoder = trained.settings["encoder"] == _encoder_version()
        arrays = trained.arrays
        floors, dampings, verdicts = (
            arrays[name].reshape(-1, len(LABELS)) for name in ("words.floor", "words.damping", "memory.verdicts")
        )
        meanings = map(Meaning, floors, dampings, arrays["words.in_questions"].tolist())
        words = dict(zip(trained.settings["words"], meanings, strict=True))
        memory = dict(zip(arrays["memory.keys"].tolist(), verdicts, strict=True))
        drift = Drift(arrays["drift.features"], arrays["drift.weights"]) if "drift.weights" in arrays else None
    if drift and not same_encoder:
        drift = None
        logging.getLogger("yoriai").warning(
            "%s was trained over another version of Yoriai's encoder. Its words and corrected sentences still apply,"
            " but not the general habits that it learned. To regain them, run `yoriai train` on its corpus again.",
            folder,
        )
    encoder = load_encoder(progress)
    return LayeredModel(encoder, LightLayer(Thresholds.of(encoder), drift, words, memory))


def _encoder_version() -> str:
    """The drift corrects one encoder's scores and vectors. Words and memory go by the text, and hold over any."""
    weights = sorted(SHIPPED.glob("*.safetensors"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in weights)).hexdigest()[:16]
