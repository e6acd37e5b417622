"""Tells when two sentences say the same thing.

Folding two different proposals would invent support, so the test is strict: the words may not be swapped, and numbers,
negation, direction and question words must match.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from yoriai.classifier.text.common_words import ENGLISH_COMMON, JAPANESE_COMMON

T = TypeVar("T")

_REACH = 300
_MAX_COMPARED = 12
_NOT_WORDS = re.compile(r"https?://\S+|@\S+|:[a-z_]+:")
_WORD = re.compile(r"[一-鿿々]+|[ァ-ヺー]{2,}|[^\W\d_ぁ-ヿ一-鿿]{2,}")
_DECISIVE = re.compile(
    r"\d+|いつ|どこ|だれ|誰|なぜ|いくら|いくつ|ない(?!です?か|でしょうか|か)|やめ|なくし|なくす"
    r"|なし|ずに|ません(?!か|でしょうか)|あげ|さげ|ふや|へら"
    r"|[一-鿿々ァ-ヺー]{1,10}(?=から|より)|\b(?:from|than) (?:the )?\w+"
    r"|\b(?:when|where|who|why|not|no|never|stop|more|less|before|after|off|open|start|end|\w+day)\b|n[’']t\b"
)
_LONE_KANJI = frozenset("私僕俺思教方何誰件案話人")
_SAYING_NOTHING = _LONE_KANJI | frozenset(
    """about also an and any anybody anyone are at be can could did do does for has have hello hey hi how is it just
    know let like maybe me my of our perhaps please propose really shall should so some somebody someone suggest
    that the there think to us was we were what will would you""".split()  # noqa: SIM905
)
"""Far fewer than the common words: "two" and "three", or "up" and "down", name no subject but change a proposal."""
_NO_SUBJECT = _LONE_KANJI | ENGLISH_COMMON | JAPANESE_COMMON


class _Gist(NamedTuple):
    words: frozenset[str]
    decisive: tuple[str, ...]
    text: str


def content_words(text: str) -> frozenset[str]:
    """The words that carry a sentence's subject. In Japanese those are the runs of kanji, katakana and letters."""
    return frozenset([word.removesuffix("s") for word in _WORD.findall(_normal(text)) if word not in _NO_SUBJECT])


def fold(items: Iterable[T], text_of: Callable[[T], str], *, may_add_words: bool = True) -> list[list[T]]:
    """Groups the items that repeat an earlier one, keeping their order."""
    groups: list[list[T]] = []
    by_word: defaultdict[str, list[tuple[_Gist, list[T]]]] = defaultdict(list)
    for item in items:
        gist = _gist(text_of(item))
        rarest = sorted((len(by_word[word]), word) for word in gist.words if word in by_word)[:2]
        candidates = (pair for _, word in rarest for pair in by_word[word][-_MAX_COMPARED:])
        group = next((group for other, group in candidates if _same(gist, other, may_add_words)), None)
        if group is None:
            groups.append(group := [])
            for word in gist.words:
                by_word[word].append((gist, group))
        group.append(item)
    return groups


def _normal(text: str) -> str:
    normal = unicodedata.normalize("NFKC", text[:_REACH]).lower()
    return _NOT_WORDS.sub(" ", normal) if ":" in normal or "@" in normal else normal


def _gist(text: str) -> _Gist:
    normal = _normal(text)
    words = frozenset(_WORD.findall(normal)) - _SAYING_NOTHING
    return _Gist(words, tuple(_DECISIVE.findall(normal)), normal)


def _same(one: _Gist, other: _Gist, may_add_words: bool) -> bool:
    if not may_add_words and one.words != other.words:
        return False
    fewer, more = (one.words, other.words) if len(one.words) <= len(other.words) else (other.words, one.words)
    if not fewer <= more or len(fewer) < 0.66 * len(more) or one.decisive != other.decisive:
        return False
    first, second = _pairs(one.text), _pairs(other.text)
    return 2 * len(first & second) >= (0.4 if len(fewer) > 1 else 0.55) * (len(first) + len(second))


def _pairs(text: str) -> set[str]:
    return {text[index : index + 2] for index in range(len(text) - 1)}
