"""The whole discussion, as the report lists it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo

from yoriai.adapters.report.text import web_address
from yoriai.bot.domain.discussion import Discussion
from yoriai.bot.domain.emojis import THUMBS_DOWN, THUMBS_UP
from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.quotes import one_line, visible, without_spoilers
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.text.sentences import Span


@dataclass(frozen=True, slots=True)
class Row:
    anchor: str
    name: str
    time: datetime | None
    url: str | None
    parent: "tuple[str, str] | None"
    """The anchor and the author of the message that it replies to."""
    pieces: list[tuple[str, tuple[Label, ...]]]
    """Its whole text: labelled sentences, and whatever lies between them."""
    labels: list[Label]
    thumbs: list[tuple[str, int]]
    """Each 👍 or 👎 with its count, so that a reader can check a tally."""


def anchors_of(discussions: Sequence[Discussion]) -> dict[MessageRef, str]:
    refs = (tagged.message.ref for discussion in discussions for tagged in discussion.messages)
    return {ref: f"m{number}" for number, ref in enumerate(refs, start=1)}


def rows(messages: Sequence[TaggedMessage], anchors: dict[MessageRef, str], zone: tzinfo) -> Iterator[Row]:
    earlier: dict[str | None, tuple[str, str]] = {}
    for tagged in messages:
        message = tagged.message
        anchor, name = anchors[message.ref], one_line(message.author_name)
        pieces = list(_pieces(tagged))
        labels = [label for label in LABELS if any(label in its_labels for _, its_labels in pieces)]
        time = message.time and message.time.astimezone(zone)
        thumbs = [
            (each.emoji, len(each.members) + each.unnamed)
            for each in message.reactions
            if each.emoji in (THUMBS_UP, THUMBS_DOWN)
        ]
        yield Row(anchor, name, time, web_address(message.url), earlier.get(message.reply_to), pieces, labels, thumbs)
        earlier[message.id] = anchor, name


def _pieces(tagged: TaggedMessage) -> Iterator[tuple[str, tuple[Label, ...]]]:
    text, position = tagged.message.text, 0
    spans: list[tuple[Span, tuple[Label, ...]]] = []
    for sentence in tagged.sentences:
        if sentence.labels:
            spans += [(Span(position, sentence.span.start), ()), (sentence.span, sentence.labels)]
            position = sentence.span.end
    for span, labels in (*spans, (Span(position, len(text)), ())):
        if span.start < span.end:
            yield visible(without_spoilers(text, span)), labels
