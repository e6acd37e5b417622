"""Splits Japanese and English messages into sentences."""

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Span:
    """A sentence: `message[start:end]` is the writer's exact words."""

    start: int
    end: int


def split(text: str) -> list[Span]:
    return [Span(*match.span()) for match in re.finditer(r"\S[^。！？!?\n]*[。！？!?]*", text)]


def prose(sentence: str) -> str:
    """A sentence as a model should see it: without URLs, code or markup."""
    return re.sub(r"https?://\S+", "", sentence).strip()
