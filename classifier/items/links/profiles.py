"""What the linker knows of each post by itself."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from yoriai.classifier.items.links.cues import terms_of
from yoriai.classifier.items.links.meaning import Projection
from yoriai.classifier.items.remarks import Remark
from yoriai.classifier.items.sentence_table import SentenceTable
from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.text.sentences import prose

_MOST_CHARACTERS = 400
_MOST_SENTENCES = 8
_LEADING_DIRECTIONS = 48


@dataclass(frozen=True, slots=True, eq=False)
class Profiles:
    """Each field has a row for each post."""

    values: NDArray[np.float32]
    """The label scores, the signals, the meaning and the post's size, each within about 1 of 0."""
    texts: Sequence[str]
    terms: Sequence[frozenset[str]]
    letter_pairs: Sequence[frozenset[str]]
    vectors: NDArray[np.float32]
    """Of length 1, or all zeros where the model gave none."""

    def score(self, label: Label) -> NDArray[np.float32]:
        """The highest score that any of a post's sentences has."""
        return self.values[:, LABELS.index(label)]

    def says(self, cue: re.Pattern[str]) -> NDArray[np.bool_]:
        return np.array([cue.search(text) is not None for text in self.texts])

    @property
    def length(self) -> NDArray[np.float32]:
        return self.values[:, -1]


def profiles_of(remarks: Sequence[Remark], projection: Projection) -> Profiles:
    texts = [_text_of(remark) for remark in remarks]
    meanings = projection.of(remarks)
    said = SentenceTable(remarks).summary()
    values = np.hstack([said[:, :-1], meanings[:, :_LEADING_DIRECTIONS] / 10, said[:, -1:]])
    return Profiles(
        values.astype(np.float32),
        texts,
        [terms_of(text) for text in texts],
        [frozenset(map(str.__add__, text, text[1:80])) for text in texts],
        meanings / np.linalg.norm(meanings, axis=1, keepdims=True).clip(min=1e-6),
    )


def _text_of(remark: Remark) -> str:
    """The start of a long post, and its last sentence."""
    sentences = [*remark.sentences[: _MOST_SENTENCES - 1], *remark.sentences[_MOST_SENTENCES - 1 :][-1:]]
    return "\n".join(prose(each[:_MOST_CHARACTERS]) for each in sentences).lower().replace("’", "'").strip()
