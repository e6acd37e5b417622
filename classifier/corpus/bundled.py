"""The bundled sentences, split into those that models learn from and the check set."""

from functools import cache

from yoriai.classifier.corpus.examples import Example, examples_of
from yoriai.classifier.corpus.held_out import CHECK_THEMES
from yoriai.classifier.corpus.jsonl import WRITTEN, read_corpus


@cache
def bundled_examples() -> list[Example]:
    """Without the check set, which no shipped model and no layer learns from."""
    return examples_of(post for post in read_corpus([WRITTEN]) if post.theme not in CHECK_THEMES)


@cache
def check_examples() -> list[Example]:
    return examples_of(read_corpus(file for file in sorted(WRITTEN.rglob("*.jsonl")) if file.stem in CHECK_THEMES))
