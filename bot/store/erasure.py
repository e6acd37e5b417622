"""Takes text out of the store and the corpus, and keeps a record of having done so.

Each function can be applied again, to this database or to a restored backup. `Database.scrub` finishes the job.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from yoriai.bot.domain.messages import Origin, Place, Workspace
from yoriai.bot.store import channels, linking, marks, outbox, schedules, subscriptions
from yoriai.bot.store.channels import Channel, State
from yoriai.bot.store.database import Row, Session, as_json, moment
from yoriai.bot.store.workspaces import ID_OF


class Erased(StrEnum):
    MESSAGE = "message"
    EDIT = "edit"
    """The versions of a message before `at`."""
    CORRECTION = "correction"
    """One that was undone, or whose sentence was edited away. `correction_target` names it."""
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


async def erase(db: Session, erasure: Erasure) -> int:
    """Records an erasure and carries it out. Returns the number of messages that it took."""
    await record(db, erasure)
    match erasure.kind:
        case Erased.WORKSPACE:
            return await _erase_workspace(db, erasure)
        case Erased.MEMBER | Erased.OPTOUT:
            return await _erase_member(db, erasure)
        case Erased.MESSAGE:
            return await _erase_in_channel(db, erasure, "{message} = ?3")
        case Erased.THREAD:
            return await _erase_in_channel(db, erasure, "thread = ?3")
        case Erased.EDIT:
            return await _erase_old_version(db, erasure)
        case Erased.CORRECTION:
            return await _erase_correction(db, erasure)
        case Erased.CHANNEL:
            return await _erase_channel(db, erasure)
        case Erased.DISABLED:
            return await _disable(db, erasure)


async def delete_corrections(db: Session, workspace: Workspace, condition: str, *parameters: object) -> None:
    """Deletes from the corpus, so that the layer is rebuilt. The condition's parameters start at `?3`."""
    scope = (workspace.platform, workspace.id)
    if await db.all(
        f"DELETE FROM corrections WHERE workspace = {ID_OF} AND {condition} RETURNING 1", *scope, *parameters
    ):
        await db.run(f"UPDATE workspaces SET corpus_revision = corpus_revision + 1 WHERE id = {ID_OF}", *scope)


async def retract_corrections(
    db: Session, workspace: Workspace, now: datetime, condition: str, *parameters: object
) -> None:
    """Deletes them, and records each, so that neither a backup nor an older export brings it back."""
    for row in await _corrections(db, workspace, condition, *parameters):
        await record(db, Erasure(workspace, Erased.CORRECTION, now, row["channel"], _target_of(row)))
    await delete_corrections(db, workspace, condition, *parameters)


def correction_target(message: str, at: datetime | None, text: str, labels: str) -> str:
    """Its digits tell one message's corrections apart, and are far too few to give a sentence away."""
    digits = hashlib.sha256(f"{labels}{text}".encode()).hexdigest()[:4]
    return f"{message} {f'{at.timestamp():.6f}' if at else '-'} {digits}"


async def erase_since(db: Session, channel: Channel, since: datetime) -> None:
    """For a pause that began before the bot heard of it. The pause itself keeps the messages from coming back."""
    late = "(SELECT external FROM messages WHERE channel = ?1 AND time >= ?2)"
    await db.run(f"UPDATE emojis SET wanted = 0 WHERE channel = ?1 AND message IN {late}", channel.id, since)
    await outbox.outdate(db, channel, f"message IN {late}", since)
    if await _delete_messages(db, channel, "channel = ?1 AND time >= ?2", since):
        await outbox.count_change(db, channel.workspace)


async def _corrections(db: Session, workspace: Workspace, condition: str, *parameters: object) -> list[Row]:
    return await db.all(
        f"SELECT * FROM corrections WHERE workspace = {ID_OF} AND {condition}",
        *(workspace.platform, workspace.id, *parameters),
    )


def _target_of(row: Row) -> str:
    return correction_target(row["message"], moment(row["at"]) if row["at"] else None, row["text"], row["labels"])


async def _erase_correction(db: Session, erasure: Erasure) -> int:
    message = erasure.target.rsplit(" ", 2)[0]
    for row in await _corrections(db, erasure.workspace, "channel = ?3 AND message = ?4", erasure.channel, message):
        if _target_of(row) == erasure.target:
            await delete_corrections(db, erasure.workspace, "id = ?3", row["id"])
    return 0


async def _erase_workspace(db: Session, erasure: Erasure) -> int:
    scope = (erasure.workspace.platform, erasure.workspace.id)
    count: int = await db.value(f"SELECT count(*) FROM messages WHERE workspace = {ID_OF}", *scope)
    await db.run(f"DELETE FROM workspaces WHERE id = {ID_OF}", *scope)
    return count


async def _erase_member(db: Session, erasure: Erasure) -> int:
    workspace, member = erasure.workspace, erasure.target
    scope = (workspace.platform, workspace.id, member)
    await delete_corrections(db, workspace, "author = ?3", member)
    await db.run(f"DELETE FROM members WHERE workspace = {ID_OF} AND external = ?3", *scope)
    await subscriptions.forget_member(db, workspace, member)
    await outbox.forget_member(db, workspace, member)
    count = 0
    for channel in await channels.channels_of(db, workspace):
        await marks.forget_member(db, channel, member)
        await schedules.forget_previewer(db, channel, member)
        await db.run("DELETE FROM reactions WHERE channel = ? AND member = ?", channel.id, member)
        await db.run("UPDATE emojis SET wanted = 0 WHERE channel = ? AND author = ?", channel.id, member)
        await outbox.outdate(db, channel, "author = ?2", member)
        theirs = "+channel = ?1 AND workspace = ?2 AND author = ?3"  # The + keeps SQLite from reading the channel.
        await db.run(
            f"INSERT OR IGNORE INTO unread SELECT ?1, 0, time, time FROM messages WHERE {theirs}",
            channel.id,
            channel.workspace_id,
            member,
        )
        count += await _delete_messages(db, channel, theirs, channel.workspace_id, member)
    return count


async def _erase_in_channel(db: Session, erasure: Erasure, condition: str) -> int:
    """`condition` picks by `?3`, the target, and calls the column of the message's own id `{message}`."""
    by_message, by_external = condition.format(message="message"), condition.format(message="external")
    await delete_corrections(db, erasure.workspace, f"{by_message} AND channel = ?4", erasure.target, erasure.channel)
    channel = await channels.find_channel(db, Place(erasure.workspace, erasure.channel))
    if channel is None:
        return 0
    await db.run(f"DELETE FROM emojis WHERE channel = ?1 AND {by_message}", channel.id, None, erasure.target)
    if erasure.kind is Erased.MESSAGE:  # A mark outlasts `disable`, which takes its message.
        await marks.forget_results(db, channel, [erasure.target])
    await outbox.outdate(db, channel, by_message, None, erasure.target)
    return await _delete_messages(db, channel, f"channel = ?1 AND {by_external}", None, erasure.target)


async def _erase_old_version(db: Session, erasure: Erasure) -> int:
    """For a backup that lacks this record. It holds no text, so the message stays empty until it is read again."""
    channel = await channels.find_channel(db, Place(erasure.workspace, erasure.channel))
    if channel is None:
        return 0
    # Two versions may share a time.
    ids = await db.column(
        """UPDATE messages SET edited = NULL, leads = '[]', stage = 0, revision = revision + 1
        WHERE channel = ? AND external = ? AND coalesce(edited, 0) <= ? RETURNING id""",
        *(channel.id, erasure.target, erasure.at),
    )
    await db.run_each(
        """REPLACE INTO contents (message, author_name, text)
        SELECT message, author_name, '' FROM contents WHERE message = ?""",
        [(each,) for each in ids],
    )
    return len(ids)


async def _erase_channel(db: Session, erasure: Erasure) -> int:
    await delete_corrections(
        db, erasure.workspace, "channel = ?3 AND coalesce(at, 0) <= ?4", erasure.channel, erasure.at
    )
    channel = await channels.find_channel(db, Place(erasure.workspace, erasure.channel))
    if channel is None:
        return 0
    await outbox.outdate(db, channel, "1")
    await db.run("DELETE FROM marks WHERE channel = ? AND mark != 'hidden' AND at <= ?", channel.id, erasure.at)
    about_it = "created_at <= ?4 AND (channel = ?3 OR instr(sources, json_quote(?3)))"
    await outbox.forget_introductions(db, erasure.workspace, about_it, erasure.channel, erasure.at)
    await db.run(
        "UPDATE channels SET history_from = max(history_from, ?1), read_until = max(read_until, ?1) WHERE id = ?2",
        erasure.at,
        channel.id,
    )
    return await _empty(db, channel, erasure.at)


async def _disable(db: Session, erasure: Erasure) -> int:
    """Corrections and marks stay: they are moderators' work, and enabling again could not bring them back."""
    channel = await channels.find_channel(db, Place(erasure.workspace, erasure.channel))
    if channel is None or channel.enabled_at > erasure.at:
        return 0
    await channels.set_state(db, channel, State.OFF, erasure.at)
    await db.run("DELETE FROM schedules WHERE channel = ?", channel.id)
    return await _empty(db, channel, erasure.at)


async def _empty(db: Session, channel: Channel, until: datetime) -> int:
    await db.run("DELETE FROM reactions WHERE channel = ? AND at <= ?", channel.id, until)
    # A message's own time is by the platform's clock, which may be ahead of ours.
    stored_by_then = "channel = ?1 AND min(time, changed_at) <= ?2"
    return len(await db.all(f"DELETE FROM messages WHERE {stored_by_then} RETURNING 1", channel.id, until))


async def _delete_messages(db: Session, channel: Channel, condition: str, *parameters: object) -> int:
    """The condition's `?1` is the channel, to which it must keep."""
    ids = await db.column(f"SELECT id FROM messages WHERE {condition}", channel.id, *parameters)
    if ids:
        await linking.relink_around(db, ids)
        chosen = "(SELECT value FROM json_each(?2))"
        targets = await db.column(f"SELECT external FROM messages WHERE id IN {chosen}", None, as_json(ids))
        await marks.forget_results(db, channel, targets)
        await db.run(
            f"""DELETE FROM reactions WHERE channel = ?1
            AND message IN (SELECT external FROM messages WHERE id IN {chosen})""",
            channel.id,
            as_json(ids),
        )
        await db.run(f"DELETE FROM messages WHERE +channel = ?1 AND id IN {chosen}", channel.id, as_json(ids))
    return len(ids)
