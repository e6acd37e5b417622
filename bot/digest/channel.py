"""One discussion, indexed so that the digest's rules can ask who responded to what."""

from datetime import datetime, timedelta

from yoriai.bot.digest.cues import ADVICE, PROPOSING
from yoriai.bot.digest.likeness import content_words
from yoriai.bot.digest.model import Quote
from yoriai.bot.digest.period import DAY, KNOWN_HISTORY, Period
from yoriai.bot.digest.post import Post, Response
from yoriai.bot.domain.discussion import Discussion, Mark
from yoriai.bot.domain.emojis import THUMBS_DOWN, THUMBS_UP
from yoriai.bot.domain.messages import Message
from yoriai.bot.domain.quotes import SPOILER_MASK, one_line, without_spoilers
from yoriai.bot.domain.tagged import TaggedMessage, TaggedSentence
from yoriai.classifier.labels import Label, LinkKind
from yoriai.classifier.links import conversations
from yoriai.classifier.text.sentences import Span

RUN_GAP = timedelta(minutes=5)
MAX_RUN = 8
_LONG_AFTER = timedelta(hours=1)


def is_poll(messages: list[Message]) -> bool:
    """Whether these are statements put to the vote, as in Polis: nobody replies, and most have a tally."""
    if any(message.reply_to for message in messages):
        return False
    tallies = [{each.emoji for each in message.reactions if each.unnamed} for message in messages if message.reactions]
    tallied = sum(THUMBS_UP in emojis or THUMBS_DOWN in emojis for emojis in tallies)
    return tallied * 2 > len(messages) and any(THUMBS_DOWN in emojis for emojis in tallies)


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
        self._find_turns()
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

    def quote(self, post: Post, first: TaggedSentence, last: TaggedSentence | None = None) -> Quote:
        message = post.message
        return Quote(
            message.ref,
            message.author,
            "" if self.is_poll else one_line(message.author_name),
            one_line(without_spoilers(message.text, Span(first.span.start, last.span.end) if last else first.span)),
            message.time,
            message.url,
            one_line(self.discussion.name),
        )

    def _post(self, index: int, tagged: TaggedMessage) -> Post:
        message, sentences = tagged.message, tagged.sentences
        if "||" in message.text:
            sentences = tuple(each for each in sentences if without_spoilers(message.text, each.span) != SPOILER_MASK)
        hidden = Mark.HIDDEN in self.discussion.marks.get(message.id, ())
        labels = frozenset([label for sentence in sentences for label in sentence.labels])
        words = "\n".join([sentence.text for sentence in sentences])
        return Post(index, message, message.author, message.time, sentences, tagged.topics, hidden, labels, words)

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

    def _find_turns(self) -> None:
        latest: dict[str, Post] = {}
        for post in self.posts if not self.is_poll else ():
            previous = latest.get(post.author) if post.author else None
            if previous and previous.run is post.run:
                post.earlier_turn = previous.earlier_turn
            elif previous:
                post.earlier_turn = previous
                for each in previous.run:
                    each.later_turn = post
            latest[post.author] = post

    def _connect(self, tagged: list[TaggedMessage]) -> None:
        """Takes the inferred links, and adds each platform reply that they miss as a response of no known kind."""
        if self.is_poll:
            return
        earlier: dict[str, Post] = {}
        for post, each in zip(self.posts, tagged, strict=True):
            found = [
                Response(post, earlier[link.to], link.kind, link.sure) for link in each.links if link.to in earlier
            ]
            post.targets = [response for response in found if not _far_fetched(response)]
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


def _far_fetched(response: Response) -> bool:
    """A guess that nothing bears out: hours later, with no reply, mention or word in common.

    The very next post needs none of those, unless it asks or proposes something of its own. A proposal is no
    answer, whatever words it shares.
    """
    post, target = response.source, response.target
    if response.sure or post.time is None or target.time is None or post.time - target.time <= _LONG_AFTER:
        return False
    if post.message.reply_to or target.author in post.message.mentions or target.calls_for_ideas:
        return False
    if response.kind is LinkKind.ANSWERS and post.says(PROPOSING) and not post.says(ADVICE):
        return True
    own_matter = Label.QUESTION in post.labels or (Label.SUGGESTION in post.labels and not post.says(ADVICE))
    if response.is_next and (not own_matter or response.kind in (LinkKind.SUPPORTS, LinkKind.OBJECTS)):
        return False
    return all(len(word) == 1 for word in content_words(post.words) & content_words(target.words))


def _ties(post: Post) -> list[str]:
    """The posts that it follows on from. Each idea that answers a call for ideas starts an exchange of its own."""
    if post.run[0] is not post:
        return [post.run[0].message.id]
    return [link.target.message.id for link in post.targets if not link.target.calls_for_ideas]
