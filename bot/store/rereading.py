"""The queue of messages that earlier models read. They keep their labels and links until they are read again."""

from yoriai.bot.store.channels import channel_by_id
from yoriai.bot.store.database import Session
from yoriai.bot.store.messages import Stored, by_ids


async def start_with(db: Session, fingerprint: str) -> None:
    """Queues every stored message, unless the models are those of the last start."""
    if await db.value("SELECT fingerprint FROM models") != fingerprint:
        await db.run("REPLACE INTO models (rowid, fingerprint) VALUES (1, ?)", fingerprint)
        await db.run("REPLACE INTO rereading SELECT channel, max(id) FROM messages GROUP BY channel")


async def waiting_channels(db: Session) -> list[int]:
    return await db.column(
        """SELECT channel FROM rereading JOIN channels c ON c.id = channel JOIN workspaces w ON w.id = c.workspace
        WHERE w.removed_at IS NULL ORDER BY up_to DESC"""
    )


async def queued(db: Session, channel_id: int, limit: int) -> list[int]:
    """Row ids, the last stored first."""
    return await db.column(
        """SELECT id FROM messages WHERE channel = ?1 AND id <= (SELECT up_to FROM rereading WHERE channel = ?1)
        ORDER BY id DESC LIMIT ?2""",
        *(channel_id, limit),
    )


async def to_read(db: Session, channel_id: int, ids: list[int]) -> list[Stored]:
    """Those that have no labels yet are in the tagger's own queue."""
    channel = await channel_by_id(db, channel_id)
    return [stored for stored in await by_ids(db, channel, ids) if stored.has_labels] if channel else []


async def done_from(db: Session, channel_id: int, first_id: int | None) -> None:
    """None takes the channel off the queue."""
    if first_id is None:
        await db.run("DELETE FROM rereading WHERE channel = ?", channel_id)
    else:
        await db.run("UPDATE rereading SET up_to = ? WHERE channel = ?", first_id - 1, channel_id)
