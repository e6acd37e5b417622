"""`/summary me`: what waits for the member who asks, and what became of what they wrote."""

import asyncio
from collections.abc import Sequence
from datetime import datetime

from yoriai.bot.chat.call import Call
from yoriai.bot.chat.tasks import task_buttons
from yoriai.bot.digest.contents import Entry
from yoriai.bot.digest.dates import date_range
from yoriai.bot.digest.entries import entries_of
from yoriai.bot.digest.timeline import CARRY_OVER, Timeline
from yoriai.bot.domain.discussion import Discussion, Mark, decision_in
from yoriai.bot.domain.messages import Message
from yoriai.bot.domain.periods import Period
from yoriai.bot.domain.views import Button, Item, Section, Text, View
from yoriai.bot.runtime.composing import discussion_of
from yoriai.bot.runtime.listing import ListWriter, open_tasks, quote_of
from yoriai.bot.runtime.quoting import Composed
from yoriai.bot.store import involvement, marks, messages
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.messages import Stored
from yoriai.bot.wording import digest as digest_words
from yoriai.bot.wording import personal as words
from yoriai.classifier.labels import LABELS, ItemKind, Label

MOST_LOOKED_AT = 300
MOST_LISTED = 5
"""Under each heading."""
_ASKING = (Label.QUESTION, Label.SUGGESTION)


async def for_me(call: Call) -> View:
    return await for_member(call, await call.sources(), None)


async def for_member(call: Call, sources: Sequence[Channel], span: tuple[datetime, datetime] | None) -> View:
    now = await call.now()
    since, until = (time.astimezone(now.tzinfo) for time in span or (now - CARRY_OVER, now))
    return (await call.quoting.compose(lambda: _page(call, sources, since, until, now), call.language)).view


async def _page(call: Call, sources: Sequence[Channel], since: datetime, until: datetime, now: datetime) -> Composed:
    async with call.core.database.read() as db:
        addressed = await involvement.addressed_to(db, sources, call.member, since, until, MOST_LOOKED_AT)
        written = await involvement.written_by(db, sources, call.member, since, until, MOST_LOOKED_AT)
    own = await _loaded(call, sources, written)
    asking = [each for each in await _loaded(call, sources, addressed) if _asks(each, {it.message.id for it in own})]
    entries, context = await _what_became_of(call, own, now)
    records = [each for each in await call.records(sources, [Mark.TASK]) if each.marking.owner == call.member]
    tasks = await open_tasks(call.quoting, records)

    writer, buttons = ListWriter(now, call.language), list[Button]()
    waiting = [Item(writer.headline(quote_of(each, _asking_scores(each)), age=True)) for each in asking[:MOST_LISTED]]
    mine, row_ids = [], {each.message.ref: each.id for each in own}
    for number, entry in enumerate(entries[:MOST_LISTED], start=1):
        (item,) = writer.items([entry])
        if entry.waiting:
            item = Item(item.line, (*item.details, (Text(call.say(digest_words.WAITING)),)))
        if entry.likely_kind is ItemKind.QUESTION and not entry.is_settled:
            buttons.append(call.button(words.RESOLVE, f"mark:{row_ids[entry.ref]}:{Mark.RESOLVED}", number=number))
        mine.append(call.numbered(item, number))
    to_do = []
    for number, task in enumerate(tasks[:MOST_LISTED], start=len(mine) + 1):
        to_do.append(call.numbered(writer.task(task, None, call.member), number))
        buttons += task_buttons(call, task, number, may_finish=True)

    parts = (
        (words.WAITS_FOR_YOU, waiting, asking),
        (words.YOUR_POSTS, mine, entries),
        (words.YOUR_TASKS, to_do, tasks),
    )
    sections = tuple(
        Section(
            call.say(heading) + call.say(words.SOME_OF, shown=len(items), count=len(every)) * (len(every) > len(items)),
            tuple(items),
        )
        for heading, items, every in parts
        if items
    )
    title = f"{call.say(words.TITLE)}  {date_range(since, until, call.language, year=False)}"
    view = View(title, "" if sections else call.say(words.NOTHING), sections, call.say(words.FOOTER), tuple(buttons))
    listed = [each.message for each in (*asking, *(task.stored for task in tasks))]
    return Composed(view, writer.drawn_on([*listed, *context]))


async def _loaded(call: Call, sources: Sequence[Channel], found: Sequence[tuple[int, int]]) -> list[Stored]:
    """Those that may be shown to the member, in the order given."""
    loaded: dict[int, Stored] = {}
    async with call.core.database.read() as db:
        for channel in filter(call.quoting.may_use, sources):
            if ids := [row_id for channel_id, row_id in found if channel_id == channel.id]:
                loaded |= {each.id: each for each in await messages.by_ids(db, channel, ids)}
    private = {each.message.place for each in loaded.values() if each.message.private}
    shut = {place for place in private if not await call.can_read(place)}
    in_order = (loaded[row_id] for _, row_id in found if row_id in loaded)
    return [each for each in in_order if each.message.place not in shut and call.quoting.offers(each.message)]


def _asking_scores(stored: Stored) -> list[float]:
    return [max(each.scores[LABELS.index(label)] for label in _ASKING) for each in stored.tagged.sentences]


def _asks(stored: Stored, own: set[str]) -> bool:
    """Advice that answers the member's own question asks nothing of them."""
    labels = {label for sentence in stored.tagged.sentences for label in sentence.labels}
    advises = any(lead.to in own and lead.answers >= 0.5 for lead in stored.tagged.leads)
    return Label.QUESTION in labels or (Label.SUGGESTION in labels and not advises)


async def _what_became_of(call: Call, own: Sequence[Stored], now: datetime) -> tuple[list[Entry], list[Message]]:
    """The member's latest questions and proposals, judged as a digest would, but among their neighbours alone."""
    discussions = []
    async with call.core.database.read() as db:
        marked = {channel: await marks.marks_on(db, channel, []) for channel in {each.channel for each in own}}
        chosen = [
            each
            for each in own
            if any(label in _ASKING for sentence in each.tagged.sentences for label in sentence.labels)
            or decision_in(marked[each.channel].get(each.message.id, {}))
        ][: 2 * MOST_LISTED]
        for channel in {each.channel for each in chosen}:
            ids = {near for each in chosen if each.channel == channel for near in await involvement.around(db, each.id)}
            stored = await messages.by_ids(db, channel, list(ids))
            since = stored[0].message.time or now if stored else now
            discussions.append(await discussion_of(call.quoting, db, channel, stored, since, now, call.language))
    order = [each.message.ref for each in chosen]

    def judge(discussion: Discussion) -> list[Entry]:
        timeline = Timeline(discussion, Period(None, now))
        posts = [post for post in timeline.current if timeline.messages[post].ref in order]
        return entries_of(timeline, posts) if posts else []

    found = await asyncio.to_thread(lambda: [entry for each in discussions for entry in judge(each)])
    entries = [each for each in found if each.likely_kind in (ItemKind.QUESTION, ItemKind.PROPOSAL)]
    context = [tagged.message for each in discussions for tagged in each.messages]
    return sorted(entries, key=lambda entry: order.index(entry.ref)), context
