"""One discussion as it stood at the digest's moment, with what the models make of it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import cached_property

from yoriai.bot.digest.contents import Quote, Reception
from yoriai.bot.domain.discussion import Discussion, Mark, Marks, decision_in
from yoriai.bot.domain.emojis import THUMBS_DOWN, THUMBS_UP
from yoriai.bot.domain.periods import Period
from yoriai.bot.domain.quotes import one_line
from yoriai.classifier.items.appraisal import Appraisal
from yoriai.classifier.items.parameters import shipped

CARRY_OVER = timedelta(days=14)
DAY = timedelta(days=1)
KNOWN_HISTORY = timedelta(days=30)
"""With less history than this, everyone looks new."""


def lookback(since: datetime, until: datetime) -> datetime:
    """How far back messages must be supplied: for what is carried over, and for the period before."""
    return since - max(CARRY_OVER, until - since)


class Timeline:
    """Posts are given by their position."""

    def __init__(self, discussion: Discussion, period: Period) -> None:
        self.discussion, self.period = discussion, period
        self.name = one_line(discussion.name)
        self.tagged = [each for each in discussion.messages if not period.is_future(each.message.time)]
        self.messages = [each.message for each in self.tagged]
        hidden = {message for message, marks in discussion.marks.items() if Mark.HIDDEN in marks}
        self.hidden = {post for post, message in enumerate(self.messages) if message.id in hidden}
        self.current = [
            post for post, each in enumerate(self.messages) if period.holds(each.time) and post not in self.hidden
        ]
        start = discussion.history_from
        knows_members = start is not None and period.now is not None and period.now - start >= KNOWN_HISTORY
        self.newcomers = {
            who for who, seen in discussion.first_seen.items() if knows_members and period.within(seen, DAY)
        }
        """Members first seen today, who add nothing to counts."""

    @cached_property
    def appraisal(self) -> Appraisal:
        remarks = [each.remark() for each in self.tagged]
        # Those that wait to be read again after an upgrade are judged by their wording.
        unread = [post for post, remark in enumerate(remarks) if remark.signals is None and remark.sentences]
        for post, remark in zip(unread, shipped().heads.signalled([remarks[at] for at in unread]), strict=True):
            remarks[post] = remark
        return Appraisal(remarks, shipped())

    def marks(self, post: int) -> Marks:
        return self.discussion.marks.get(self.messages[post].id, {})

    @cached_property
    def results(self) -> Mapping[int, int]:
        """For each decision, the post that a moderator has named as its result."""
        positions = self.appraisal.threads.positions
        decisions = ((message, decision_in(marks)) for message, marks in self.discussion.marks.items())
        pairs = ((positions.get(message), positions.get(it.result)) for message, it in decisions if it and it.result)
        return {
            post: result
            for post, result in pairs
            if post is not None and result is not None and post not in self.hidden
        }

    def counts(self, member: str, post: int) -> bool:
        """Whether a member's response to a post adds to a count."""
        return bool(member) and member != self.messages[post].author and member not in self.newcomers

    def unread_after(self, post: int) -> bool:
        time = self.messages[post].time
        gaps = (gap for gap in self.discussion.unread if not self.period.is_future(gap.since))
        return time is not None and any(gap.until >= time for gap in gaps)

    def is_first_post(self, post: int) -> bool:
        start, seen = self.discussion.history_from, self.discussion.first_seen.get(self.messages[post].author)
        time = self.messages[self.appraisal.threads.runs[post]].time
        return bool(start and seen and time and time - start >= KNOWN_HISTORY and seen >= time)

    def quote(self, post: int, text: str) -> Quote:
        message = self.messages[post]
        return Quote(
            message.ref, message.author, one_line(message.author_name), text, message.time, message.url, self.name
        )

    def subject_of(self, post: int) -> int | None:
        threads = self.appraisal.threads
        subject = int(threads.roots[post] if threads.inside[post] else threads.parents[post])
        return None if subject < 0 or subject in self.hidden else subject

    @cached_property
    def replies(self) -> Mapping[int, Sequence[int]]:
        """The platform's own: the posts in the thread that a post opened, and those that name it."""
        threads, replies = self.appraisal.threads, defaultdict(list)
        for post, targets in enumerate(zip(threads.roots.tolist(), threads.parents.tolist(), strict=True)):
            for target in {*targets} - {post, -1} if post not in self.hidden else ():
                replies[target].append(post)
        return replies

    def reactors(self, post: int, emoji: str | None = None) -> tuple[set[str], int]:
        """Those who count of the people who added an emoji, or any; and how many more did, unnamed."""
        reactions = [each for each in self.messages[post].reactions if emoji in (None, each.emoji)]
        named = {member for each in reactions for member in each.members if self.counts(member, post)}
        return named, self.messages[post].unnamed_reactors(emoji)

    def reception(self, post: int) -> Reception:
        replies = self.replies.get(post, ())
        repliers = {author for reply in replies if self.counts(author := self.messages[reply].author, post)}
        emojis = (None, THUMBS_UP, THUMBS_DOWN) if self.messages[post].reactions else ()
        reacting = (len(named) + unnamed for named, unnamed in (self.reactors(post, emoji) for emoji in emojis))
        return Reception(len(replies) if repliers else 0, len(repliers), *reacting)
