"""Places sentences in a space where nearness means the same subject."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yoriai.classifier.text.language import language_of
from yoriai.classifier.themes.keywords import Keyword
from yoriai.classifier.themes.word_vectors import WordVectors

Floats = NDArray[np.float32]
Embed = Callable[[Sequence[str]], Floats]


class _Shares(NamedTuple):
    """What each view of two sentences counts for in their similarity."""

    sentence: float
    keywords: float
    shared_words: float
    word_vectors: float


# The encoder knows few Japanese words well. GiNZA's vectors do, and know no English.
_JAPANESE, _OTHER = _Shares(0.35, 0.15, 0.15, 0.35), _Shares(0.4, 0.35, 0.25, 0)
_MAX_KEYWORDS = 2000
_CENTRING_SAMPLE = 2000
_ALIKE = 0.6  # The cosine from which two sentences count as one subject in centring.


def positions(sentences: Sequence[str], keywords: Sequence[Sequence[Keyword]], embed: Embed | None) -> Floats:
    """A unit row for each sentence. Without `embed`, its keywords alone place it."""
    japanese = np.array([language_of(sentence) == "ja" for sentence in sentences])
    shares = _JAPANESE if japanese.mean() > 0.5 else _OTHER
    views: list[tuple[Floats, float]] = []
    if embed:
        both = embed([*sentences, *(" ".join(each.written for each in its) for its in keywords)])
        views += zip(map(_centred, np.split(both, 2)), (shares.sentence, shares.keywords), strict=True)
        del both
    if shares.word_vectors:
        sums = _summed_vectors(keywords)
        views.append((_centred(sums) * (japanese & sums.any(axis=1))[:, None], shares.word_vectors))
    # Filled in place, as a large survey's rows take over 100 MB.
    weights = _keyword_weights(keywords)
    rows = np.zeros((len(sentences), len(weights) + sum(view.shape[1] for view, _ in views)), dtype=np.float32)
    columns = {key: column for column, key in enumerate(weights)}
    for row, its in zip(rows, keywords, strict=True):
        if keys := sorted({each.key for each in its if each.key in weights}):
            shared = unit(np.array([[weights[key] for key in keys]], dtype=np.float32))
            row[[columns[key] for key in keys]] = shared[0] * shares.shared_words**0.5
    start = len(weights)
    for view, share in views:
        np.multiply(view, share**0.5, out=rows[:, start : (start := start + view.shape[1])])
    rows /= _lengths(rows)
    return rows


def unit(rows: Floats) -> Floats:
    return np.asarray(rows / _lengths(rows), dtype=np.float32)


def _lengths(rows: Floats) -> Floats:
    """As a column. A row of zeros counts as 1, so that it stays as it is."""
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None]
    return np.where(lengths > 1e-6, lengths, np.float32(1))


def _keyword_weights(keywords: Sequence[Sequence[Keyword]]) -> dict[str, float]:
    """The inverse document frequency of the commonest keys."""
    counts = Counter(key for its in keywords for key in sorted({each.key for each in its}))
    return {key: 1 + np.log((1 + len(keywords)) / (1 + count)) for key, count in counts.most_common(_MAX_KEYWORDS)}


def _centred(vectors: Floats) -> Floats:
    """Less what all of a survey's sentences share. Each subject has one say in that, or the largest would vanish."""
    vectors = unit(vectors)
    sample = vectors[:: len(vectors) // _CENTRING_SAMPLE + 1]
    says = 1 / (sample @ sample.T > _ALIKE).sum(axis=1).clip(min=1)
    # A few subjects show little of what is shared.
    return unit(vectors - (says @ sample / (says.sum() + 2)).astype(np.float32))


def _summed_vectors(keywords: Sequence[Sequence[Keyword]]) -> Floats:
    table = WordVectors()
    rows = {each: table.row_of(each.written, each.key) for each in {each for its in keywords for each in its}}
    found = ([row for each in its if (row := rows[each]) is not None] for its in keywords)
    return np.array([unit(table.vectors[its]).sum(axis=0) for its in found], dtype=np.float32)
