"""Turns a channel off at once, and erases its messages in batches, so that a large one holds up nothing.

The record of erasures says what is left to do, so a kill loses none of it.
"""

from datetime import datetime

from yoriai.bot.store import channels, marks, outbox, schedules
from yoriai.bot.store.channels import Channel, State
from yoriai.bot.store.database import Session
from yoriai.bot.store.erasure_record import Erased
from yoriai.bot.store.retention import BATCH


async def turn_off(db: Session, channel: Channel, at: datetime) -> None:
    """Corrections and bare marks stay: they are moderators' work, and enabling again could not bring them back."""
    await channels.set_state(db, channel, State.OFF, at)
    await schedules.delete_schedule(db, channel)
    await outbox.delete_coming_digest(db, channel.place)
    await marks.forget_results(db, channel, await db.column("SELECT target FROM marks WHERE channel = ?", channel.id))
    await db.run("DELETE FROM reactions WHERE channel = ?", channel.id)


async def unfinished(db: Session) -> list[int]:
    """The disabled channels that still hold messages. One that has only left the settings has its seven days."""
    return await db.column(
        """SELECT c.id FROM channels c JOIN workspaces w ON w.id = c.workspace
        WHERE c.state = 'off' AND EXISTS (SELECT 1 FROM messages WHERE channel = c.id)
        AND EXISTS (SELECT 1 FROM erasures e WHERE e.platform = w.platform AND e.workspace = w.external
            AND e.kind = ? AND e.channel = c.external AND e.at >= c.enabled_at)""",
        Erased.DISABLED,
    )


async def erase_batch(db: Session, channel_id: int) -> bool:
    """Returns False once nothing is left to do."""
    channel = await channels.channel_by_id(db, channel_id)
    if channel is None or channel_id not in await unfinished(db):
        return False
    await db.run(
        "DELETE FROM messages WHERE id IN (SELECT id FROM messages WHERE channel = ? LIMIT ?)", channel_id, BATCH
    )
    await outbox.count_change(db, channel.workspace)  # The text then leaves the log.
    return True
