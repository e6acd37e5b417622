"""The record of what was erased and who opted out: ids and times alone, kept for good."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from yoriai.bot.domain.messages import Origin, Place, Workspace
from yoriai.bot.store import outbox
from yoriai.bot.store.database import Row, Session, as_json, moment


class Erased(StrEnum):
    MESSAGE = "message"
    EDIT = "edit"
    """The versions of a message before `at`."""
    CORRECTION = "correction"
    """One that was undone, or whose sentence was edited away. `Correction.target` names it."""
    THREAD = "thread"
    CHANNEL = "channel"
    DISABLED = "disabled"
    MEMBER = "member"
    """What a member posted until `at`."""
    OPTOUT = "optout"
    """The one record that is ever removed: by opting in."""
    WORKSPACE = "workspace"


@dataclass(frozen=True, slots=True)
class Erasure:
    workspace: Workspace
    kind: Erased
    at: datetime
    channel: str = ""
    target: str = ""


_TABLES = ("main.erasures", "ledger.erasures")


async def record(db: Session, erasure: Erasure) -> None:
    workspace = erasure.workspace
    # Going back to 0.1.0 has it read this record, and it knows no such kind. To it this is an edit of no message.
    kind = Erased.EDIT if erasure.kind is Erased.CORRECTION else erasure.kind
    for table in _TABLES:
        await db.run(
            f"INSERT INTO {table} VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET at = max(at, excluded.at)",
            *(workspace.platform, workspace.id, kind, erasure.channel, erasure.target, erasure.at),
        )
    await outbox.count_change(db, workspace)


async def recorded(db: Session) -> list[Erasure]:
    return [from_row(row) for row in await db.all("SELECT * FROM erasures ORDER BY at")]


def from_row(row: Row) -> Erasure:
    workspace = Workspace(Origin(row["platform"]), row["workspace"])
    kind = Erased.CORRECTION if row["kind"] == Erased.EDIT and " " in row["target"] else Erased(row["kind"])
    return Erasure(workspace, kind, moment(row["at"]), row["channel"], row["target"])


async def erased_among(db: Session, place: Place, kind: Erased, targets: Sequence[str]) -> dict[str, float]:
    """When each of some members, threads or messages was erased."""
    rows = await db.all(
        """SELECT target, at FROM erasures WHERE platform = ? AND workspace = ? AND kind = ? AND channel = ?
        AND target IN (SELECT value FROM json_each(?))""",
        place.workspace.platform,
        place.workspace.id,
        kind,
        "" if kind in (Erased.MEMBER, Erased.OPTOUT, Erased.WORKSPACE) else place.channel,
        as_json(targets),
    )
    return {row["target"]: row["at"] for row in rows}


async def erased_by_kind(db: Session, place: Place, targets: Sequence[str]) -> dict[Erased, dict[str, float]]:
    """The same for members, threads and messages in one query, since every arriving message asks."""
    rows = await db.all(
        """SELECT kind, target, at FROM erasures WHERE platform = ? AND workspace = ? AND kind IN (?, ?, ?, ?)
        AND channel IN ('', ?) AND target IN (SELECT value FROM json_each(?))""",
        *(place.workspace.platform, place.workspace.id, Erased.MEMBER, Erased.OPTOUT, Erased.THREAD, Erased.MESSAGE),
        *(place.channel, as_json(targets)),
    )
    return {kind: {row["target"]: row["at"] for row in rows if row["kind"] == kind} for kind in Erased}


async def forgotten_at(db: Session, place: Place) -> datetime:
    """When a channel or its workspace was last forgotten. Nothing older is read again."""
    times = [await erased_among(db, place, kind, [""]) for kind in (Erased.CHANNEL, Erased.WORKSPACE)]
    return moment(max(found.get("", 0) for found in times))


async def has_opted_out(db: Session, place: Place, member: str) -> bool:
    return bool(await erased_among(db, place, Erased.OPTOUT, [member]))


async def opt_in(db: Session, workspace: Workspace, member: str, now: datetime) -> None:
    """Reads a member's messages from now on. Those posted while they had opted out stay unread."""
    theirs = "WHERE platform = ? AND workspace = ? AND kind = ? AND channel = '' AND target = ? RETURNING 1"
    parameters = (workspace.platform, workspace.id, Erased.OPTOUT, member)
    if any([await db.all(f"DELETE FROM {table} {theirs}", *parameters) for table in _TABLES]):
        await record(db, Erasure(workspace, Erased.MEMBER, now, target=member))
