"""Puts a digest together."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, tzinfo

from yoriai.bot.digest import polls
from yoriai.bot.digest.choosing import first_page
from yoriai.bot.digest.contents import Caveat, Digest, Turnout
from yoriai.bot.digest.entries import find_entries
from yoriai.bot.digest.timeline import DAY, Timeline
from yoriai.bot.domain.discussion import Discussion, is_poll
from yoriai.bot.domain.messages import Message
from yoriai.bot.domain.periods import Period


def build_digest(
    discussions: Sequence[Discussion],
    since: datetime | None,
    until: datetime | None,
    zone: tzinfo,
    most: int | None = None,
) -> Digest:
    """The digest as of `until`. None stands for the time of the first message, or of the last.

    With `most`, only about that many of the likeliest posts are made into entries.
    """
    times = [time for discussion in discussions for each in discussion.messages if (time := each.message.time)]
    period = Period(since, until or max([*times, since] if since else times, default=None))
    timelines = [Timeline(discussion, period) for discussion in discussions]
    voted = [timeline for timeline in timelines if is_poll(timeline.messages)]
    found, waiting = find_entries([timeline for timeline in timelines if timeline not in voted], most)
    statements = [entry for timeline in voted for entry in polls.statements(timeline)]
    current = [timeline.messages[post] for timeline in timelines for post in timeline.current]
    start = since or min(times, default=None)
    return Digest(
        channels=tuple(timeline.name for timeline in timelines),
        since=start and start.astimezone(zone),
        until=period.now and period.now.astimezone(zone),
        turnout=_turnout(Counter(message.author for message in current)),
        previous=_previous(timelines, period),
        threads=len({(each.place.channel, each.place.thread) for each in current if each.place.thread}),
        first_page=first_page(found, period) or polls.leading(statements),
        entries=(*(each.entry for each in found), *statements),
        waiting=tuple(waiting),
        caveats=_caveats(timelines, period, current, bool(voted)),
    )


def _turnout(posts: Counter[str]) -> Turnout:
    return Turnout(posts.total(), len(posts.keys() - {""}))


def _previous(timelines: Sequence[Timeline], period: Period) -> Turnout | None:
    if period.since is None or period.now is None or not timelines:
        return None
    before = Period(period.since - (period.now - period.since), period.since)
    if not all(
        (start := each.discussion.history_from) and before.since and start <= before.since for each in timelines
    ):
        return None
    posts = Counter[str]()
    for it in timelines:
        earlier = (each for at, each in enumerate(it.messages) if at not in it.hidden and not period.holds(each.time))
        posts.update(it.discussion.posts_before or (each.author for each in earlier if before.holds(each.time)))
    return _turnout(posts)


def _caveats(
    timelines: Sequence[Timeline], period: Period, current: Sequence[Message], voted: bool
) -> tuple[Caveat, ...]:
    gaps = [gap for timeline in timelines for gap in timeline.discussion.unread if not period.is_future(gap.since)]
    starts = [start for timeline in timelines if (start := timeline.discussion.history_from)]
    applies = {
        Caveat.UNREAD: any(period.holds(gap.until) for gap in gaps),
        Caveat.LATE_START: period.since is not None and any(start - period.since > DAY for start in starts),
        Caveat.NEWCOMERS: not voted and any(map(_newcomer_joined_in, timelines)),
        Caveat.NO_TIMES: period.now is None and bool(current),
        Caveat.NO_AUTHORS: bool(current) and not any(message.author for message in current),
        Caveat.VOTES: voted,
    }
    return tuple(caveat for caveat in Caveat if applies[caveat])


def _newcomer_joined_in(timeline: Timeline) -> bool:
    return bool(timeline.newcomers) and any(
        ((tagged.leads or tagged.message.reply_to) and tagged.message.author in timeline.newcomers)
        or any(not timeline.newcomers.isdisjoint(reaction.members) for reaction in tagged.message.reactions)
        for tagged in map(timeline.tagged.__getitem__, timeline.current)
    )
