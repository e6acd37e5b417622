"""A message with what the models made of it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from yoriai.bot.domain.messages import Message
from yoriai.classifier.corpus.records import Link
from yoriai.classifier.labels import Label
from yoriai.classifier.text.sentences import Span


@dataclass(frozen=True, slots=True)
class TaggedSentence:
    span: Span
    text: str
    """The writer's exact words."""
    labels: tuple[Label, ...]
    confident: tuple[Label, ...]
    scores: tuple[float, ...]
    """In the order of `LABELS`. Exactly 0 or 1 only where a moderator has judged."""


@dataclass(frozen=True, slots=True, eq=False)
class TaggedMessage:
    message: Message
    sentences: tuple[TaggedSentence, ...]
    vectors: NDArray[np.float16] | None = None
    """A row for each sentence, from models that have them."""
    links: tuple[Link, ...] = ()
    topics: tuple[str, ...] = ()
