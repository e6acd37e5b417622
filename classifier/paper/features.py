"""The features of the paper and of its baselines, as transformers of parsed sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, TransformerMixin

from yoriai.classifier.paper.morphemes import Parsed

VECTOR_WIDTH = 300


class Ngrams(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Counts the n-grams of morphemes as they are written: the paper's bag-of-n-grams baseline."""

    def __init__(self, sizes: tuple[int, ...] = (2, 3, 4), min_sentences: int = 1) -> None:
        self.sizes = sizes
        self.min_sentences = min_sentences

    def units(self, sentence: Parsed) -> list[str]:
        return [morpheme.surface for morpheme in sentence.morphemes]

    def ngrams(self, sentence: Parsed) -> Iterator[str]:
        units = self.units(sentence)
        return (" ".join(units[i : i + n]) for n in self.sizes for i in range(len(units) - n + 1))

    def fit(self, sentences: Sequence[Parsed], y: object = None) -> Self:
        seen = Counter(ngram for sentence in sentences for ngram in set(self.ngrams(sentence)))
        return self.use_vocabulary(sorted(ngram for ngram, times in seen.items() if times >= self.min_sentences))

    def use_vocabulary(self, ngrams: Sequence[str]) -> Self:
        self.vocabulary_ = {ngram: column for column, ngram in enumerate(ngrams)}
        return self

    def transform(self, sentences: Sequence[Parsed]) -> csr_matrix:
        columns: list[int] = []
        row_starts = [0]
        for sentence in sentences:
            columns += [column for column in map(self.vocabulary_.get, self.ngrams(sentence)) if column is not None]
            row_starts.append(len(columns))
        shape = len(sentences), len(self.vocabulary_)
        counts = csr_matrix((np.ones(len(columns), dtype=np.float32), columns, row_starts), shape=shape)
        counts.sum_duplicates()
        return counts


class Alpha(Ngrams):
    """Counts n-grams of base forms, after dropping every bunsetsu that is deeper than `depth`."""

    def __init__(self, sizes: tuple[int, ...] = (2, 3, 4), min_sentences: int = 1, depth: int = 1) -> None:
        super().__init__(sizes, min_sentences)
        self.depth = depth

    def units(self, sentence: Parsed) -> list[str]:
        return [morpheme.base for morpheme in sentence.morphemes if morpheme.depth <= self.depth]


class Beta(Ngrams):
    """Counts n-grams of morphemes, each paired with the depth of its bunsetsu."""

    def units(self, sentence: Parsed) -> list[str]:
        return [f"{morpheme.surface}/{morpheme.depth}" for morpheme in sentence.morphemes]


class _Stateless(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    def fit(self, sentences: Sequence[Parsed], y: object = None) -> Self:
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return True


class Length(_Stateless):
    def transform(self, sentences: Sequence[Parsed]) -> NDArray[np.float32]:
        return np.array([sentence.length for sentence in sentences], dtype=np.float32).reshape(-1, 1)


class MeanVector(_Stateless):
    """The paper's word2vec baseline, with GiNZA's word vectors."""

    def transform(self, sentences: Sequence[Parsed]) -> NDArray[np.float32]:
        return np.array([sentence.vector for sentence in sentences], dtype=np.float32).reshape(-1, VECTOR_WIDTH)
