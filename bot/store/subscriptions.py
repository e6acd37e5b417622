"""What is kept of a member's own reading: a private digest, and how far their summaries have reached."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from yoriai.bot.domain.messages import Place, Workspace
from yoriai.bot.domain.recurrence import Recurrence
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Row, Session, as_json, moment
from yoriai.bot.store.workspaces import ID_OF, workspace_of
from yoriai.bot.wording import Language

_SELECT = """SELECT s.*, w.platform, w.external AS workspace_external
    FROM subscriptions s JOIN workspaces w ON w.id = s.workspace"""
_THEIRS = f"workspace = {ID_OF} AND member = ?3"


@dataclass(frozen=True, slots=True)
class Subscription:
    workspace: Workspace
    member: str
    recurrence: Recurrence
    language: Language
    sources: tuple[Place, ...]
    """None stands for every channel that the member can read."""
    covered_until: datetime
    due: datetime


async def subscription_of(db: Session, workspace: Workspace, member: str) -> Subscription | None:
    rows = await db.all(f"{_SELECT} WHERE {_THEIRS}", workspace.platform, workspace.id, member)
    return _subscription(rows[0]) if rows else None


async def due_by(db: Session, now: datetime) -> list[Subscription]:
    return [_subscription(row) for row in await db.all(f"{_SELECT} WHERE due <= ?", now)]


async def save(db: Session, chosen: Subscription) -> None:
    await db.run(
        f"REPLACE INTO subscriptions VALUES ({ID_OF}, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
        *(chosen.workspace.platform, chosen.workspace.id, chosen.member),
        *(chosen.recurrence.cron, chosen.recurrence.zone.key, chosen.language),
        *(as_json(source.channel for source in chosen.sources), chosen.covered_until, chosen.due),
    )


async def cancel(db: Session, workspace: Workspace, member: str) -> None:
    scope = (workspace.platform, workspace.id, member)
    await db.run(f"DELETE FROM subscriptions WHERE {_THEIRS}", *scope)
    await db.run(f"DELETE FROM posts WHERE {_THEIRS} AND kind = 'subscription' AND state = 'waiting'", *scope)


async def set_unreachable(db: Session, workspace: Workspace, member: str) -> None:
    await cancel(db, workspace, member)
    await db.run(f"INSERT OR IGNORE INTO unreachable VALUES ({ID_OF}, ?3)", workspace.platform, workspace.id, member)


async def was_unreachable(db: Session, workspace: Workspace, member: str) -> bool:
    return bool(await db.all(f"SELECT 1 FROM unreachable WHERE {_THEIRS}", workspace.platform, workspace.id, member))


async def clear_unreachable(db: Session, workspace: Workspace, member: str) -> None:
    await db.run(f"DELETE FROM unreachable WHERE {_THEIRS}", workspace.platform, workspace.id, member)


async def last_summaries(db: Session, channels: Sequence[Channel], member: str) -> list[datetime]:
    """For those of the channels that the member has had summarized."""
    reached = await db.column(
        "SELECT until FROM last_summaries WHERE channel IN (SELECT value FROM json_each(?)) AND member = ?",
        *(as_json(channel.id for channel in channels), member),
    )
    return [moment(each) for each in reached]


async def note_summary(db: Session, channels: Sequence[Channel], member: str, until: datetime) -> None:
    await db.run_each(
        "INSERT INTO last_summaries VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET until = max(until, excluded.until)",
        [(channel.id, member, until) for channel in channels],
    )


async def forget_member(db: Session, workspace: Workspace, member: str) -> None:
    await cancel(db, workspace, member)
    await clear_unreachable(db, workspace, member)
    await db.run(
        f"""DELETE FROM last_summaries WHERE member = ?3
        AND channel IN (SELECT id FROM channels WHERE workspace = {ID_OF})""",
        *(workspace.platform, workspace.id, member),
    )


def _subscription(row: Row) -> Subscription:
    workspace = workspace_of(row)
    return Subscription(
        workspace=workspace,
        member=row["member"],
        recurrence=Recurrence(row["cron"], ZoneInfo(row["timezone"])),
        language=Language(row["language"]),
        sources=tuple(Place(workspace, source) for source in json.loads(row["sources"])),
        covered_until=moment(row["covered_until"]),
        due=moment(row["due"]),
    )
