"""The records of the corpus format."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from yoriai.classifier.labels import LABELS, Label, LinkKind


class Origin(StrEnum):
    DISCORD = "discord"
    SLACK = "slack"
    DISCOURSE = "discourse"
    TYPED = "typed"
    FILE = "file"

    @property
    def forbids_training(self) -> bool:
        """Whether its terms allow training on members' text only with its permission."""
        return self is Origin.DISCORD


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


@dataclass(frozen=True, slots=True)
class Post:
    theme: str
    id: str
    sentences: tuple[Sentence, ...]
    author: str = ""
    reply_to: str | None = None
    time: datetime | None = None
    mentions: tuple[str, ...] = ()
    origin: Origin | None = None
    judged: tuple[Label, ...] | None = None
    links: tuple[Link, ...] | None = None
    """None where links were not considered, as against none found."""
    workspace: str | None = None
    """Whose corpus it was exported from."""

    def judged_labels(self, sentence: Sentence) -> tuple[Label, ...]:
        """The labels that were considered for a sentence. The others are unknown, not absent."""
        if sentence.judged is not None:
            return sentence.judged
        return LABELS if self.judged is None else self.judged
