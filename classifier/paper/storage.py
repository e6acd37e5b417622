"""A forest model to and from the contents of a trained folder."""

from dataclasses import asdict, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter
from sklearn.pipeline import Pipeline

from yoriai.classifier.folder import FolderContents
from yoriai.classifier.labels import LABELS
from yoriai.classifier.paper.features import VECTOR_WIDTH
from yoriai.classifier.paper.model import ForestModel
from yoriai.classifier.paper.pipeline import build_pipeline, ngram_counters
from yoriai.classifier.paper.recipe import WORDS, ForestRecipe
from yoriai.classifier.paper.trees import Trees

_TREE_ARRAYS = [field.name for field in fields(Trees)]


def pack_forests(model: ForestModel) -> FolderContents:
    settings: dict[str, Any] = {}
    arrays: dict[str, NDArray[Any]] = {}
    for part, recipe, pipeline in ("japanese", model.recipe, model.japanese), ("other", WORDS, model.other):
        ngrams = {name: list(counter.vocabulary_) for name, counter in ngram_counters(pipeline).items()}
        settings[part] = {"recipe": asdict(recipe), "ngrams": ngrams}
        forests = pipeline["forests"]
        arrays |= {f"{part}.best": forests.best_, f"{part}.confident": forests.confident_}
        for label, trees in zip(LABELS, forests.forests_, strict=True):
            arrays |= {f"{part}.{label}.{name}": getattr(trees, name) for name in _TREE_ARRAYS}
    return FolderContents("forests", settings, arrays)


def unpack_forests(trained: FolderContents) -> ForestModel:
    """Raises ValueError or KeyError where the parts do not fit together."""
    return ForestModel(_recipe(trained, "japanese"), _pipeline(trained, "japanese"), _pipeline(trained, "other"))


def _recipe(trained: FolderContents, part: str) -> ForestRecipe:
    return TypeAdapter(ForestRecipe).validate_python(trained.settings[part]["recipe"])


def _pipeline(trained: FolderContents, part: str) -> Pipeline:
    recipe = _recipe(trained, part)
    pipeline = build_pipeline(recipe)
    width = recipe.features.count("length") + recipe.features.count("vectors") * VECTOR_WIDTH
    for name, counter in ngram_counters(pipeline).items():
        width += len(counter.use_vocabulary(trained.settings[part]["ngrams"][name]).vocabulary_)
    pipeline["filter"].kept_ = np.arange(width)
    forests = pipeline["forests"]
    forests.best_ = trained.arrays[f"{part}.best"].reshape(len(LABELS))
    forests.confident_ = trained.arrays[f"{part}.confident"].reshape(len(LABELS))
    forests.forests_ = [Trees(*(trained.arrays[f"{part}.{label}.{name}"] for name in _TREE_ARRAYS)) for label in LABELS]
    for trees in forests.forests_:
        trees.check(width)
    return pipeline
