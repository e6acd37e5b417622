"""Drops what has been kept long enough. Corrections stay until they are deleted."""

from datetime import datetime

from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Session

BATCH = 500
"""Messages to a transaction, so that live writes get their turn."""


async def expire_messages(db: Session, channel: Channel, before: datetime) -> bool:
    """Drops one batch, and returns whether there may be more."""
    dropped = await db.all(
        "DELETE FROM messages WHERE id IN (SELECT id FROM messages WHERE channel = ? AND time < ? LIMIT ?) RETURNING 1",
        *(channel.id, before, BATCH),
    )
    return len(dropped) == BATCH


async def expire_traces(db: Session, channel: Channel, before: datetime) -> None:
    """Drops the rows that only said something about expired messages."""
    await db.run("DELETE FROM reactions WHERE channel = ? AND at < ?", channel.id, before)
    await db.run("DELETE FROM unread WHERE channel = ? AND until < ?", channel.id, before)
    await db.run("DELETE FROM marks WHERE channel = ? AND at < ? AND NOT whole_thread", channel.id, before)
    await db.run("DELETE FROM emojis WHERE channel = ? AND wanted = 0 AND shown = 0", channel.id)


async def expire_private_summaries(db: Session, before: datetime) -> None:
    await db.run("DELETE FROM posts WHERE state = 'private' AND created_at < ?", before)
