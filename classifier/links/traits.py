"""What the linker knows of each post by itself."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.links.cues import CUES, terms_of
from yoriai.classifier.links.meaning import Projection
from yoriai.classifier.links.remarks import Remark
from yoriai.classifier.text.sentences import prose

_MOST_CHARACTERS = 400
_MOST_SENTENCES = 8
_LEADING_DIRECTIONS = 48
_CUE_COLUMNS = {name: len(LABELS) * 4 + column for column, name in enumerate(CUES)}


@dataclass(frozen=True, slots=True, eq=False)
class Traits:
    """Each field has a row for each post."""

    values: NDArray[np.float32]
    """The label scores, the cues, the meaning and the post's size, each within about 1 of 0."""
    terms: Sequence[frozenset[str]]
    letter_pairs: Sequence[frozenset[str]]
    vectors: NDArray[np.float32]
    """Of length 1, or all zeros where the model gave none."""

    def score(self, label: Label) -> NDArray[np.float32]:
        """The highest score that any of a post's sentences has."""
        return self.values[:, LABELS.index(label)]

    def cue(self, name: str) -> NDArray[np.float32]:
        return self.values[:, _CUE_COLUMNS[name]]

    @property
    def length(self) -> NDArray[np.float32]:
        return self.values[:, -1]


def traits_of(remarks: Sequence[Remark], projection: Projection) -> Traits:
    texts = [_text_of(remark) for remark in remarks]
    cues = [[pattern.search(text) is not None for pattern in CUES.values()] for text in texts]
    sizes = np.array([(len(remark.sentences), _weight_of(text)) for remark, text in zip(remarks, texts, strict=True)])
    meanings = projection.of(remarks)
    leading = meanings[:, :_LEADING_DIRECTIONS] / 10
    values = np.hstack(
        [_scores_of(remarks), cues, leading, sizes[:, :1] == 1, sizes[:, 1:] < 8, np.log1p(sizes) / (2, 4)]
    )
    return Traits(
        values.astype(np.float32),
        [terms_of(text) for text in texts],
        [frozenset(map(str.__add__, text, text[1:80])) for text in texts],
        meanings / np.linalg.norm(meanings, axis=1, keepdims=True).clip(min=1e-6),
    )


def _text_of(remark: Remark) -> str:
    """The start of a long post, and its last sentence."""
    sentences = remark.sentences[: _MOST_SENTENCES - 1] + remark.sentences[_MOST_SENTENCES - 1 :][-1:]
    return "\n".join(prose(each[:_MOST_CHARACTERS]) for each in sentences).lower().replace("’", "'").strip()


def _weight_of(text: str) -> float:
    """Length in UTF-8, where Japanese and English of the same content come out alike, scaled to Japanese characters."""
    return len(text.encode()) / 3


def _scores_of(remarks: Sequence[Remark]) -> NDArray[np.float64]:
    """For each label: the highest score, the same as log odds, and the scores of the first and the last sentence."""
    tables = [remark.scores or [[0.0] * len(LABELS)] for remark in remarks]
    highest = np.array([[max(column) for column in zip(*table, strict=True)] for table in tables])
    bounded = highest.clip(0.01, 0.99)
    odds = np.log(bounded / (1 - bounded)) / 4
    return np.hstack([highest, odds, [table[0] for table in tables], [table[-1] for table in tables]])
