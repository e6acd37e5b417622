"""Each channel's periodic digest, and how far its digests have got."""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from yoriai.bot.domain.messages import Place
from yoriai.bot.domain.recurrence import Recurrence
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Session, as_json, moment
from yoriai.bot.store.outbox import Kind, Recipe
from yoriai.bot.wording import Language


@dataclass(frozen=True, slots=True)
class Schedule:
    recurrence: Recurrence
    sources: tuple[Place, ...]
    destination: Place
    covered_until: datetime
    due: datetime
    previewer: str = ""
    """The moderator who gets it first, if anyone does."""
    preview_ahead: timedelta = timedelta()

    def recipe(self, language: Language) -> Recipe:
        """For the digest that is due next. Both ends of a period count, so it starts just after the last one."""
        since = self.covered_until + timedelta(microseconds=1)
        return Recipe(Kind.DIGEST, self.sources, since, self.due, language, self.recurrence.zone, self.destination)


async def schedule_of(db: Session, channel: Channel) -> Schedule | None:
    rows = await db.all("SELECT * FROM schedules WHERE channel = ?", channel.id)
    if not rows:
        return None
    (row,) = rows
    return Schedule(
        recurrence=Recurrence(row["cron"], ZoneInfo(row["timezone"])),
        sources=tuple(Place(channel.workspace, source) for source in json.loads(row["sources"])),
        destination=Place(channel.workspace, row["destination"]),
        covered_until=moment(row["covered_until"]),
        due=moment(row["due"]),
        previewer=row["previewer"],
        preview_ahead=timedelta(seconds=row["preview_ahead"]),
    )


async def save_schedule(db: Session, channel: Channel, schedule: Schedule) -> None:
    await db.run(
        "REPLACE INTO schedules VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(channel.id, schedule.recurrence.cron, schedule.recurrence.zone.key),
        *(as_json(source.channel for source in schedule.sources), schedule.destination.channel),
        *(schedule.covered_until, schedule.due, schedule.previewer, schedule.preview_ahead.total_seconds()),
    )


async def delete_schedule(db: Session, channel: Channel) -> None:
    await db.run("DELETE FROM schedules WHERE channel = ?", channel.id)


async def awaiting_a_preview(db: Session, now: datetime) -> list[int]:
    """The channels whose preview is due, and whose digest has no draft yet."""
    return await db.column(
        """SELECT c.id FROM schedules s JOIN channels c ON c.id = s.channel
        WHERE previewer != '' AND ?1 >= due - preview_ahead AND ?1 < due AND c.state = 'on'
        AND NOT EXISTS (SELECT 1 FROM posts p WHERE p.workspace = c.workspace AND p.state = 'private'
            AND kind = 'digest' AND json_extract(p.sources, '$[0]') = c.external)""",
        now,
    )


async def forget_previewer(db: Session, channel: Channel, member: str) -> None:
    await db.run("UPDATE schedules SET previewer = '' WHERE channel = ? AND previewer = ?", channel.id, member)
