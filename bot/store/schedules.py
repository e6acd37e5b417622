"""Each channel's periodic digest, and how far its digests have got."""

import json
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from yoriai.bot.domain.messages import Place
from yoriai.bot.domain.recurrence import Recurrence
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Session, as_json, moment


@dataclass(frozen=True, slots=True)
class Schedule:
    recurrence: Recurrence
    sources: tuple[Place, ...]
    destination: Place
    covered_until: datetime
    due: datetime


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
    )


async def save_schedule(db: Session, channel: Channel, schedule: Schedule) -> None:
    await db.run(
        "REPLACE INTO schedules VALUES (?, ?, ?, ?, ?, ?, ?)",
        *(channel.id, schedule.recurrence.cron, schedule.recurrence.zone.key),
        *(as_json(source.channel for source in schedule.sources), schedule.destination.channel),
        *(schedule.covered_until, schedule.due),
    )


async def delete_schedule(db: Session, channel: Channel) -> None:
    await db.run("DELETE FROM schedules WHERE channel = ?", channel.id)
