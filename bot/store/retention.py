"""Drops what has been kept long enough. Corrections, decisions and open tasks stay until they are deleted."""

from datetime import datetime

from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Session
from yoriai.bot.store.marks import ON_RECORD_IN

BATCH = 500
"""Messages to a transaction, so that live writes get their turn."""


async def expire_messages(db: Session, channel: Channel, before: datetime) -> bool:
    """Drops one batch, and returns whether there may be more."""
    dropped = await db.all(
        f"""DELETE FROM messages WHERE id IN (SELECT id FROM messages
        WHERE channel = ?1 AND time < ?2 AND external NOT IN ({ON_RECORD_IN}) LIMIT ?3) RETURNING 1""",
        *(channel.id, before, BATCH),
    )
    return len(dropped) == BATCH


async def expire_traces(db: Session, channel: Channel, before: datetime) -> None:
    """Drops the rows that only said something about expired messages."""
    await db.run("DELETE FROM reactions WHERE channel = ? AND at < ?", channel.id, before)
    await db.run("DELETE FROM unread WHERE channel = ? AND until < ?", channel.id, before)
    await db.run(
        """DELETE FROM marks WHERE channel = ?1 AND at < ?2 AND NOT whole_thread
        AND NOT EXISTS (SELECT 1 FROM messages WHERE channel = ?1 AND external = target)""",
        *(channel.id, before),
    )
    await db.run("DELETE FROM last_summaries WHERE channel = ? AND until < ?", channel.id, before)
    await db.run("DELETE FROM emojis WHERE channel = ? AND wanted = 0 AND shown = 0", channel.id)


async def expire_private_summaries(db: Session, before: datetime) -> None:
    await db.run("DELETE FROM posts WHERE state = 'private' AND created_at < ?", before)
