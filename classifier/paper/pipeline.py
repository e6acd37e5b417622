"""Features, filter and forests as one scikit-learn pipeline over parsed sentences."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.pipeline import FeatureUnion, Pipeline

from yoriai.classifier.corpus.examples import Example, targets_of
from yoriai.classifier.paper.features import Alpha, Beta, Length, MeanVector, Ngrams
from yoriai.classifier.paper.forests import LabelForests
from yoriai.classifier.paper.gain import GainFilter
from yoriai.classifier.paper.morphemes import Parsed
from yoriai.classifier.paper.recipe import ForestRecipe


def build_pipeline(recipe: ForestRecipe, n_jobs: int = -1) -> Pipeline:
    """Fit it with `fit(parsed, targets, filter__themes=themes)`."""
    transformers = {
        "alpha": Alpha(recipe.sizes, recipe.min_sentences, recipe.depth),
        "beta": Beta(recipe.sizes, recipe.min_sentences),
        "ngrams": Ngrams(recipe.sizes, recipe.min_sentences),
        "vectors": MeanVector(),
        "length": Length(),
    }
    return Pipeline(
        [
            ("features", FeatureUnion([(name, transformers[name]) for name in recipe.features])),
            ("filter", GainFilter(recipe.drop, exempt=recipe.features.count("length"))),
            ("forests", LabelForests(tuned=recipe.tuned, n_jobs=n_jobs)),
        ]
    )


def fit_pipeline(
    recipe: ForestRecipe, examples: Sequence[Example], parsed: Sequence[Parsed], fitted: Callable[[], None], n_jobs: int
) -> Pipeline:
    themes = [example.theme for example in examples]
    pipeline = build_pipeline(recipe, n_jobs)
    pipeline.fit(parsed, targets_of(examples), filter__themes=themes, forests__fitted=fitted)
    _forget_dropped_ngrams(pipeline)
    return pipeline


def ngram_counters(pipeline: Pipeline) -> dict[str, Ngrams]:
    return {name: step for name, step in pipeline["features"].transformer_list if isinstance(step, Ngrams)}


def _forget_dropped_ngrams(pipeline: Pipeline) -> None:
    """Folds the filter into the vocabularies: the same predictions, from a hundredth of the memory."""
    kept, start = pipeline["filter"].kept_, 0
    for counter in ngram_counters(pipeline).values():
        ngrams = list(counter.vocabulary_)
        own = kept[(kept >= start) & (kept < start + len(ngrams))] - start
        counter.use_vocabulary([ngrams[column] for column in own])
        start += len(ngrams)
    pipeline["filter"].kept_ = np.arange(len(kept))
