"""From messages to labelled sentences: the one path that files and live chat share."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from yoriai.bot.messages import Message
from yoriai.classifier.labels import Label
from yoriai.classifier.model import Model, Passage, Reading
from yoriai.classifier.posts import Link
from yoriai.classifier.progress import Progress, no_progress
from yoriai.classifier.sentences import Span, prose, split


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


def tag_messages(messages: Sequence[Message], model: Model, progress: Progress = no_progress) -> list[TaggedMessage]:
    spans = [split(message.text) if message.spans is None else message.spans for message in messages]
    passages = [
        Passage(tuple(prose(message.text[span.start : span.end]) for span in its_spans))
        for message, its_spans in zip(messages, spans, strict=True)
    ]
    return [_tagged(*parts) for parts in zip(messages, spans, model.read(passages, progress), strict=True)]


def _tagged(message: Message, spans: Sequence[Span], readings: Sequence[Reading]) -> TaggedMessage:
    sentences = tuple(
        TaggedSentence(
            span,
            message.text[span.start : span.end],
            reading.labels,
            reading.confident,
            tuple(min(max(round(score, 4), 0.0001), 0.9999) for score in reading.scores.tolist()),
        )
        for span, reading in zip(spans, readings, strict=True)
    )
    vectors = [reading.vector for reading in readings if reading.vector is not None]
    return TaggedMessage(message, sentences, np.array(vectors, dtype=np.float16) if vectors else None)
