"""What the encoder learns from, and what is kept back to judge it."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from yoriai.classifier.corpus.examples import UNKNOWN, Example, targets_of
from yoriai.classifier.corpus.held_out import CHECK_THEMES, HELD_OUT_THEMES, is_held_out
from yoriai.classifier.corpus.jsonl import WRITTEN, read_corpus
from yoriai.classifier.corpus.records import Post
from yoriai.classifier.encoder.finetune.training import Lesson
from yoriai.classifier.encoder.tokens import Tokens

EXAMPLES = WRITTEN.with_name("examples")
THEME_SHARES = {"ami-ja": 0.2, "cdcp": 0.5}
"""How much of a theme each epoch sees. These two have labels mapped from other schemes, and AMI is translated too."""
PHRASING_TOKENS = 600
TOPIC_DROPOUT = 0.12


@dataclass(frozen=True, slots=True)
class Data:
    training: list[Post]
    held_out: list[Post]
    check: list[Post]

    @classmethod
    def read(cls, corpus: Path) -> "Data":
        posts = read_corpus([corpus / "train", corpus / "people", WRITTEN, EXAMPLES])
        return cls(
            training=[post for post in posts if not is_held_out(post)],
            held_out=[post for post in posts if post.theme in HELD_OUT_THEMES],
            check=[post for post in posts if post.theme in CHECK_THEMES],
        )


def commonest_tokens(examples: Sequence[Example], tokens: Tokens, count: int) -> list[int]:
    uses = Counter(token for example in examples for token in tokens.of(example.text))
    return sorted(token for token, _ in uses.most_common(count))


def epochs_of(examples: Sequence[Example], tokens: Tokens, count: int, seed: int) -> Iterator[list[Lesson]]:
    """Each epoch drops other rare tokens. They are mostly topic words, which say nothing about the next discussion."""
    chance = random.Random(seed)
    phrasing = set(commonest_tokens(examples, tokens, PHRASING_TOKENS))

    def lesson(example: Example) -> Lesson:
        ids = tokens.of(example.text)
        if len(ids) > 8:
            ids = tuple(token for token in ids if token in phrasing or chance.random() > TOPIC_DROPOUT)
        [targets] = targets_of([example])
        return Lesson(ids, (targets == 1).astype(np.float32), (targets != UNKNOWN).astype(np.float32))

    for _ in range(count):
        yield [lesson(example) for example in examples if chance.random() < THEME_SHARES.get(example.theme, 1)]
