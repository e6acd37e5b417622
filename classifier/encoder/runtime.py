"""Turns the votes of the transformer and the linear model into readings."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from yoriai.classifier.corpus.examples import labels_of
from yoriai.classifier.encoder.calibration import Calibration, Floats, evidence_of
from yoriai.classifier.encoder.layout import CALIBRATION, DELTAS, LINEAR, SHIPPED
from yoriai.classifier.encoder.transformer import Transformer, load_transformer
from yoriai.classifier.progress import Progress, no_progress
from yoriai.classifier.reading import Passage, Reading
from yoriai.classifier.text.language import language_of
from yoriai.classifier.text.ngrams import LinearModel

_SURE_OF_A_CORRECTION = 0.95


def load_encoder(progress: Progress = no_progress, trained: Path = SHIPPED) -> "Encoder":
    """The encoder, after a download and a build on first use. `trained` holds what fine-tuning wrote."""
    return Encoder(Voters(trained, progress), Calibration.read(trained / CALIBRATION))


class Voters:
    """The transformer was pretrained to ignore phrasing, which is what the linear model is good at."""

    def __init__(self, trained: Path, progress: Progress = no_progress) -> None:
        self.transformer: Transformer = load_transformer(trained / DELTAS, progress)
        self._linear = LinearModel(load_file(trained / LINEAR))

    def vote(
        self, passages: Sequence[Passage], progress: Progress
    ) -> Iterator[tuple[Floats, list[Floats], list[str | None]]]:
        """For each passage, its sentences' evidence, vectors and languages."""
        texts = list(dict.fromkeys(text for passage in passages for text in passage.sentences))
        vectors, logits = self.transformer.encode(texts, progress)
        margins = self._linear.margins(texts)
        languages = [language_of(text) for text in texts]
        japanese = np.array([language == "ja" for language in languages], dtype=bool)
        sizes = np.array([len(text.strip().encode(errors="replace")) for text in texts], dtype=np.intp)
        places = {text: row for row, text in enumerate(texts)}
        for passage in passages:
            rows = [places[text] for text in passage.sentences]
            evidence = evidence_of(logits[rows], margins[rows], japanese[rows], sizes[rows])
            yield evidence, [vectors[row] for row in rows], [languages[row] for row in rows]


class Encoder:
    thresholds: Floats
    """For each of `LABELS`, the probability from which a sentence takes the label."""
    emoji_thresholds: Floats
    """The stricter ones that a workspace's layer must pass to add an emoji, in either language."""

    def __init__(self, voters: Voters, calibration: Calibration) -> None:
        self.transformer, self._voters, self._calibration = voters.transformer, voters, calibration
        self.thresholds = calibration.thresholds
        self.emoji_thresholds = calibration.emoji_thresholds.max(axis=0).clip(max=_SURE_OF_A_CORRECTION)

    def read(self, passages: Sequence[Passage], progress: Progress = no_progress) -> list[list[Reading]]:
        return [
            list(map(self._reading, passage.sentences, self._calibration.scores(evidence), vectors, languages))
            for passage, (evidence, vectors, languages) in zip(
                passages, self._voters.vote(passages, progress), strict=True
            )
        ]

    def _reading(self, text: str, scores: Floats, vector: Floats, language: str | None) -> Reading:
        if not text.strip():
            return Reading(np.zeros_like(scores), (), (), np.zeros_like(vector))
        sure = scores >= self._calibration.emoji_thresholds[int(language == "ja")]
        return Reading(scores, labels_of(scores >= self.thresholds), labels_of(sure) if language else (), vector)
