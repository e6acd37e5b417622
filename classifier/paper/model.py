"""A fitted forest model: one pipeline for Japanese, and one for everything else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from sklearn.pipeline import Pipeline

from yoriai.classifier.corpus.examples import labels_of
from yoriai.classifier.paper.morphemes import Parsed, split_words
from yoriai.classifier.paper.recipe import ForestRecipe
from yoriai.classifier.progress import Progress, no_progress
from yoriai.classifier.reading import Passage, Reading
from yoriai.classifier.text.language import language_of

_SENTENCES_AT_ONCE = 256


@dataclass(frozen=True, slots=True, eq=False)
class ForestModel:
    recipe: ForestRecipe
    japanese: Pipeline
    other: Pipeline

    @property
    def thresholds(self) -> NDArray[np.float32]:
        return np.asarray(self.japanese["forests"].thresholds)

    @property
    def emoji_thresholds(self) -> NDArray[np.float32]:
        return np.asarray(self.japanese["forests"].confident_)

    def read(self, passages: Sequence[Passage], progress: Progress = no_progress) -> list[list[Reading]]:
        texts = [text for passage in passages for text in passage.sentences]
        readings: list[Reading] = []
        for start in range(0, len(texts), _SENTENCES_AT_ONCE):
            batch = texts[start : start + _SENTENCES_AT_ONCE]
            readings += self.read_parsed(batch, list(analyse(batch)))
            progress("Tagging", len(readings), len(texts))
        remaining = iter(readings)
        return [list(islice(remaining, len(passage.sentences))) for passage in passages]

    def read_parsed(self, texts: Sequence[str], parsed: Sequence[Parsed]) -> list[Reading]:
        languages = [language_of(text) for text in texts]
        readings = {}
        for pipeline, is_japanese in (self.japanese, True), (self.other, False):
            rows = [row for row, language in enumerate(languages) if (language == "ja") == is_japanese]
            if not rows:
                continue
            forests = pipeline["forests"]
            for row, scores in zip(rows, pipeline.predict_proba([parsed[row] for row in rows]), strict=True):
                if not texts[row]:
                    scores[:] = 0
                confident = labels_of(scores >= forests.confident_) if languages[row] else ()
                readings[row] = Reading(scores, labels_of(scores >= forests.thresholds), confident)
        return [readings[row] for row in range(len(texts))]


def analyse(texts: Sequence[str]) -> Iterator[Parsed]:
    """GiNZA's parse of each Japanese sentence, and the plain words of any other."""
    is_japanese = [language_of(text) == "ja" for text in texts]
    trees = _parse([text for text, japanese in zip(texts, is_japanese, strict=True) if japanese])
    for text, japanese in zip(texts, is_japanese, strict=True):
        yield next(trees) if japanese else split_words(text)


def _parse(texts: Sequence[str]) -> Iterator[Parsed]:
    # Imported at the first Japanese sentence, so that an English discussion never waits for spaCy.
    from yoriai.classifier.paper.parsing import parse

    yield from parse(texts)
