"""A sentence as the estimators see it, and the cleaning that comes before."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

LONGEST = 400
"""Characters read of one sentence. Far below Sudachi's limits, and above real sentences."""

_SENTENCE_MARKS = frozenset("。.!?…")
_DOT_INSIDE_WORD = re.compile(r"\.(?=[0-9A-Za-z])")
_WORD = re.compile(r"\w+(?:['’]\w+)?|\S")


class Morpheme(NamedTuple):
    surface: str
    base: str
    depth: int
    """How far its bunsetsu is from the root bunsetsu."""


@dataclass(frozen=True, slots=True, eq=False)
class Parsed:
    morphemes: tuple[Morpheme, ...]
    length: int
    """In characters."""
    vector: NDArray[np.float32] | None = None
    """The mean of its words' vectors. Only Japanese has them."""


def clean(sentence: str) -> str:
    """Without symbols that end no sentence, and with full-width and half-width forms made one."""
    text = re.sub(r"\.{2,}|・{2,}", "…", unicodedata.normalize("NFKC", sentence))
    text = " ".join(_DOT_INSIDE_WORD.sub("", text).split())
    kept = (c for c in text if c in _SENTENCE_MARKS or c == " " or unicodedata.category(c)[0] in "LN")
    return " ".join("".join(kept).split())


def split_words(sentence: str) -> Parsed:
    """A sentence that is not Japanese: its words and symbols between marks for its start and end, with no tree."""
    text = unicodedata.normalize("NFKC", sentence[:LONGEST]).encode(errors="ignore").decode().casefold()
    words = ["<s>", *_WORD.findall(text.replace("’", "'")), "</s>"]
    return Parsed(tuple(Morpheme(word, word, 0) for word in words), len(sentence))
