"""Puts a digest together."""

from collections.abc import Sequence
from datetime import datetime, tzinfo

from yoriai.bot.digest.channel import Channel
from yoriai.bot.digest.model import Activity, Caveat, Digest, Quote
from yoriai.bot.digest.news import rank_news, reports_in
from yoriai.bot.digest.period import DAY, Period
from yoriai.bot.digest.post import Post
from yoriai.bot.digest.proposals import proposed_in, rank_proposals
from yoriai.bot.digest.questions import find_questions
from yoriai.bot.digest.topics import find_topics
from yoriai.bot.domain.discussion import Discussion
from yoriai.bot.domain.quotes import one_line


def build_digest(
    discussions: Sequence[Discussion], since: datetime | None, until: datetime | None, zone: tzinfo
) -> Digest:
    """The digest as of `until`. None stands for the time of the first message, or of the last."""
    times = [time for discussion in discussions for each in discussion.messages if (time := each.message.time)]
    period = Period(since, until or max([*times, since] if since else times, default=None))
    channels = [Channel(discussion, period) for discussion in discussions]
    proposed = {channel: proposed_in(channel) for channel in channels}
    reports = [report for channel in channels for report in reports_in(channel, proposed[channel])]
    proposals = rank_proposals(
        [each for channel in channels for each in proposed[channel]],
        {report.proposal.ref: report.quote for report in reports if report.proposal},
    )
    waiting, questions = find_questions(channels)
    current = [post for channel in channels for post in channel.current]
    start = since or min(times, default=None)
    return Digest(
        channels=tuple(one_line(discussion.name) for discussion in discussions),
        since=start and start.astimezone(zone),
        until=period.now and period.now.astimezone(zone),
        activity=_activity(current),
        previous=_previous(channels, period),
        threads=len({post.message.place for post in current if post.message.place.thread}),
        waiting=waiting,
        open_questions=questions,
        proposals=proposals,
        news=rank_news(channels, reports, proposals),
        topics=find_topics(channels),
        caveats=_caveats(channels, period, [question.quote for question in questions if question.unread_since]),
    )


def _activity(posts: Sequence[Post]) -> Activity:
    return Activity(len(posts), len({post.author for post in posts} - {""}))


def _previous(channels: Sequence[Channel], period: Period) -> Activity | None:
    if period.since is None or period.now is None or not channels:
        return None
    length = period.now - period.since
    starts = [channel.discussion.history_from for channel in channels]
    if any(start is None or period.since - start < length for start in starts):
        return None
    earlier = (
        post for channel in channels for post in channel.posts if not post.hidden and not period.holds(post.time)
    )
    return _activity([post for post in earlier if period.holds(post.time, grace=length)])


def _caveats(channels: Sequence[Channel], period: Period, before_a_gap: Sequence[Quote]) -> tuple[Caveat, ...]:
    current = [post for channel in channels for post in channel.current]
    gaps = [gap for channel in channels for gap in channel.discussion.unread if not period.is_future(gap.since)]
    starts = [start for channel in channels if (start := channel.discussion.history_from)]
    applies = {
        Caveat.UNREAD: bool(before_a_gap) or any(period.holds(gap.until) for gap in gaps),
        Caveat.LATE_START: period.since is not None and any(start - period.since > DAY for start in starts),
        Caveat.NEWCOMERS: any(_newcomer_joined_in(channel) for channel in channels),
        Caveat.NO_TIMES: period.now is None and bool(current),
        Caveat.NO_AUTHORS: bool(current) and not any(post.author for post in current),
        Caveat.VOTES: any(channel.is_poll for channel in channels),
    }
    return tuple(caveat for caveat in Caveat if applies[caveat])


def _newcomer_joined_in(channel: Channel) -> bool:
    return bool(channel.newcomers) and any(
        (post.targets and post.author in channel.newcomers)
        or any(not channel.newcomers.isdisjoint(reaction.members) for reaction in post.message.reactions)
        for post in channel.current
    )
