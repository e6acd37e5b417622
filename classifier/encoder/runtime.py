"""Turns the votes of the transformer and the linear model into readings."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from yoriai.classifier.corpus.examples import labels_of
from yoriai.classifier.encoder.calibration import Calibration, Floats
from yoriai.classifier.encoder.layout import CALIBRATION, DELTAS, LINEAR, SHIPPED
from yoriai.classifier.encoder.transformer import Transformer, load_transformer
from yoriai.classifier.progress import Progress, no_progress
from yoriai.classifier.reading import Passage, Reading
from yoriai.classifier.text.language import language_of
from yoriai.classifier.text.ngrams import LinearModel


def load_encoder(progress: Progress = no_progress, trained: Path = SHIPPED) -> "Encoder":
    """The encoder, after a download and a build on first use. `trained` holds what fine-tuning wrote."""
    transformer = load_transformer(trained / DELTAS, progress)
    return Encoder(transformer, LinearModel(load_file(trained / LINEAR)), Calibration.read(trained / CALIBRATION))


class Encoder:
    thresholds: Floats
    """For each of `LABELS`, the probability from which a sentence takes the label."""
    emoji_thresholds: Floats
    """The stricter ones, for public emojis."""

    def __init__(self, transformer: Transformer, linear: LinearModel, calibration: Calibration) -> None:
        self.transformer, self._linear, self._calibration = transformer, linear, calibration
        self.thresholds, self.emoji_thresholds = calibration.thresholds, calibration.emoji_thresholds

    def read(self, passages: Sequence[Passage], progress: Progress = no_progress) -> list[list[Reading]]:
        texts = list(dict.fromkeys(text for passage in passages for text in passage.sentences))
        vectors, logits = self.transformer.encode(texts, progress)
        readings = dict(
            zip(texts, map(self._reading, texts, vectors, logits, self._linear.margins(texts)), strict=True)
        )
        return [[readings[text] for text in passage.sentences] for passage in passages]

    def _reading(self, text: str, vector: Floats, logit: Floats, margin: Floats) -> Reading:
        if not text.strip():
            return Reading(np.zeros_like(logit), (), (), np.zeros_like(vector))
        language = language_of(text)
        scores = self._calibration.scores(logit, margin, language == "ja")
        confident = labels_of(scores >= self.emoji_thresholds) if language else ()
        return Reading(scores, labels_of(scores >= self.thresholds), confident, vector)
