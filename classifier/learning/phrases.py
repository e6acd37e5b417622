"""Cuts text into the pieces that could be a community's own word, without a dictionary."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache

from yoriai.classifier.corpus.bundled import bundled_examples
from yoriai.classifier.text.common_words import ENGLISH_COMMON

_LONGEST_PHRASE = 6
_LONGEST_TEXT = 400
_RARE = 2
_GRAMMAR = 20

# A Latin word or a run of katakana is never cut, so that "ship" is not found in "worship".
_UNIT = re.compile(r"[a-z0-9à-ɏ]+(?:['’][a-z]+)?|[ァ-ヺ][ァ-ヺー]*|[^\s\ufe0f]")
_BREAK = re.compile(r"""[、。,.!?…「」『』()"`]""")
_INFLECTION = re.compile(r"(?<=[a-z]{4})(?:e|e?s|ed|ing)\b(?<!ss)")
_LONG_KATAKANA = re.compile(r"[ァ-ヺー]{4,}")
_HIRAGANA = re.compile(r"[ぁ-ゖ]( [ぁ-ゖ])*")


def normalise(text: str) -> str:
    return unicodedata.normalize("NFKC", text[-_LONGEST_TEXT:]).casefold().encode(errors="ignore").decode()


def phrases_of(text: str) -> set[str]:
    """Every run of up to six units between punctuation marks, with a space between units."""
    return {
        " ".join(units[start:end])
        for units in _clauses(text)
        for start in range(len(units))
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(units)) + 1)
    }


def phrases_in(text: str, phrases: Iterable[str]) -> list[str]:
    """Those that the text holds. A long katakana word is unmistakable even inside a run, as in マジガッテラ."""
    spaced = "\n".join(f" {' '.join(units)} " for units in _clauses(text))
    return [each for each in phrases if each in spaced and (f" {each} " in spaced or _LONG_KATAKANA.fullmatch(each))]


def is_unfamiliar(phrase: str) -> bool:
    """Whether the bundled corpus hardly has it, so that the base model may well not know it."""
    return _bundled_counts()[phrase] <= _RARE


def is_plain_english(phrase: str) -> bool:
    """Whether each of its words is an everyday one. The bundled corpus has too little English to know the phrase."""
    return _english_words().issuperset(phrase.replace("’", "'").split(" "))


def stem(phrase: str) -> str:
    """Without the particles and endings around it (the です of ぽよみです), as long as the rest is still unfamiliar."""
    units = phrase.split(" ")
    for cut in range(len(units) - 1, 0, -1):
        for affix, rest in (units[-cut:], units[:-cut]), (units[:cut], units[cut:]):
            ending, word = " ".join(affix), " ".join(rest)
            is_grammar = _HIRAGANA.fullmatch(ending) and _bundled_counts()[ending] >= _GRAMMAR
            # Any one kana looks like a particle, so it is cut only where the script changes.
            is_clean_cut = (cut > 1 and len(rest) > 2) or not _HIRAGANA.search(word)
            if is_grammar and is_clean_cut and len(word) > 1 and is_unfamiliar(word):
                return stem(word)
    return phrase


def _clauses(text: str) -> list[list[str]]:
    return [_UNIT.findall(clause) for clause in _BREAK.split(_INFLECTION.sub("", normalise(text)))]


@cache
def _bundled_counts() -> Counter[str]:
    counts = Counter(phrase for example in bundled_examples() for phrase in phrases_of(example.text))
    return Counter({phrase: count for phrase, count in counts.items() if count > _RARE})


@cache
def _english_words() -> frozenset[str]:
    texts = [*ENGLISH_COMMON, *(example.text for example in bundled_examples())]
    return frozenset(unit for text in texts for units in _clauses(text) for unit in units if unit.isascii())
