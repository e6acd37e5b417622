"""Takes an export's messages the way that live ones go."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from yoriai.adapters.exports.channels import ExportedChannel
from yoriai.bot.analysis.pipeline import analyse
from yoriai.bot.digest import lookback
from yoriai.bot.domain.discussion import Discussion
from yoriai.bot.domain.messages import Message, Origin
from yoriai.bot.domain.periods import Period
from yoriai.bot.wording import Language
from yoriai.classifier.models import load_model
from yoriai.classifier.progress import Progress
from yoriai.classifier.text.language import language_of
from yoriai.classifier.text.sentences import prose

_LANGUAGE_SAMPLE = 500


def discussions_of(
    exported: Sequence[ExportedChannel],
    since: datetime | None,
    until: datetime | None,
    model: str,
    progress: Progress,
) -> list[Discussion]:
    """Tags only the messages that a digest of the period needs."""
    every = [message for channel in exported for message in channel.messages]
    last = max((message.time for message in every if message.time), default=None)
    needed = Period(since and lookback(since, until or last or since), until)
    analysed = analyse([_needed(each.messages, needed) for each in exported], load_model(model, progress), progress)
    first_seen = _first_seen(every)
    return [
        Discussion(
            _name(channel),
            messages,
            history_from=next((message.time for message in channel.messages if message.time), None),
            first_seen=first_seen,
        )
        for channel, messages in zip(exported, analysed, strict=True)
    ]


def main_language(exported: Sequence[ExportedChannel]) -> Language:
    texts = [message.text for channel in exported for message in channel.messages]
    sample = (prose(text[:300]) for text in texts[:: len(texts) // _LANGUAGE_SAMPLE + 1])
    found = Counter(language_of(text) for text in sample if any(map(str.isalpha, text)))
    return Language.JA if found["ja"] >= max(found["en"], 1) else Language.EN


def _name(channel: ExportedChannel) -> str:
    chat = channel.messages[0].place.workspace.platform in (Origin.DISCORD, Origin.SLACK)
    return f"#{channel.name}" if chat else channel.name


def _needed(messages: Sequence[Message], period: Period) -> list[Message]:
    """With the older roots of the period's threads, which say what those are about."""
    threads = {message.place.thread for message in messages if period.covers(message.time)}
    return [message for message in messages if period.covers(message.time) or message.id in threads]


def _first_seen(messages: Sequence[Message]) -> dict[str, datetime]:
    """An export gives a reaction no time, so it takes that of its message."""
    seen: dict[str, datetime] = {}
    for message in messages:
        if message.time:
            for member in (message.author, *(member for each in message.reactions for member in each.members)):
                seen[member] = min(message.time, seen.get(member, message.time))
    return seen
