"""Statements that were put to the vote, as in Polis. Their recorded votes rank them, and no model is asked."""

from collections.abc import Sequence

from yoriai.bot.digest.contents import Entry, Side, Standing
from yoriai.bot.digest.entries import DIVIDING_SHARE
from yoriai.bot.digest.timeline import Timeline
from yoriai.bot.domain.emojis import THUMBS_DOWN, THUMBS_UP
from yoriai.bot.domain.quotes import one_line, without_spoilers
from yoriai.classifier.labels import ItemKind
from yoriai.classifier.text.sentences import Span

MIN_VOTES = 7
"""With fewer, a statement is given no standing."""
STANDINGS = (Standing.SUPPORTED, Standing.DIVIDED, Standing.OPPOSED, Standing.OPEN)
_A_SECTION = 3


def statements(timeline: Timeline) -> list[Entry]:
    entries = (_statement(timeline, post) for post in timeline.current if timeline.tagged[post].sentences)
    return sorted(entries, key=lambda entry: -entry.rank)


def leading(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    """The first page. Statements with few votes stand on it only if no other can."""
    groups = [[entry for entry in entries if entry.standing is standing][:_A_SECTION] for standing in STANDINGS]
    return tuple(entry for group in groups[:-1] for entry in group) or tuple(groups[-1])


def _statement(timeline: Timeline, post: int) -> Entry:
    up, down = (
        len(named) + unnamed for named, unnamed in (timeline.reactors(post, e) for e in (THUMBS_UP, THUMBS_DOWN))
    )
    if up + down < MIN_VOTES:
        standing = Standing.OPEN
    elif min(up, down) >= DIVIDING_SHARE * (up + down):
        standing = Standing.DIVIDED
    else:
        standing = Standing.SUPPORTED if up > down else Standing.OPPOSED
    text = timeline.messages[post].text
    return Entry(
        timeline.quote(post, one_line(without_spoilers(text, Span(0, len(text)))))._replace(author_name=""),
        ItemKind.TOPIC,
        ItemKind.PROPOSAL,
        rank=min(up, down) if standing is Standing.DIVIDED else abs(up - down),
        worth_a_line=True,
        support=Side(by_reaction=up),
        opposition=Side(by_reaction=down),
        took_part=up + down,
        standing=standing,
        voted=True,
    )
