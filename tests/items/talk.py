"""Invented discussions, with label scores given in place of a model's."""

from datetime import UTC, datetime, timedelta

from yoriai.bot.analysis.pipeline import link_messages
from yoriai.bot.domain.messages import Message, Origin, Place, Workspace
from yoriai.bot.domain.tagged import TaggedMessage, TaggedSentence
from yoriai.classifier.items.links.linker import links_of as likeliest
from yoriai.classifier.items.parameters import shipped
from yoriai.classifier.labels import LABELS
from yoriai.classifier.text.sentences import Span, prose

START = datetime(2026, 4, 1, 9, tzinfo=UTC)


def post(
    id, author, text, labels="", *, minute=None, origin=Origin.SLACK, thread=None, judged=None, vectors=None, **more
):
    """`labels` names the likely ones; `judged` gives a moderator's 0 or 1 by label."""
    scores = tuple((judged or {}).get(label, 0.92 if label in labels.split() else 0.02) for label in LABELS)
    found = tuple(label for label, score in zip(LABELS, scores, strict=True) if score >= 0.5)
    time = None if minute is None else START + timedelta(minutes=minute)
    message = Message(Place(Workspace(origin, "w"), "c", thread), str(id), author, author, text, time, **more)
    sentences = (TaggedSentence(Span(0, len(text)), text, found, found, scores),) if text else ()
    signals = shipped().heads.read([prose(text)] * len(sentences), [None] * len(sentences))
    return TaggedMessage(message, sentences, vectors, signals)


def links_of(*messages):
    """Each message's links by its id, as (target, kind, sure)."""
    return {
        each.message.id: [(x.to, x.kind, x.sure) for x in likeliest(each.leads)] for each in link_messages(messages)
    }


def targets_of(*messages):
    return {id: [(to, kind) for to, kind, _ in links] for id, links in links_of(*messages).items()}
