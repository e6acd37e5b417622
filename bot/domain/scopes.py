"""The words that widen or narrow a summary: all, new and me."""

import re
import unicodedata
from enum import StrEnum


class Scope(StrEnum):
    ALL = "all"
    NEW = "new"
    ME = "me"


_WORDS = {
    Scope.ALL: re.compile(r"\b(?:all|everything)\b|(?:全部|ぜんぶ|すべて|全て|全体|全チャンネル)の?"),
    Scope.NEW: re.compile(r"\b(?:new|unread)\b|(?:新着|未読|続き|前回から|前回以降)の?"),
    Scope.ME: re.compile(r"\b(?:me|mine)\b|(?:自分|私|わたし)(?:あて|宛て?)?の?"),
}


def read_scopes(text: str) -> tuple[set[Scope], str]:
    """Those that are named, and the rest of the text."""
    rest, found = unicodedata.normalize("NFKC", text).lower(), set()
    for scope, pattern in _WORDS.items():
        rest, count = pattern.subn(" ", rest)
        found |= {scope} if count else set()
    return found, rest.strip(" 、,")
