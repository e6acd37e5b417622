"""What the discussion was about: the noun phrases that most people used."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from yoriai.bot.domain.discussion import Discussion
from yoriai.bot.domain.messages import Message
from yoriai.bot.domain.periods import Period
from yoriai.bot.domain.quotes import SPOILER_MASK, visible, without_spoilers
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.classifier.text.sentences import prose
from yoriai.classifier.text.topics import noun_phrases

MAX_TOPICS = 12
MIN_MESSAGES = 3
_USUAL_SAMPLE = 100
"""Fewer earlier messages than this say little of what is usual."""
_WORD = re.compile("[一-鿿]{2}|[ァ-ヺー]{2,7}|[a-z]{2,}")
_NAME_PARTS = re.compile(r"[\s_.\-/()（）@]+")


class Topic(NamedTuple):
    phrase: str
    messages: int
    url: str | None


def find_topics(discussions: Sequence[Discussion], period: Period) -> list[Topic]:
    every = [tagged for each in discussions for tagged in each.messages if not period.is_future(tagged.message.time)]
    using: defaultdict[str, list[Message]] = defaultdict(list)
    usual, spelling = Counter[str](), dict[str, str]()
    for tagged in every:
        for key, phrase in {_key(phrase): phrase for phrase in _phrases(tagged)}.items():
            if period.holds(tagged.message.time):
                using[key].append(tagged.message)
                spelling.setdefault(key, phrase)
            else:
                usual[key] += 1
    current = sum(period.holds(tagged.message.time) for tagged in every)
    scale = current / max(len(every) - current, _USUAL_SAMPLE)
    names = _names(every)
    weights = {
        key: _weight(key, posts, scale * usual[key]) for key, posts in using.items() if len(posts) >= MIN_MESSAGES
    }
    chosen: list[str] = []
    for key in sorted(weights, key=lambda key: (-weights[key], key)):
        if len(chosen) == MAX_TOPICS or not weights[key]:
            break
        if not _holds_name(key, names) and not any(key in other or other in key for other in chosen):
            chosen.append(key)
    chosen[:3] = sorted(chosen[:3], key=lambda key: -len(using[key]))
    return [Topic(spelling[key], len(using[key]), using[key][0].url) for key in chosen]


def _phrases(tagged: TaggedMessage) -> Sequence[str]:
    masked = (visible(without_spoilers(tagged.message.text, sentence.span)) for sentence in tagged.sentences)
    return noun_phrases([prose(words.replace(SPOILER_MASK, " , ")) for words in masked])


def _key(phrase: str) -> str:
    return phrase.lower().removesuffix("s")


def _weight(key: str, posts: list[Message], expected: float) -> float:
    """Counts people as well as messages, and favours a longer phrase: 公園の夜間施錠 says more than 公園.

    A word that the channel uses every week is `expected`, and says less about this one.
    """
    people = len({post.author or post.id for post in posts})
    size = 1 + 0.75 * (min(len(_WORD.findall(key)), 4) - 1)
    novelty = len(posts) / (len(posts) + 2 * expected)
    return sqrt(people * min(len(posts), 4 * people)) * size * novelty if people > 1 else 0


def _names(messages: Sequence[TaggedMessage]) -> set[str]:
    whole = {tagged.message.author_name.lower() for tagged in messages}
    return {part for name in whole for part in (name, *_NAME_PARTS.split(name)) if len(part) > 1}


def _holds_name(key: str, names: set[str]) -> bool:
    words = {word + ending for word in (key, *re.findall("[a-z0-9]+", key)) for ending in ("", "s")}
    japanese = (name for name in names if not name.isascii())
    return not words.isdisjoint(names) or any(name in key or name.startswith(key) for name in japanese)
