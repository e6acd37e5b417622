"""Judges which questions and proposals deserve the first page.

A chat is full of musings and tips that only make sense in the middle of their conversation. Each sign that a
sentence is addressed to everyone, and can be read by itself, earns it a point.
"""

from datetime import datetime

from yoriai.bot.digest import cues
from yoriai.bot.digest.channel import Post
from yoriai.bot.digest.likeness import content_words
from yoriai.bot.digest.period import DAY, JUST_NOW, Period
from yoriai.classifier.labels import Label, LinkKind

CLEAR = 5
"""Out of 6."""
PASSABLE = 3


def question_merit(post: Post, words: str) -> int:
    return (
        _common_merit(post, words, Label.QUESTION) + bool(cues.ASKING.search(words)) + (not cues.MUSING.search(words))
    )


def proposal_merit(post: Post, words: str) -> int:
    proposing = bool(cues.PROPOSING.search(words))
    return _common_merit(post, words, Label.SUGGESTION) + proposing + (not cues.ADVICE.search(words))


def deserves_front(merit: int, time: datetime | None, period: Period) -> bool:
    """The newer it is, the less it must prove: its writer may be looking for it."""
    return merit >= CLEAR or period.within(time, DAY if merit >= PASSABLE else JUST_NOW)


def is_advice(post: Post, words: str, backed: bool) -> bool:
    """Whether it tells someone how to solve their own problem. Ideas that were asked for are proposals."""
    links = [
        link
        for each in post.run
        for link in each.targets
        if not link.target.same_author(post) and not link.target.says(cues.CALL_FOR_IDEAS)
    ]
    answers = [link for link in links if link.kind is LinkKind.ANSWERS]
    if cues.PROPOSING.search(words) and not cues.ADVICE.search(words):
        return not backed and any(link.aimed for link in answers)
    tip = cues.ADVICE.search(words) and any(Label.SUGGESTION not in link.target.labels for link in links)
    return bool(answers or (tip and not backed))


def _common_merit(post: Post, words: str, label: Label) -> int:
    opens = all(
        link.target.same_author(post) or link.target.calls_for_ideas for each in post.run for link in each.targets
    )
    return (
        opens
        + (label in post.best(label).confident)
        + (not cues.LEANS_ON_CONTEXT.search(words))
        + min(len(content_words(words)) - 1, 1)
    )
