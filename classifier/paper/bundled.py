"""The forest models that work straight after install: fitted on first use from the bundled corpus, and cached."""

import hashlib
import shutil
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from yoriai.classifier.cache import cached_folder
from yoriai.classifier.corpus.bundled import bundled_examples
from yoriai.classifier.corpus.examples import Example
from yoriai.classifier.corpus.held_out import CHECK_THEMES
from yoriai.classifier.corpus.jsonl import WRITTEN
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.folder import FORMAT_VERSION, read_folder, write_folder
from yoriai.classifier.paper.model import ForestModel
from yoriai.classifier.paper.morphemes import Parsed
from yoriai.classifier.paper.recipe import RECIPES, WORDS
from yoriai.classifier.paper.storage import pack_forests, unpack_forests
from yoriai.classifier.paper.training import fit_forests, parse_examples, train_forests
from yoriai.classifier.progress import Progress

_REVISION = 1
"""Raise it when a change to the method should refit the cached models."""


class BundledForests(ForestModel):
    """A built-in model. Unlike a trained folder's, its corpus is at hand, so corrections can retrain it."""

    def retrained(self, corrections: Sequence[Example]) -> ForestModel:
        parses = _bundled_parses() | parse_examples(corrections)
        # One core, as the bot is tagging on another.
        return fit_forests(self.recipe, [*bundled_examples(), *corrections], parses, n_jobs=1)


@cache
def _bundled_parses() -> dict[str, Parsed]:
    return parse_examples(bundled_examples())


def load_bundled(name: str, progress: Progress) -> BundledForests:
    folder = _fitted_folder(name, progress)
    try:
        trained = read_folder(folder)
    except YoriaiError:
        # It is only a cache, so a damaged one is fitted again.
        shutil.rmtree(folder)
        trained = read_folder(_fitted_folder(name, progress))
    model = unpack_forests(trained)
    return BundledForests(model.recipe, model.japanese, model.other)


def _fitted_folder(name: str, progress: Progress) -> Path:
    def fit(folder: Path) -> None:
        write_folder(folder, pack_forests(train_forests(RECIPES[name], bundled_examples(), progress)))

    key = hashlib.sha256(repr((FORMAT_VERSION, _REVISION, RECIPES[name], WORDS, sorted(CHECK_THEMES))).encode())
    for file in sorted(WRITTEN.rglob("*.jsonl")):
        key.update(file.read_bytes())
    return cached_folder(f"{name}-{key.hexdigest()[:12]}", fit)
