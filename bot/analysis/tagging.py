"""From messages to labelled sentences: the one path that files and live chat share."""

from collections.abc import Sequence

import numpy as np

from yoriai.bot.domain.messages import Message
from yoriai.bot.domain.tagged import TaggedMessage, TaggedSentence
from yoriai.classifier.progress import Progress, no_progress
from yoriai.classifier.reading import Model, Passage, Reading
from yoriai.classifier.text.sentences import Span, prose, split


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
