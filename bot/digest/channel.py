"""One discussion, indexed so that the digest's rules can ask who responded to what."""

import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from yoriai.bot.digest.cues import CALL_FOR_IDEAS
from yoriai.bot.digest.model import Quote
from yoriai.bot.digest.period import DAY, KNOWN_HISTORY, Period
from yoriai.bot.discussion import Discussion, Mark
from yoriai.bot.emojis import THUMBS_DOWN, THUMBS_UP
from yoriai.bot.messages import Message
from yoriai.bot.quotes import SPOILER_MASK, one_line, quote, without_spoilers
from yoriai.bot.tagging import TaggedMessage, TaggedSentence
from yoriai.classifier.labels import LABELS, Label, LinkKind
from yoriai.classifier.links import conversations

RUN_GAP = timedelta(minutes=5)
MAX_RUN = 8
_CUE_REACH = 600


@dataclass(slots=True, eq=False)
class Post:
    """A message in its place among the others."""

    index: int
    message: Message
    sentences: tuple[TaggedSentence, ...]
    """Without those that a spoiler hides altogether."""
    topics: tuple[str, ...]
    hidden: bool
    labels: frozenset[Label]
    run: list["Post"] = field(default_factory=list)
    """Its author's unbroken run of posts, itself included."""
    conversation: str = ""
    """The id of the post that opened it."""
    targets: list["Response"] = field(default_factory=list)
    responses: list["Response"] = field(default_factory=list)

    @property
    def author(self) -> str:
        return self.message.author

    @property
    def time(self) -> datetime | None:
        return self.message.time

    @property
    def recency(self) -> float:
        return self.time.timestamp() if self.time else self.index

    def same_author(self, other: "Post") -> bool:
        return bool(self.author) and self.author == other.author

    def says(self, cue: re.Pattern[str]) -> bool:
        return any(cue.search(sentence.text[:_CUE_REACH]) for sentence in self.sentences)

    def best(self, *labels: Label) -> TaggedSentence:
        """The sentence that most clearly has the first of `labels` that any has, or else the longest."""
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
        return Label.SUGGESTION not in self.labels and self.says(CALL_FOR_IDEAS)

    @property
    def quotable(self) -> bool:
        return bool(self.sentences) and not self.hidden


@dataclass(frozen=True, slots=True)
class Response:
    source: Post
    target: Post
    kind: LinkKind
    sure: bool

    @property
    def aimed(self) -> bool:
        """Whether its target is beyond doubt. In a thread, every reply points at the root whatever it responds to."""
        message = self.source.message
        return self.sure or message.place.thread != message.reply_to == self.target.message.id


def is_poll(messages: list[Message]) -> bool:
    """Whether these are statements put to the vote, as in Polis: nobody replies, and most have a tally."""
    tallied = sum(
        any(reaction.unnamed and reaction.emoji in (THUMBS_UP, THUMBS_DOWN) for reaction in message.reactions)
        for message in messages
    )
    against = any(
        reaction.unnamed and reaction.emoji == THUMBS_DOWN for message in messages for reaction in message.reactions
    )
    return against and tallied * 2 > len(messages) and not any(message.reply_to for message in messages)


class Channel:
    def __init__(self, discussion: Discussion, period: Period) -> None:
        self.discussion = discussion
        self.period = period
        tagged = [each for each in discussion.messages if not period.is_future(each.message.time)]
        self.is_poll = is_poll([each.message for each in tagged])
        self.posts = [self._post(index, each) for index, each in enumerate(tagged)]
        self.current = [post for post in self.posts if period.holds(post.time) and not post.hidden]
        self.newcomers = self._newcomers()
        """Members first seen today, who add nothing to counts."""
        self._unread_until = max(
            (gap.until for gap in discussion.unread if not period.is_future(gap.since)), default=None
        )
        self._first_posts = {post.author: post for post in reversed(self.posts)}
        self._find_runs()
        self._connect(tagged)
        openers = conversations((post.message.id, _ties(post)) for post in self.posts)
        for post in self.posts:
            post.conversation = openers[post.message.id]

    def marked(self, post: Post, mark: Mark) -> datetime | None:
        return self.discussion.marks.get(post.message.id, {}).get(mark)

    def counts(self, member: str) -> bool:
        return bool(member) and member not in self.newcomers

    def unread_after(self, post: Post) -> bool:
        return self._unread_until is not None and post.time is not None and self._unread_until >= post.time

    def is_first_post(self, post: Post) -> bool:
        start, seen = self.discussion.history_from, self.discussion.first_seen.get(post.author)
        first = self._first_posts[post.author]
        if start is None or seen is None or first.time is None or first.run is not post.run:
            return False
        return first.time - start >= KNOWN_HISTORY and seen >= first.time

    def quote(self, post: Post, sentence: TaggedSentence) -> Quote:
        message = post.message
        return Quote(
            message.ref,
            message.author,
            one_line(message.author_name),
            quote(message.text, sentence.span),
            one_line(without_spoilers(message.text, sentence.span)),
            message.time,
            message.url,
            self.discussion.name,
        )

    def _post(self, index: int, tagged: TaggedMessage) -> Post:
        message, sentences = tagged.message, tagged.sentences
        if "||" in message.text:
            sentences = tuple(each for each in sentences if without_spoilers(message.text, each.span) != SPOILER_MASK)
        hidden = Mark.HIDDEN in self.discussion.marks.get(message.id, ())
        labels = frozenset(label for sentence in sentences for label in sentence.labels)
        return Post(index, message, sentences, tagged.topics, hidden, labels)

    def _newcomers(self) -> frozenset[str]:
        start = self.discussion.history_from
        if self.is_poll or start is None or self.period.now is None or self.period.now - start < KNOWN_HISTORY:
            return frozenset()
        return frozenset(member for member, seen in self.discussion.first_seen.items() if self.period.within(seen, DAY))

    def _find_runs(self) -> None:
        latest: dict[str | None, Post] = {}
        for post in self.posts:
            previous = latest.get(post.message.place.thread)
            if previous and not self.is_poll and _continues(post, previous):
                post.run = previous.run
            post.run.append(post)
            latest[post.message.place.thread] = post

    def _connect(self, tagged: list[TaggedMessage]) -> None:
        """Takes the inferred links, and adds each platform reply that they miss as a response of no known kind."""
        if self.is_poll:
            return
        earlier: dict[str, Post] = {}
        for post, each in zip(self.posts, tagged, strict=True):
            post.targets = [
                Response(post, earlier[link.to], link.kind, link.sure) for link in each.links if link.to in earlier
            ]
            parent = earlier.get(post.message.reply_to or "")
            in_thread = post.message.reply_to == post.message.place.thread
            if parent and not (post.targets and in_thread) and all(link.target is not parent for link in post.targets):
                post.targets.append(Response(post, parent, LinkKind.OTHER, sure=not in_thread))
            for response in post.targets:
                response.target.responses.append(response)
            earlier[post.message.id] = post


def _continues(post: Post, previous: Post) -> bool:
    if not post.same_author(previous) or len(previous.run) >= MAX_RUN:
        return False
    if post.message.reply_to not in (None, previous.message.reply_to, previous.message.id):
        return False
    return post.time is None or previous.time is None or post.time - previous.time <= RUN_GAP


def _ties(post: Post) -> list[str]:
    """The posts that it follows on from. Each idea that answers a call for ideas starts an exchange of its own."""
    if post.run[0] is not post:
        return [post.run[0].message.id]
    return [link.target.message.id for link in post.targets if not link.target.calls_for_ideas]
