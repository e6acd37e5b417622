"""Builds a layer from examples, and lets it through only if it does no harm on the check set."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import TypeVar, cast

from yoriai.classifier.corpus.bundled import check_examples
from yoriai.classifier.corpus.evaluation import Report, score_arrays
from yoriai.classifier.corpus.examples import Example, examples_of, target_rows, targets_of
from yoriai.classifier.corpus.records import Post
from yoriai.classifier.labels import LABELS
from yoriai.classifier.learning import Layer, Lesson
from yoriai.classifier.learning.layer import LayeredModel, LightLayer, Replacement, Thresholds
from yoriai.classifier.learning.memory import remember
from yoriai.classifier.learning.scores import scores_of
from yoriai.classifier.learning.words import find_words
from yoriai.classifier.paper.bundled import BundledForests
from yoriai.classifier.progress import Progress, no_progress
from yoriai.classifier.reading import Model, Passage, Reading

CHECK_TOLERANCE = 0.02
"""On a check set of this size, sound corrections move macro F1 by half as much, by chance."""

_READ_AT_ONCE = 128

AnyLayer = TypeVar("AnyLayer", bound=Layer)


def learn_from_posts(base: Model, posts: Sequence[Post]) -> Lesson:
    examples = examples_of(posts)
    layer: Layer | None
    if examples and isinstance(base, BundledForests):
        layer, before, after = _first_harmless(base, _retrained(base, examples))
    else:
        layer, before, after = learn_light_layer(base, examples)
    return Lesson(layer, len(examples), before, after)


def learn_light_layer(
    base: Model, examples: Sequence[Example], progress: Progress = no_progress
) -> tuple[LightLayer | None, float, float]:
    """The layer, unless it does harm, and macro F1 on the check set without and with it."""
    return _checked_layer(base, examples, _read(base, examples, progress))


def leave_one_theme_out(base: Model, examples: Sequence[Example], progress: Progress = no_progress) -> Report:
    """Predicts each theme with a layer that is learned from the other themes."""
    readings = _read(base, examples, progress)
    adjusted = list(readings)
    themes = sorted({example.theme for example in examples})
    for done, theme in enumerate(themes):
        progress("Leaving out each theme", done, len(themes))
        others = [row for row, example in enumerate(examples) if example.theme != theme]
        layer, _, _ = _checked_layer(base, [examples[row] for row in others], [readings[row] for row in others])
        if layer:
            own = [row for row, example in enumerate(examples) if example.theme == theme]
            changed = _adjust(layer, [examples[row] for row in own], [readings[row] for row in own])
            for row, reading in zip(own, changed, strict=True):
                adjusted[row] = reading
    return _score(examples, adjusted)


def _checked_layer(
    base: Model, examples: Sequence[Example], readings: Sequence[Reading]
) -> tuple[LightLayer | None, float, float]:
    return _first_harmless(base, [_words_and_memory(base, examples, readings)] if examples else [])


def _retrained(base: BundledForests, examples: Sequence[Example]) -> Iterator[Layer]:
    """The filter deletes a word that one channel uses, so the words are learned beside the new forests."""
    particular = _words_and_memory(base, examples, _read(base, examples))
    forests = base.retrained(examples)
    yield Replacement(LayeredModel(forests, replace(particular, thresholds=Thresholds.of(forests))))
    if particular.words:
        yield particular


def _words_and_memory(base: Model, examples: Sequence[Example], readings: Sequence[Reading]) -> LightLayer:
    texts, targets = [example.text for example in examples], targets_of(examples)
    return LightLayer(Thresholds.of(base), find_words(texts, targets, scores_of(readings)), remember(texts, targets))


def _first_harmless(base: Model, layers: Iterable[AnyLayer]) -> tuple[AnyLayer | None, float, float]:
    check, readings = check_examples(), _check_readings(cast(Hashable, base))
    before = after = _score(check, readings).macro_f1
    for layer in layers:
        after = _score(check, _adjust(layer, check, readings)).macro_f1
        if after >= before - CHECK_TOLERANCE:
            return layer, before, after
    return None, before, after


@lru_cache(maxsize=1)  # Every rebuild in every workspace asks.
def _check_readings(base: Model) -> list[Reading]:
    return _read(base, check_examples())


def _read(base: Model, examples: Sequence[Example], progress: Progress = no_progress) -> list[Reading]:
    """In short calls, between which live tagging gets its turn."""
    readings: list[Reading] = []
    for start in range(0, len(examples), _READ_AT_ONCE):
        readings += chain.from_iterable(base.read(_passages(examples[start : start + _READ_AT_ONCE])))
        progress("Reading the examples", len(readings), len(examples))
    return readings


def _adjust(layer: Layer, examples: Sequence[Example], readings: Sequence[Reading]) -> list[Reading]:
    return list(chain.from_iterable(layer.adjust(_passages(examples), [[reading] for reading in readings])))


def _passages(examples: Sequence[Example]) -> list[Passage]:
    return [Passage((example.text,)) for example in examples]


def _score(examples: Sequence[Example], readings: Sequence[Reading]) -> Report:
    return score_arrays(targets_of(examples), target_rows((reading.labels, LABELS) for reading in readings) == 1)
