"""Judges which questions and proposals deserve the first page.

A chat is full of musings and tips that only make sense in the middle of their conversation. Each sign that a
sentence is not addressed to everyone, or cannot be read by itself, counts as a doubt.
"""

from yoriai.bot.digest import cues
from yoriai.bot.digest.channel import Channel
from yoriai.bot.digest.likeness import content_words
from yoriai.bot.digest.period import JUST_NOW
from yoriai.bot.digest.post import EXCHANGE_GAP, Post
from yoriai.classifier.labels import Label, LinkKind

QUIET = 50
"""In a period with no more messages than this, little competes for the page."""
_MAX_TAKEN_UP = 2
_RECOMMENDATION = 5
_SPELLED_OUT = 4
"""A question that names this many things can be read by itself, wherever it was asked."""


def question_doubts(post: Post, words: str) -> int:
    asks_the_asker = any(
        Label.QUESTION in link.target.labels and not link.target.calls_for_ideas for link in post.to_others
    )
    subject = content_words(words)
    checks = asks_the_asker or cues.CHECKING.found_in(words)
    spelled_out = sum(len(word) > 1 for word in subject) >= _SPELLED_OUT
    doubts = _common_doubts(post, words, subject, Label.QUESTION)
    return doubts + checks + _talked_over(post) + (not asks_outright(words)) - spelled_out


def _talked_over(question: Post) -> bool:
    """Whether it led to an exchange, in which an answer may have gone unrecognised."""
    turn = question.later_turn
    if turn is not None and question.run[-1].is_within(EXCHANGE_GAP, turn) and turn.is_reply:
        return True
    replies = (each.source for each in question.later_responses)
    return any(not reply.same_author(question) and not reply.says(cues.ME_TOO) for reply in replies)


def asks_outright(words: str) -> bool:
    return cues.ASKING.found_in(words) and not cues.MUSING.found_in(words)


def proposal_doubts(post: Post, words: str) -> int:
    doubts = _common_doubts(post, words, content_words(words), Label.SUGGESTION)
    doubts += post.is_mid_conversation and (cues.FAVOUR.found_in(words) or cues.MUSING.found_in(words))
    tip = cues.ADVICE.found_in(words)
    if cues.PROPOSING.found_in(words):
        return doubts + tip
    if cues.HINTING.found_in(words):
        return doubts + tip + 1
    # A 👍 on a tip or a shared link says thank you, so no number of them makes it a proposal.
    return doubts + (_RECOMMENDATION if tip or "://" in post.message.text else 2)


def deserves_front(doubts: int, latest: Post, channel: Channel, taken_up_by: int) -> bool:
    """It must prove less if others took it up, or if it was just posted and its writer may be looking for it."""
    fresh = channel.period.within(latest.time, JUST_NOW)
    leeway = fresh + (len(channel.current) <= QUIET) + min(taken_up_by, _MAX_TAKEN_UP)
    return doubts <= 1 + leeway or (fresh and not latest.is_mid_conversation)


def is_advice(post: Post, words: str, backed: bool) -> bool:
    """Whether it tells someone how to solve their own problem. Ideas that were asked for are proposals."""
    links = [link for link in post.to_others if not link.target.says(cues.CALL_FOR_IDEAS)]
    if not links:
        return False
    answers = [link for link in links if link.kind is LinkKind.ANSWERS]
    tip = cues.ADVICE.found_in(words)
    if not tip and not cues.FAVOUR.found_in(words) and cues.PROPOSING.found_in(words):
        return not backed and any(link.aimed for link in answers)
    return bool(answers) or (tip and not backed and any(Label.SUGGESTION not in link.target.labels for link in links))


def _common_doubts(post: Post, words: str, subject: frozenset[str], label: Label) -> int:
    return (
        post.is_mid_conversation
        + (label not in post.best(label).confident)
        + cues.leans_on_context(words)
        + max(2 - len(subject), 0)
    )
