"""Turns corrections into posts that say all that the store knows of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter

from yoriai.bot.store.corrections import Correction, by_sentence, outcome
from yoriai.classifier.corpus.records import Judgement, Link, Post, Sentence
from yoriai.classifier.labels import LABELS


@dataclass(frozen=True, slots=True)
class _Context:
    time: datetime | None = None
    mentions: tuple[str, ...] = ()
    links: tuple[Link, ...] | None = None


_CONTEXT = TypeAdapter(_Context)


def context_of(post: Post) -> str | None:
    """The fields of a post that a correction has no use for, as `Correction.context` keeps them."""
    context = _Context(post.time, post.mentions, post.links)
    return None if context == _Context() else _CONTEXT.dump_json(context).decode()


def as_posts(corrections: Sequence[Correction]) -> list[Post]:
    by_message = defaultdict(list)
    for (channel, message, _), history in by_sentence(corrections).items():
        by_message[channel, message].append(history)
    return [_post(histories) for histories in by_message.values()]


def _post(histories: Sequence[Sequence[Correction]]) -> Post:
    first = histories[0][0]
    place, context = first.ref.place, _CONTEXT.validate_json(first.context or "{}")
    return Post(
        theme=place.channel,
        id=first.ref.id,
        sentences=tuple(map(_sentence, histories)),
        author=first.author,
        reply_to=place.thread,
        time=context.time,
        mentions=context.mentions,
        origin=first.origin,
        links=context.links,
        workspace=str(place.workspace),
    )


def _sentence(history: Sequence[Correction]) -> Sentence:
    latest = outcome(history)
    judgements = tuple(Judgement(each.labels, each.judged, each.moderator, each.at, each.emoji) for each in history)
    return Sentence(
        latest.text,
        latest.labels,
        judged=None if latest.judged == LABELS else latest.judged,
        corrections=() if judgements == (Judgement(latest.labels, latest.judged),) else judgements,
    )
