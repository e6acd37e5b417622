"""Places sentences in a space where nearness means the same subject."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from yoriai.classifier.text.language import language_of
from yoriai.classifier.themes.keywords import Keyword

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
    weighing = TfidfVectorizer(analyzer=list, binary=True, max_features=_MAX_KEYWORDS, dtype=np.float32)
    views = [(weighing.fit_transform([[each.key for each in its] for its in keywords]).toarray(), shares.shared_words)]
    if embed:
        both = embed([*sentences, *(" ".join(each.written for each in its) for its in keywords)])
        views += zip(map(_centred, np.split(both, 2)), (shares.sentence, shares.keywords), strict=True)
    if shares.word_vectors:
        sums = np.array([_summed_vectors(its) for its in keywords])
        views.append((_centred(sums) * (japanese & sums.any(axis=1))[:, None], shares.word_vectors))
    return unit(np.hstack([view * share**0.5 for view, share in views]))


def unit(rows: Floats) -> Floats:
    return np.asarray(normalize(rows), dtype=np.float32)


def _centred(vectors: Floats) -> Floats:
    """Less what all of a survey's sentences share. Each subject has one say in that, or the largest would vanish."""
    vectors = unit(vectors)
    sample = vectors[:: len(vectors) // _CENTRING_SAMPLE + 1]
    says = 1 / (sample @ sample.T > _ALIKE).sum(axis=1).clip(min=1)
    # A few subjects show little of what is shared.
    return unit(vectors - (says @ sample / (says.sum() + 2)).astype(np.float32))


def _summed_vectors(keywords: Sequence[Keyword]) -> Floats:
    table = _word_vectors()
    found = (table.find(keys=[each.written, each.key]) for each in keywords)
    vectors = table.data[[rows[rows >= 0][0] for rows in found if rows.max() >= 0]]
    return np.asarray((vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).sum(axis=0), dtype=np.float32)


@cache
def _word_vectors() -> Any:
    from spacy.util import get_package_path
    from spacy.vectors import Vectors  # type: ignore[import-not-found]

    return Vectors().from_disk(next(get_package_path("ja_ginza").glob("ja_ginza-*/vocab")))
