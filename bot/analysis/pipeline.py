"""From messages to tagged and linked ones: the one path that files, live chat and training share."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from yoriai.bot.domain.discussion import is_poll
from yoriai.bot.domain.messages import Message
from yoriai.bot.domain.tagged import TaggedMessage, TaggedSentence
from yoriai.classifier.items.links.linker import find_leads
from yoriai.classifier.items.parameters import shipped
from yoriai.classifier.progress import Progress, no_progress
from yoriai.classifier.reading import Model, Passage, Reading
from yoriai.classifier.text.sentences import Span, prose, split


def tag_messages(messages: Sequence[Message], model: Model, progress: Progress = no_progress) -> list[TaggedMessage]:
    spans = [split(message.text) if message.spans is None else message.spans for message in messages]
    passages = [
        Passage(tuple(prose(message.text[span.start : span.end]) for span in its_spans))
        for message, its_spans in zip(messages, spans, strict=True)
    ]
    readings = model.read(passages, progress)
    texts = [text for passage in passages for text in passage.sentences]
    signals = shipped().heads.read(texts, [reading.vector for its in readings for reading in its])
    by_message = np.split(signals, np.cumsum([len(its) for its in spans], dtype=int))
    return [_tagged(*parts) for parts in zip(messages, spans, readings, by_message, strict=False)]


def link_messages(
    messages: Sequence[TaggedMessage],
    progress: Progress = no_progress,
    *,
    only: Collection[str] | None = None,
) -> list[TaggedMessage]:
    """One channel's messages, given oldest first, with their leads set: all, or those whose ids are in `only`.

    A message's leads depend only on the `WINDOW` messages before it in the channel, the `WINDOW` before it in its
    thread, its thread's root and the message that it replies to.
    """
    ids = None if only is None else frozenset(only)
    wanted = [tagged for tagged in messages if ids is None or tagged.message.id in ids]
    parameters = shipped()
    leads = find_leads([each.remark() for each in messages], parameters.projection, parameters.linking, progress, ids)
    return [replace(tagged, leads=its) for tagged, its in zip(wanted, leads, strict=True)]


def analyse(
    channels: Sequence[Sequence[Message]], model: Model, progress: Progress = no_progress, *, linked: bool = True
) -> list[list[TaggedMessage]]:
    """Whole channels at once, as a file brings them. Nobody responds to anyone in a poll."""
    everything = iter(tag_messages([message for messages in channels for message in messages], model, progress))
    tagged = ((list(islice(everything, len(messages))), linked and not is_poll(messages)) for messages in channels)
    return [link_messages(messages, progress) if has_links else messages for messages, has_links in tagged]


def _tagged(
    message: Message, spans: Sequence[Span], readings: Sequence[Reading], signals: NDArray[np.float16]
) -> TaggedMessage:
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
    return TaggedMessage(message, sentences, np.array(vectors, dtype=np.float16) if vectors else None, signals)
