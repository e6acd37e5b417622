"""GiNZA's tokenizer, Sudachi, and its dictionary. No neural component runs. Safe to call from several threads."""

import re
import threading
from functools import cache
from typing import Any, NamedTuple

Tags = tuple[str, ...]
"""A part of speech, from the broadest class to the finest: 名詞, 固有名詞, 人名, 姓."""

# Normalised, even the widest characters then stay within what Sudachi accepts. It refuses lone surrogates.
_PIECE = re.compile("[^\ud800-\udfff]{1,1500}")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_lock = threading.Lock()


class Word(NamedTuple):
    surface: str
    tags: Tags
    start: int
    end: int
    normal: str
    """One spelling for all its forms: 美味しい for おいしく."""


def tagged_words(text: str) -> list[Word]:
    with _lock:
        return [
            Word(
                word.surface(),
                word.part_of_speech(),
                piece.start() + word.begin(),
                piece.start() + word.end(),
                word.normalized_form(),
            )
            for piece in _PIECE.finditer(text)
            for word in _tokenizer().tokenize(piece[0])
        ]


def entries(word: str) -> list[tuple[Tags, str]]:
    """Everything that a spelling can be, each with its reading in katakana. English words are in lower case."""
    if not _PIECE.fullmatch(word):
        return []
    with _lock:
        return [(entry.part_of_speech(), entry.reading_form()) for entry in _dictionary().lookup(word)]


def as_hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


@cache
def _dictionary() -> Any:
    from sudachipy import Dictionary

    return Dictionary(dict="core")


@cache
def _tokenizer() -> Any:
    return _dictionary().create()
