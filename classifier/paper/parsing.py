"""Parses Japanese sentences into bunsetsu with GiNZA."""

import threading
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

import numpy as np
import spacy
from ginza import bunsetu_bi_labels
from numpy.typing import NDArray
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import use_ops

from yoriai.classifier.paper.morphemes import LONGEST, Morpheme, Parsed, clean

_BATCH = 32

# Sudachi's tokenizer fails when two threads share it, and a memory zone frees whatever any thread made inside it.
_LOCK = threading.Lock()


def parse(sentences: Sequence[str]) -> Iterator[Parsed]:
    """One tree for each sentence. Threads take turns by the batch, so a long job does not hold up a short one."""
    for start in range(0, len(sentences), _BATCH):
        texts = [clean(sentence) for sentence in sentences[start : start + _BATCH]]
        with _LOCK:
            batch = _parse_batch(_ginza(), texts)
        yield from batch


def bunsetsu_depths(heads: Sequence[int], starts: Sequence[bool]) -> list[int]:
    """The depth of each token's bunsetsu, from each token's head (the root's is itself) and whether it starts one."""
    bunsetsu = list(accumulate(starts))
    depths: dict[int, int] = {}
    for token, own in enumerate(bunsetsu):
        crossings, node = 0, token
        while heads[node] != node:
            crossings += bunsetsu[node] != bunsetsu[heads[node]]
            node = heads[node]
        depths[own] = min(crossings, depths.get(own, crossings))
    return [depths[own] for own in bunsetsu]


@cache
def _ginza() -> Language:
    # NumPy's own matrix product is twice as fast as BLIS, and the layers keep the backend that they were built with.
    with use_ops("numpy", use_blis=False):
        nlp = spacy.load("ja_ginza", exclude=["ner", "attribute_ruler", "compound_splitter"])
    # Only bunsetsu are needed, not the clauses that GiNZA would group them into.
    nlp.get_pipe("bunsetu_recognizer").clause_marker_rules = []  # type: ignore[attr-defined]
    return nlp


def _parse_batch(nlp: Language, texts: Sequence[str]) -> list[Parsed]:
    # The root of a Japanese sentence is at its end, so that is the part to keep of one that is too long.
    words = [_tokenize(nlp, text[-LONGEST:]) for text in texts]
    # Outside a memory zone, the vocabulary grows with every new word.
    with nlp.memory_zone():
        docs = nlp.pipe([_one_sentence(nlp, [surface for surface, _ in pairs]) for pairs in words], batch_size=_BATCH)
        return [
            Parsed(_morphemes(doc, pairs), len(text), _mean_vector(doc))
            for doc, pairs, text in zip(docs, words, texts, strict=True)
        ]


def _tokenize(nlp: Language, text: str) -> list[tuple[str, str]]:
    """Surface and base forms. spaCy's wrapper would also store each word's reading, which is slow and never freed."""
    sudachi = nlp.tokenizer.tokenizer  # type: ignore[union-attr]
    return [
        (surface, word.dictionary_form() or surface)
        for word in sudachi.tokenize(text)
        if (surface := word.surface()).strip()
    ]


def _one_sentence(nlp: Language, words: list[str]) -> Doc:
    return Doc(nlp.vocab, words, spaces=[False] * len(words), sent_starts=[i == 0 for i in range(len(words))])


def _morphemes(doc: Doc, words: Sequence[tuple[str, str]]) -> tuple[Morpheme, ...]:
    starts = [label == "B" for label in bunsetu_bi_labels(doc)]
    depths = bunsetsu_depths([token.head.i for token in doc], starts)
    return tuple(Morpheme(surface, base, depth) for (surface, base), depth in zip(words, depths, strict=True))


def _mean_vector(doc: Doc) -> NDArray[np.float32]:
    table = doc.vocab.vectors
    rows = [row for token in doc if (row := table.key2row.get(token.orth)) is not None]
    return np.asarray(table.data[rows].sum(axis=0) / max(len(rows), 1), dtype=np.float32)
