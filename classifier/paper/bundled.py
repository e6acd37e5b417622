"""The forest models that work straight after install: fitted on first use from the bundled corpus, and cached."""

import hashlib
from pathlib import Path

from yoriai.classifier.cache import cached_folder
from yoriai.classifier.corpus import WRITTEN, read_corpus
from yoriai.classifier.examples import Example, examples_of
from yoriai.classifier.folder import FORMAT_VERSION, write_folder
from yoriai.classifier.held_out import CHECK_THEMES
from yoriai.classifier.paper.recipe import RECIPES, WORDS
from yoriai.classifier.paper.storage import pack_forests
from yoriai.classifier.paper.training import train_forests
from yoriai.classifier.progress import Progress

_REVISION = 1
"""Raise it when a change to the method should refit the cached models."""


def bundled_examples() -> list[Example]:
    """Without the themes that check what is learned from corrections, as no shipped model may have seen those."""
    return examples_of(post for post in read_corpus([WRITTEN]) if post.theme not in CHECK_THEMES)


def bundled_folder(name: str, progress: Progress) -> Path:
    def fit(folder: Path) -> None:
        write_folder(folder, pack_forests(train_forests(RECIPES[name], bundled_examples(), progress)))

    key = hashlib.sha256(repr((FORMAT_VERSION, _REVISION, RECIPES[name], WORDS, sorted(CHECK_THEMES))).encode())
    for file in sorted(WRITTEN.rglob("*.jsonl")):
        key.update(file.read_bytes())
    return cached_folder(f"{name}-{key.hexdigest()[:12]}", fit)
