"""What the discussion was about: the noun phrases that most people used."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import sqrt

from yoriai.bot.digest.channel import Channel
from yoriai.bot.digest.model import Topic
from yoriai.bot.digest.post import Post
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


def with_topics(tagged: TaggedMessage) -> TaggedMessage:
    text = tagged.message.text
    sentences = [
        prose(visible(without_spoilers(text, each.span)).replace(SPOILER_MASK, " , ")) for each in tagged.sentences
    ]
    return replace(tagged, topics=noun_phrases(sentences))


def find_topics(channels: Sequence[Channel]) -> tuple[Topic, ...]:
    using: defaultdict[str, list[Post]] = defaultdict(list)
    earlier = [post for channel in channels for post in channel.posts if not channel.period.holds(post.time)]
    usual = Counter(_key(phrase) for post in earlier for phrase in post.topics)
    scale = sum(len(channel.current) for channel in channels) / max(len(earlier), _USUAL_SAMPLE)
    for channel in channels:
        for post in channel.current:
            if post.author not in channel.newcomers:
                for key in {_key(phrase) for phrase in post.topics}:
                    using[key].append(post)
    names = _names(channels)
    weights = {
        key: _weight(key, posts, scale * usual[key]) for key, posts in using.items() if len(posts) >= MIN_MESSAGES
    }
    chosen: list[str] = []
    for key in sorted(weights, key=lambda key: (-weights[key], key)):
        if len(chosen) == MAX_TOPICS or not weights[key]:
            break
        if not _holds_name(key, names) and not any(key in other or other in key for other in chosen):
            chosen.append(key)
    return tuple(_topic(key, using[key]) for key in sorted(chosen[:3], key=lambda key: -len(using[key])) + chosen[3:])


def _key(phrase: str) -> str:
    return phrase.lower().removesuffix("s")


def _weight(key: str, posts: list[Post], expected: float) -> float:
    """Counts people as well as messages, and favours a longer phrase: 公園の夜間施錠 says more than 公園.

    A word that the channel uses every week is `expected`, and says less about this one.
    """
    people = len({post.author or post.index for post in posts})
    size = 1 + 0.75 * (min(len(_WORD.findall(key)), 4) - 1)
    novelty = len(posts) / (len(posts) + 2 * expected)
    return sqrt(people * min(len(posts), 4 * people)) * size * novelty if people > 1 else 0


def _names(channels: Sequence[Channel]) -> set[str]:
    whole = {post.message.author_name.lower() for channel in channels for post in channel.posts}
    return {part for name in whole for part in (name, *_NAME_PARTS.split(name)) if len(part) > 1}


def _holds_name(key: str, names: set[str]) -> bool:
    words = {word + ending for word in (key, *re.findall("[a-z0-9]+", key)) for ending in ("", "s")}
    japanese = (name for name in names if not name.isascii())
    return not words.isdisjoint(names) or any(name in key or name.startswith(key) for name in japanese)


def _topic(key: str, posts: list[Post]) -> Topic:
    phrase = next(phrase for phrase in posts[0].topics if _key(phrase) == key)
    return Topic(phrase, posts[0].message.url, tuple(post.message.ref for post in posts))
