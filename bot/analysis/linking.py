"""From tagged messages to linked ones: the one path that files and live chat share."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.classifier.links import Remark, link_remarks
from yoriai.classifier.progress import Progress, no_progress


def link_messages(
    messages: Sequence[TaggedMessage], progress: Progress = no_progress, *, only: Collection[str] | None = None
) -> list[TaggedMessage]:
    """One channel's messages, given oldest first, with their links set: all, or those whose ids are in `only`.

    A message's links depend only on the `WINDOW` messages before it in the channel, the `WINDOW` before it in its
    thread, its thread's root and the message that it replies to.
    """
    ids = None if only is None else frozenset(only)
    wanted = [tagged for tagged in messages if ids is None or tagged.message.id in ids]
    links = link_remarks([_remark(tagged) for tagged in messages], progress, only=ids)
    return [replace(tagged, links=its_links) for tagged, its_links in zip(wanted, links, strict=True)]


def _remark(tagged: TaggedMessage) -> Remark:
    message = tagged.message
    return Remark(
        message.id,
        tuple(sentence.text for sentence in tagged.sentences),
        [sentence.scores for sentence in tagged.sentences],
        tagged.vectors,
        message.author,
        message.time,
        message.reply_to,
        message.place.thread,
        message.mentions,
        message.place.workspace.platform,
    )
