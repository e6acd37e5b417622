"""Trains and cross-validates forest models. Each sentence is parsed once, however many times it is used."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

import numpy as np
from joblib import Parallel, cpu_count, delayed

from yoriai.classifier.corpus.evaluation import Report, score_arrays
from yoriai.classifier.corpus.examples import Example, examples_of, targets_of
from yoriai.classifier.corpus.jsonl import WRITTEN, read_corpus
from yoriai.classifier.labels import LABELS
from yoriai.classifier.paper.model import ForestModel, analyse
from yoriai.classifier.paper.morphemes import Parsed
from yoriai.classifier.paper.pipeline import fit_pipeline
from yoriai.classifier.paper.recipe import WORDS, ForestRecipe
from yoriai.classifier.progress import Progress, no_progress
from yoriai.classifier.text.language import language_of

_STRAY_SHARE = 0.1
_FOLDS_AT_ONCE = 4
"""Each holds its own vocabulary of n-grams in memory."""
_LEAVING_OUT = "Leaving out each theme"


def train_forests(recipe: ForestRecipe, examples: Sequence[Example], progress: Progress = no_progress) -> ForestModel:
    examples = [*examples, *bundled_top_up(examples)]
    return fit_forests(recipe, examples, parse_examples(examples, progress), progress)


def leave_one_theme_out(recipe: ForestRecipe, examples: Sequence[Example], progress: Progress = no_progress) -> Report:
    """Predicts each theme with a model, filter and thresholds included, that is fitted on the other themes."""
    themes = sorted({example.theme for example in examples})
    pool = [*examples, *bundled_top_up(examples)]
    parses = parse_examples(pool, progress)

    def predict(theme: str) -> tuple[list[int], list[list[bool]]]:
        model = fit_forests(recipe, [example for example in pool if example.theme != theme], parses, n_jobs=1)
        rows = [row for row, example in enumerate(examples) if example.theme == theme]
        texts = [examples[row].text for row in rows]
        readings = model.read_parsed(texts, [parses[text] for text in texts])
        return rows, [[label in reading.labels for label in LABELS] for reading in readings]

    predicted = np.zeros((len(examples), len(LABELS)), dtype=bool)
    progress(_LEAVING_OUT, 0, len(themes))
    folds = Parallel(min(_FOLDS_AT_ONCE, cpu_count()), prefer="threads", return_as="generator")
    for done, (rows, labels) in enumerate(folds(map(delayed(predict), themes)), start=1):
        predicted[rows] = labels
        progress(_LEAVING_OUT, done, len(themes))
    return score_arrays(targets_of(examples), predicted)


def bundled_top_up(examples: Sequence[Example]) -> list[Example]:
    """The bundled sentences of a language that is under a tenth of the corpus: a few strays cannot train forests."""
    japanese_share = sum(language_of(example.text) == "ja" for example in examples) / len(examples)
    if _STRAY_SHARE <= japanese_share <= 1 - _STRAY_SHARE:
        return []
    needs_japanese = japanese_share < _STRAY_SHARE
    themes = {example.theme for example in examples}
    bundled = examples_of(read_corpus([WRITTEN / ("ja" if needs_japanese else "en")]))
    return [example for example in bundled if example.theme not in themes]


def parse_examples(examples: Iterable[Example], progress: Progress = no_progress) -> dict[str, Parsed]:
    texts = list(dict.fromkeys(example.text for example in examples))
    parses = {}
    for text, parsed in zip(texts, analyse(texts), strict=True):
        parses[text] = parsed
        progress("Parsing the training sentences", len(parses), len(texts))
    return parses


def fit_forests(
    recipe: ForestRecipe,
    examples: Sequence[Example],
    parses: Mapping[str, Parsed],
    progress: Progress = no_progress,
    n_jobs: int = -1,
) -> ForestModel:
    steps = count()

    def advance() -> None:
        progress("Fitting forests", next(steps), 2 * len(LABELS))

    advance()
    japanese = [example for example in examples if language_of(example.text) == "ja"]
    other = [example for example in examples if language_of(example.text) != "ja"]
    return ForestModel(
        recipe,
        japanese=fit_pipeline(recipe, japanese, [parses[example.text] for example in japanese], advance, n_jobs),
        other=fit_pipeline(WORDS, other, [parses[example.text] for example in other], advance, n_jobs),
    )
