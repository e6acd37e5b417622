"""The whole discussion, as the report lists it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo

from emoji import emojize, purely_emoji

from yoriai.adapters.report.text import web_address
from yoriai.bot.domain.discussion import Discussion
from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.quotes import one_line, visible, without_spoilers
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.text.sentences import CODED_EMOJI, Span

_CODE_OR_EMOJIS = re.compile(rf"```(?s:.*?)```|`[^`\n]++`|(?P<emojis>{CODED_EMOJI.pattern})")


@dataclass(frozen=True, slots=True)
class TranscriptRow:
    anchor: str
    name: str
    time: datetime | None
    url: str | None
    parent: "tuple[str, str] | None"
    """The anchor and the author of the message that it replies to."""
    pieces: list[tuple[str, tuple[Label, ...]]]
    """Its whole text: labelled sentences, and whatever lies between them."""
    labels: list[Label]
    reactions: list[tuple[str, int]]
    """Each emoji with its count, so that a reader can check a tally."""


def anchors_of(discussions: Sequence[Discussion]) -> dict[MessageRef, str]:
    refs = (tagged.message.ref for discussion in discussions for tagged in discussion.messages)
    return {ref: f"m{number}" for number, ref in enumerate(refs, start=1)}


def rows(messages: Sequence[TaggedMessage], anchors: dict[MessageRef, str], zone: tzinfo) -> Iterator[TranscriptRow]:
    earlier: dict[str | None, tuple[str, str]] = {}
    for tagged in messages:
        message = tagged.message
        anchor, name = anchors[message.ref], one_line(message.author_name)
        pieces = list(_pieces(tagged))
        labels = [label for label in LABELS if any(label in its_labels for _, its_labels in pieces)]
        time = message.time and message.time.astimezone(zone)
        reactions = [(_emoji_named(each.emoji), len(each.members) + each.unnamed) for each in message.reactions]
        parent = earlier.get(message.reply_to)
        yield TranscriptRow(anchor, name, time, web_address(message.url), parent, pieces, labels, reactions)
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
            yield _CODE_OR_EMOJIS.sub(_drawn, visible(without_spoilers(text, span))), labels


def _drawn(found: re.Match[str]) -> str:
    if not found["emojis"]:
        return found[0]
    return "".join(_emoji_named(name) for name in found[0][1:-1].split("::") if not name.startswith("skin-tone-"))


def _emoji_named(name: str) -> str:
    """A workspace's own emoji has no picture in an export, and stays as its code."""
    drawn = emojize(f":{name[:1]}{name[1:].replace('-', '_')}:", language="alias")
    return next(filter(purely_emoji, (name, drawn)), f":{one_line(name)}:")
