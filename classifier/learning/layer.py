"""Applies what was learned to a base model's readings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from yoriai.classifier.corpus.examples import labels_of
from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.learning.memory import Memory, recall
from yoriai.classifier.learning.scores import Floats, scores_of
from yoriai.classifier.learning.words import Meaning, apply_words
from yoriai.classifier.progress import Progress, no_progress
from yoriai.classifier.reading import Model, Passage, Reading
from yoriai.classifier.text.language import language_of

_SENTENCES_AT_ONCE = 1024
_CLEAR_CHANGE = 0.2


@dataclass(frozen=True, slots=True, eq=False)
class Thresholds:
    label: Floats
    emoji: Floats

    @classmethod
    def of(cls, model: Model) -> "Thresholds":
        """The model's own, where it states them."""
        return cls(
            getattr(model, "thresholds", np.full(len(LABELS), 0.5, np.float32)),
            getattr(model, "emoji_thresholds", np.full(len(LABELS), 0.8, np.float32)),
        )


@dataclass(frozen=True, slots=True, eq=False)
class LightLayer:
    """The words override the base model, and the memory overrides both."""

    thresholds: Thresholds
    words: Mapping[str, Meaning]
    memory: Memory

    def adjust(self, passages: Sequence[Passage], readings: list[list[Reading]]) -> list[list[Reading]]:
        texts = [text for passage in passages for text in passage.sentences]
        flat = [reading for passage in readings for reading in passage]
        batches = (slice(start, start + _SENTENCES_AT_ONCE) for start in range(0, len(texts), _SENTENCES_AT_ONCE))
        adjusted = (reading for batch in batches for reading in self._adjust(texts[batch], flat[batch]))
        return [list(islice(adjusted, len(passage))) for passage in readings]

    def _adjust(self, texts: Sequence[str], readings: Sequence[Reading]) -> list[Reading]:
        scores = recall(self.memory, texts, apply_words(self.words, texts, scores_of(readings)))
        return [self._rescored(*sentence) for sentence in zip(texts, readings, scores, strict=True)]

    def _rescored(self, text: str, reading: Reading, scores: Floats) -> Reading:
        if not text.strip():
            return reading

        def decide(before: tuple[Label, ...], threshold: Floats) -> tuple[Label, ...]:
            """The base model's decision stands unless the layer overturns it: forests have thresholds by language."""
            crossed = (scores >= threshold) != (reading.scores >= threshold)
            overturned = crossed | (np.abs(scores - reading.scores) > _CLEAR_CHANGE)
            return labels_of(np.where(overturned, scores >= threshold, [label in before for label in LABELS]))

        labels = decide(reading.labels, self.thresholds.label)
        sure = decide(reading.confident, self.thresholds.emoji)
        confident = tuple(label for label in sure if label in labels and language_of(text))
        return replace(reading, scores=scores, labels=labels, confident=confident)


@dataclass(frozen=True, slots=True, eq=False)
class LayeredModel:
    """A base model and its layer as one model, as a trained folder holds them."""

    base: Model
    layer: LightLayer

    @property
    def thresholds(self) -> Floats:
        return self.layer.thresholds.label

    @property
    def emoji_thresholds(self) -> Floats:
        return self.layer.thresholds.emoji

    def read(self, passages: Sequence[Passage], progress: Progress = no_progress) -> list[list[Reading]]:
        return self.layer.adjust(passages, self.base.read(passages, progress))


@dataclass(frozen=True, slots=True, eq=False)
class Replacement:
    """A retrained model in the place of a layer: it reads the passages afresh."""

    model: Model

    def adjust(self, passages: Sequence[Passage], readings: list[list[Reading]]) -> list[list[Reading]]:
        return self.model.read(passages)
