"""A message with what the models made of it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from yoriai.bot.domain.messages import Message, Origin
from yoriai.classifier.items.remarks import Lead, Remark, verdict
from yoriai.classifier.labels import Label
from yoriai.classifier.text.sentences import Span


@dataclass(frozen=True, slots=True)
class TaggedSentence:
    span: Span
    text: str
    """The writer's exact words."""
    labels: tuple[Label, ...]
    confident: tuple[Label, ...]
    scores: tuple[float, ...]
    """In the order of `LABELS`. Exactly 0 or 1 only where a moderator has judged."""


@dataclass(frozen=True, slots=True, eq=False)
class TaggedMessage:
    message: Message
    sentences: tuple[TaggedSentence, ...]
    vectors: NDArray[np.float16] | None = None
    """A row for each sentence, from models that have them."""
    signals: NDArray[np.float16] | None = None
    """A row for each sentence: what its words say of its place in a digest."""
    leads: tuple[Lead, ...] = ()

    def verdict(self, label: Label) -> int:
        return verdict([sentence.scores for sentence in self.sentences], label)

    def remark(self) -> Remark:
        """As the item models see it, in training and in use."""
        message, origin = self.message, self.message.place.workspace.platform
        stands_in_channel = message.place.thread == message.id and origin is Origin.SLACK
        reactors = 0
        if message.reactions:
            named = {member for reaction in message.reactions for member in reaction.members} - {message.author}
            reactors = len(named) + message.unnamed_reactors()
        return Remark(
            message.id,
            [sentence.text for sentence in self.sentences],
            [sentence.scores for sentence in self.sentences],
            self.signals,
            self.vectors,
            message.author,
            message.time,
            message.reply_to,
            None if stands_in_channel else message.place.thread,
            message.mentions,
            exact_replies=origin in (Origin.DISCORD, Origin.DISCOURSE),
            reactors=reactors,
            leads=self.leads,
        )
