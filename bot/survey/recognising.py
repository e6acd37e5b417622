"""Tells separate answers from a conversation."""

from collections import Counter
from collections.abc import Sequence

from yoriai.bot.domain.messages import Message
from yoriai.bot.survey.contents import person_of

_NEARLY_ALL = 0.8  # Of the messages, so that nine people in ten may write once and the tenth twice.


def are_separate_answers(messages: Sequence[Message]) -> bool:
    """Whether nobody replies, and nearly everyone writes once."""
    if any(message.reply_to or message.place.thread for message in messages):
        return False
    written = Counter(map(person_of, messages))
    return sum(count == 1 for count in written.values()) >= _NEARLY_ALL * len(messages)
