"""Takes text out of the store and the corpus.

Each function can be applied again, to this database or to a restored backup. `Database.scrub` finishes the job.
"""

from datetime import datetime

from yoriai.bot.domain.messages import Place
from yoriai.bot.store import channels, corrections, disabling, linking, marks, outbox, schedules, subscriptions
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Session, as_json
from yoriai.bot.store.erasure_record import Erased, Erasure, record
from yoriai.bot.store.workspaces import ID_OF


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
            await corrections.undo_again(db, erasure)
            return 0
        case Erased.CHANNEL:
            return await _erase_channel(db, erasure)
        case Erased.DISABLED:
            return await _disable(db, erasure)


async def erase_since(db: Session, channel: Channel, since: datetime) -> None:
    """For a pause that began before the bot heard of it. The pause itself keeps the messages from coming back."""
    late = "(SELECT external FROM messages WHERE channel = ?1 AND time >= ?2)"
    await db.run(f"UPDATE emojis SET wanted = 0 WHERE channel = ?1 AND message IN {late}", channel.id, since)
    await outbox.outdate(db, channel, f"message IN {late}", since)
    if await _delete_messages(db, channel, "channel = ?1 AND time >= ?2", since):
        await outbox.count_change(db, channel.workspace)


async def _erase_workspace(db: Session, erasure: Erasure) -> int:
    scope = (erasure.workspace.platform, erasure.workspace.id)
    count: int = await db.value(f"SELECT count(*) FROM messages WHERE workspace = {ID_OF}", *scope)
    await db.run(f"DELETE FROM workspaces WHERE id = {ID_OF}", *scope)
    return count


async def _erase_member(db: Session, erasure: Erasure) -> int:
    workspace, member = erasure.workspace, erasure.target
    scope = (workspace.platform, workspace.id, member)
    await corrections.delete_where(db, workspace, "author = ?3", member)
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
    await corrections.delete_where(
        db, erasure.workspace, f"{by_message} AND channel = ?4", erasure.target, erasure.channel
    )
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
    await corrections.delete_where(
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
    channel = await channels.find_channel(db, Place(erasure.workspace, erasure.channel))
    if channel is None or channel.enabled_at > erasure.at:
        return 0
    await disabling.turn_off(db, channel, erasure.at)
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
