"""Remembers each corrected sentence, so that the same words get the same labels when someone writes them again."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from yoriai.classifier.learning.phrases import normalise
from yoriai.classifier.learning.scores import SURE, Floats

Memory = Mapping[int, NDArray[np.int8]]
"""By a sentence's key, 1 for each label that most of its corrections gave, -1 for each that most denied, else 0."""

_NO_MEANING = re.compile(r"[\s。.!、,…~〜♪]")


def remember(texts: Sequence[str], targets: NDArray[np.int8]) -> Memory:
    votes = defaultdict(list)
    for text, row in zip(texts, targets, strict=True):
        votes[_key(text)].append((row == 1).astype(int) - (row == 0))
    return {key: np.sign(np.sum(rows, axis=0)).astype(np.int8) for key, rows in votes.items()}


def recall(memory: Memory, texts: Sequence[str], scores: Floats) -> Floats:
    scores = scores.copy()
    for row, text in enumerate(texts):
        if (verdict := memory.get(_key(text))) is not None:
            scores[row] = np.clip(scores[row], np.where(verdict > 0, SURE, 0), np.where(verdict < 0, 0.02, 1))
    return scores


def _key(text: str) -> int:
    words = _NO_MEANING.sub("", normalise(text)) or normalise(text)
    return int.from_bytes(hashlib.blake2b(words.encode(), digest_size=8).digest(), signed=True)
