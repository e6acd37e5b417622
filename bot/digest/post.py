"""A message in its place among the others, and its responses."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from yoriai.bot.digest.cues import CALL_FOR_IDEAS, Cue
from yoriai.bot.domain.messages import Message
from yoriai.bot.domain.tagged import TaggedSentence
from yoriai.classifier.labels import LABELS, Label, LinkKind

EXCHANGE_GAP = timedelta(minutes=15)
"""Whoever speaks again this soon, after someone else, is in the middle of an exchange."""


@dataclass(slots=True, eq=False)
class Post:
    index: int
    message: Message
    author: str
    time: datetime | None
    sentences: tuple[TaggedSentence, ...]
    """Without those that a spoiler hides altogether."""
    topics: tuple[str, ...]
    hidden: bool
    labels: frozenset[Label]
    words: str
    """Its sentences, a line each."""
    run: list["Post"] = field(default_factory=list)
    """Its author's unbroken run of posts, itself included."""
    earlier_turn: "Post | None" = None
    """Its author's last post before this run."""
    later_turn: "Post | None" = None
    """Its author's first post after this run."""
    conversation: str = ""
    """The id of the post that opened it."""
    targets: list["Response"] = field(default_factory=list)
    responses: list["Response"] = field(default_factory=list)
    _calls: bool | None = None

    @property
    def recency(self) -> float:
        return self.time.timestamp() if self.time else self.index

    def same_author(self, other: "Post") -> bool:
        return bool(self.author) and self.author == other.author

    def says(self, cue: Cue) -> bool:
        return cue.found_in(self.words)

    def best(self, *labels: Label) -> TaggedSentence:
        """The sentence that most clearly has the first of `labels` that any has, or else the longest."""
        if len(self.sentences) == 1:
            return self.sentences[0]
        for label in labels:
            if label in self.labels:
                column = LABELS.index(label)
                having = (sentence for sentence in self.sentences if label in sentence.labels)
                # 「どうでしょう？」 scores highest, but a longer sentence says what is meant.
                return max(having, key=lambda sentence: sentence.scores[column] + min(len(sentence.text), 30) / 60)
        return max(self.sentences, key=lambda sentence: len(sentence.text))

    @property
    def calls_for_ideas(self) -> bool:
        """Whether it opens the floor, as a facilitator does, without a proposal of its own."""
        if self._calls is None:
            self._calls = Label.SUGGESTION not in self.labels and self.says(CALL_FOR_IDEAS)
        return self._calls

    @property
    def to_others(self) -> list["Response"]:
        """What its run responds to, leaving out its author's own posts."""
        return [link for each in self.run for link in each.targets if not link.target.same_author(self)]

    @property
    def later_responses(self) -> list["Response"]:
        """The responses to its run that were posted after it."""
        return [each for post in self.run for each in post.responses if each.source.index > self.index]

    @property
    def is_reply(self) -> bool:
        return any(not link.target.calls_for_ideas for link in self.to_others)

    @property
    def is_mid_conversation(self) -> bool:
        return self.is_reply or (
            self.earlier_turn is not None and self.earlier_turn.is_within(EXCHANGE_GAP, self.run[0])
        )

    def is_within(self, gap: timedelta, later: "Post") -> bool:
        return self.time is not None and later.time is not None and later.time - self.time <= gap

    @property
    def quotable(self) -> bool:
        return bool(self.sentences) and not self.hidden


class Response(NamedTuple):
    source: Post
    target: Post
    kind: LinkKind
    sure: bool

    @property
    def is_next(self) -> bool:
        """Whether nothing was posted between the two runs."""
        return self.source.run[0].index <= self.target.run[-1].index + 1

    @property
    def aimed(self) -> bool:
        """Whether its target is beyond doubt. In a thread, every reply points at the root whatever it responds to."""
        message = self.source.message
        return self.sure or message.place.thread != message.reply_to == self.target.message.id
