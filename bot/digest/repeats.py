"""Tells when two sentences say the same thing.

Folding two different proposals would invent support, so the test is strict: the words may not be swapped, and numbers,
negation, direction and question words must match.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import pairwise
from typing import TypeVar

from yoriai.classifier.text.common_words import ENGLISH_FILLER, JAPANESE_FILLER

T = TypeVar("T")

_REACH = 300
_MAX_COMPARED = 12
_MENTION = re.compile(r"@\S+")
_WORD = re.compile(r"[一-鿿々]+|[ァ-ヺー]{2,}|[^\W\d_ぁ-ヿ一-鿿]{2,}")
_DECISIVE = re.compile(
    r"\d+|いつ|どこ|だれ|誰|なぜ|いくら|いくつ|ない(?!です?か|でしょうか|か)|やめ|なくし|なくす"
    r"|なし|ずに|ません(?!か|でしょうか)|あげ|さげ|ふや|へら"
    r"|[一-鿿々ァ-ヺー]{1,10}(?=から|より)|\b(?:from|than) (?:the )?\w+"
    r"|\b(?:when|where|who|why|not|no|never|stop|more|less|before|after|off|open|start|end|\w+day)\b|n[’']t\b"
)
_SAYING_NOTHING = JAPANESE_FILLER | ENGLISH_FILLER


def fold(items: Iterable[T], key: Callable[[T], tuple[str, Hashable]]) -> list[list[T]]:
    """Groups the items that repeat an earlier one, in their order. `key` gives the words, and what must be equal."""
    groups: list[list[T]] = []
    by_gist: defaultdict[Hashable, list[tuple[str, list[T]]]] = defaultdict(list)
    for item in items:
        text, sort = key(item)
        normal = _MENTION.sub(" ", unicodedata.normalize("NFKC", text[:_REACH]).lower())
        words = frozenset(_WORD.findall(normal)) - _SAYING_NOTHING
        alike = by_gist[words, sort, *_DECISIVE.findall(normal)] if words else []
        least = 0.4 if len(words) > 1 else 0.55
        group = next((group for other, group in alike[-_MAX_COMPARED:] if _overlap(normal, other) >= least), None)
        if group is None:
            groups.append(group := [])
            alike.append((normal, group))
        group.append(item)
    return groups


def _overlap(one: str, other: str) -> float:
    first, second = (set(pairwise(text)) for text in (one, other))
    return 2 * len(first & second) / (len(first) + len(second) or 1)
