"""Turns labelled posts into each epoch's lessons."""

import random
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from yoriai.classifier.corpus.examples import UNKNOWN, target_rows
from yoriai.classifier.corpus.records import Post
from yoriai.classifier.corpus.signals import signal_targets
from yoriai.classifier.encoder.finetune.training import Exercise
from yoriai.classifier.encoder.tokens import Tokens
from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.text.sentences import prose

THEME_SHARES = {"ami-ja": 0.15, "cdcp": 0.5}
"""How much of a theme each epoch sees. These two have labels mapped from other schemes, and AMI is translated too."""
SHARE_WITHOUT_ITEMS = 0.6
"""The excerpts with items come from many more communities than the rest."""
LABEL_WEIGHTS = np.array([{Label.AGREE: 1.5, Label.DISAGREE: 2}.get(label, 1) for label in LABELS])
PHRASING_TOKENS = 600
TOPIC_DROPOUT = 0.12


@dataclass(frozen=True, slots=True, eq=False)
class Taught:
    """A sentence, with a target and a weight for each label and then for each signal."""

    ids: tuple[int, ...]
    theme: str
    share: float
    targets: NDArray[np.float32]
    weights: NDArray[np.float32]


def taught_sentences(posts: Sequence[Post], tokens: Tokens) -> list[Taught]:
    pairs = [(post, sentence) for post in posts for sentence in post.sentences]
    labels = target_rows((sentence.labels, post.judged_labels(sentence)) for post, sentence in pairs)
    signals, signal_weights = signal_targets(posts)
    targets = np.hstack([labels == 1, signals], dtype=np.float32)
    weights = np.hstack([(labels != UNKNOWN) * LABEL_WEIGHTS, signal_weights], dtype=np.float32)
    return [
        Taught(tokens.of(text), post.theme, _share(post), targets[row], weights[row])
        for row, (post, sentence) in enumerate(pairs)
        if weights[row].any() and (text := prose(sentence.text))
    ]


def _share(post: Post) -> float:
    return THEME_SHARES.get(post.theme, SHARE_WITHOUT_ITEMS if post.items is None else 1)


def commonest_tokens(sentences: Sequence[Taught], count: int) -> list[int]:
    uses = Counter(token for sentence in sentences for token in sentence.ids)
    return sorted(token for token, _ in uses.most_common(count))


def epochs_of(sentences: Sequence[Taught], count: int, seed: int) -> Iterator[list[Exercise]]:
    """Each epoch drops other rare tokens. They are mostly topic words, which say nothing about the next discussion.

    An excerpt's items are taught in one of the epochs only. The item models learn from the encoder's readings of the
    same text, and would trust an encoder that knew it by heart too much.
    """
    chance = random.Random(seed)
    phrasing = set(commonest_tokens(sentences, PHRASING_TOKENS))

    def lesson(sentence: Taught, epoch: int) -> Exercise:
        ids, weights = sentence.ids, sentence.weights.copy()
        if len(ids) > 8:
            ids = tuple(token for token in ids if token in phrasing or chance.random() > TOPIC_DROPOUT)
        weights[len(LABELS) :] *= zlib.crc32(sentence.theme.encode()) % count == epoch
        return Exercise(ids, sentence.targets, weights)

    for epoch in range(count):
        yield [lesson(sentence, epoch) for sentence in sentences if chance.random() < sentence.share]
