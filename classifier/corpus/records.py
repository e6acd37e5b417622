"""The records of the corpus format."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import NonNegativeInt

from yoriai.classifier.labels import LABELS, ItemKind, Label, LinkKind


@dataclass(frozen=True, slots=True)
class Link:
    to: str
    kind: LinkKind
    sure: bool = False
    """Whether a digest may count it. A link that is only likely is quoted instead."""


@dataclass(frozen=True, slots=True)
class Judgement:
    """One correction of a sentence."""

    labels: tuple[Label, ...]
    judged: tuple[Label, ...] = LABELS
    by: str | None = None
    at: datetime | None = None
    emoji: str | None = None


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    labels: tuple[Label, ...] = ()
    judged: tuple[Label, ...] | None = None
    scores: Mapping[Label, float] | None = None
    corrections: tuple[Judgement, ...] = ()
    """How it came by its labels, oldest first."""
    confident: tuple[Label, ...] | None = None
    """The labels of which a model was sure enough for an emoji."""


@dataclass(frozen=True, slots=True)
class MarkedItem:
    """Something that a digest of the theme should tell. Other posts are given by their ids."""

    sentence: int
    """The index of the sentence that tells it best."""
    kind: ItemKind
    worth: Literal[0, 1, 2]
    """2 where a digest would be poor without it, 1 where it deserves a line, and 0 for a question that does not."""
    also: tuple[str, ...] = ()
    """The writer's other posts that it runs over."""
    status: Literal["answered", "engaged", "waiting"] | None = None
    answers: tuple[str, ...] = ()
    backers: tuple[str, ...] = ()
    objectors: tuple[str, ...] = ()
    outcome: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Post:
    theme: str
    id: str
    sentences: tuple[Sentence, ...]
    author: str = ""
    reply_to: str | None = None
    time: datetime | None = None
    mentions: tuple[str, ...] = ()
    origin: str | None = None
    """The name of the source, which only the application interprets."""
    judged: tuple[Label, ...] | None = None
    links: tuple[Link, ...] | None = None
    """None where links were not considered, as against none found."""
    workspace: str | None = None
    """Whose corpus it was exported from."""
    thread: str | None = None
    """The id of its thread's root."""
    reactions: Mapping[str, tuple[str, ...] | NonNegativeInt] | None = None
    """For each emoji, the people who added it, or their number."""
    items: tuple[MarkedItem, ...] | None = None
    """None where items were not considered."""

    def __post_init__(self) -> None:
        if any(not 0 <= item.sentence < len(self.sentences) for item in self.items or ()):
            raise ValueError("an item names a sentence that the post does not have")

    def judged_labels(self, sentence: Sentence) -> tuple[Label, ...]:
        """The labels that were considered for a sentence. The others are unknown, not absent."""
        if sentence.judged is not None:
            return sentence.judged
        return LABELS if self.judged is None else self.judged


def by_theme(posts: Iterable[Post]) -> list[list[Post]]:
    themes: dict[str, list[Post]] = {}
    for post in posts:
        themes.setdefault(post.theme, []).append(post)
    return list(themes.values())
