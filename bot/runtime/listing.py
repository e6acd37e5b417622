"""Writes lists of single messages, such as decisions and tasks, in the manner of a digest."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from yoriai.bot.digest.contents import Quote
from yoriai.bot.digest.dates import day_and_time, with_weekday
from yoriai.bot.digest.excerpts import excerpt, shown_sentence
from yoriai.bot.digest.writing import MAX_NAME, EntryWriter
from yoriai.bot.domain.deadlines import Deadline, deadline_in
from yoriai.bot.domain.discussion import Marking
from yoriai.bot.domain.messages import Message, Workspace
from yoriai.bot.domain.quotes import ENTRY_LIMIT, one_line
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.bot.domain.views import Item, Line, Text
from yoriai.bot.ports.platform import PlatformError
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.quoting import Quoting
from yoriai.bot.store import messages
from yoriai.bot.store.marks import Record
from yoriai.bot.store.messages import Stored
from yoriai.bot.wording import Language
from yoriai.bot.wording import records as words
from yoriai.bot.wording.digest import DOT
from yoriai.classifier.corpus.signals import SIGNALS
from yoriai.classifier.labels import ItemKind


class Task(NamedTuple):
    stored: Stored
    marking: Marking
    deadline: Deadline | None


def strengths(tagged: TaggedMessage, signal: str) -> list[float]:
    """For each sentence, how far it plays one of `SIGNALS`."""
    signals = tagged.signals
    return [0.0] * len(tagged.sentences) if signals is None else signals[:, SIGNALS.index(signal)].tolist()


def quote_of(stored: Stored, by: str | Sequence[float] = "worth a line") -> Quote:
    """The strongest sentence, by a signal or by a weight for each, and the next if both fit."""
    weights = strengths(stored.tagged, by) if isinstance(by, str) else by
    message, least = stored.message, min(weights, default=0)
    text = excerpt(stored.tagged, [weight - least + 1 for weight in weights]) or "…"
    name, channel = one_line(message.author_name), one_line(f"#{stored.channel.name}")
    return Quote(message.ref, message.author, name, text, message.time, message.url, channel)


async def offered(quoting: Quoting, records: Sequence[Record]) -> list[tuple[Record, Stored]]:
    """Each with its message, for the `build` of `Quoting.compose`."""
    found: dict[int, Stored] = {}
    async with quoting.core.database.read() as db:
        for channel in filter(quoting.may_use, {record.channel for record in records}):
            ids = [record.row_id for record in records if record.channel == channel]
            found |= {each.id: each for each in await messages.by_ids(db, channel, ids) if quoting.offers(each.message)}
    return [(record, found[record.row_id]) for record in records if record.row_id in found]


def deadline_of(stored: Stored, zone: ZoneInfo) -> Deadline | None:
    """Read afresh each time, so that it follows an edit."""
    weights, written = strengths(stored.tagged, ItemKind.TASK), stored.message.time or stored.changed_at
    order = sorted(range(len(weights)), key=lambda index: -weights[index])
    return deadline_in("\n".join(shown_sentence(stored.tagged, index) for index in order), written.astimezone(zone))


async def open_tasks(quoting: Quoting, records: Sequence[Record]) -> list[Task]:
    """By date, and then the oldest first. They are never arranged by person."""
    found = await offered(quoting, records)
    zones = {channel: await quoting.core.zone_of(channel) for channel in {record.channel for record in records}}
    tasks = await asyncio.to_thread(
        lambda: [Task(stored, record.marking, deadline_of(stored, zones[record.channel])) for record, stored in found]
    )
    return sorted(tasks, key=lambda task: (task.deadline.day if task.deadline else date.max, task.stored.id))


async def names_of(core: Core, workspace: Workspace, members: Collection[str]) -> dict[str, str]:
    """Asked of the platform, so that no name is kept for them. One that it does not give is left out."""
    names = {}

    async def ask(member: str) -> None:
        with suppress(PlatformError):
            if name := await core.platforms.of(workspace).member_name(workspace, member):
                names[member] = one_line(name)[:MAX_NAME]

    await asyncio.gather(*map(ask, set(members) - {""}))
    return names


@dataclass(frozen=True, slots=True)
class _ListFrame:
    until: datetime
    since: None = None
    channels: tuple[str, ...] = ()


class ListWriter(EntryWriter):
    """Each line names its channel."""

    def __init__(self, now: datetime, language: Language) -> None:
        super().__init__(_ListFrame(now), language, dates=False)
        self._zone = now.tzinfo

    def headline(self, quote: Quote, lead_in: str = "", *, age: bool = False) -> Line:
        return self.line(lead_in, quote, [quote.channel, (self.age if age else self.date)(quote.time)], ENTRY_LIMIT)

    def task(self, task: Task, owner: str | None, reader: str) -> Item:
        """Only its owner sees that she has asked for a reminder."""
        language, facts = self._language, []
        if owner:
            facts.append(words.OWNER(language, name=owner))
        if task.deadline:
            facts.append(words.DUE(language, day=with_weekday(task.deadline.day, language), words=task.deadline.words))
        if task.marking.remind_at and task.marking.owner == reader:
            facts.append(
                words.REMINDING(language, time=day_and_time(task.marking.remind_at.astimezone(self._zone), language))
            )
        line = self.headline(quote_of(task.stored, ItemKind.TASK))
        return Item(line, ((Text(DOT(language).join(facts)),),) if facts else ())

    def drawn_on(self, candidates: Sequence[Message]) -> tuple[Message, ...]:
        return tuple({each.ref: each for each in candidates if each.ref in self.quoted}.values())
