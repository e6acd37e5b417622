"""The queue of messages that earlier models read. They keep their labels and links until they are read again."""

from collections.abc import Sequence

from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.bot.store import tagging
from yoriai.bot.store.channels import channel_by_id
from yoriai.bot.store.database import Session, as_json
from yoriai.bot.store.messages import Stored, by_ids


async def start_with(db: Session, fingerprint: str) -> None:
    """Queues every stored message, unless the models are those of the last start."""
    if await db.value("SELECT fingerprint FROM models") != fingerprint:
        await db.run("REPLACE INTO models (rowid, fingerprint) VALUES (1, ?)", fingerprint)
        await db.run("REPLACE INTO rereading SELECT channel, max(id) FROM messages GROUP BY channel")


async def waiting_channels(db: Session) -> list[int]:
    """Not one whose messages wait for labels or links: the oldest are linked first, and new ones would never be."""
    return await db.column(
        """SELECT channel FROM rereading r JOIN channels c ON c.id = channel JOIN workspaces w ON w.id = c.workspace
        WHERE w.removed_at IS NULL AND NOT EXISTS (SELECT 1 FROM messages WHERE channel = r.channel AND stage < 2)
        ORDER BY up_to DESC"""
    )


async def next_to_read(db: Session, channel_id: int, limit: int) -> list[Stored]:
    """The last stored first."""
    channel = await channel_by_id(db, channel_id)
    return await by_ids(db, channel, await _queued(db, channel_id, limit)) if channel else []


async def save(db: Session, channel_id: int, results: Sequence[tuple[Stored, TaggedMessage]]) -> None:
    """Moves the queue on, but never past a message that changed meanwhile, or whose neighbour did."""
    read = [(stored, tagged) for stored, tagged in results if tagged.sentences]
    passed_over = [stored.id for stored, tagged in results if not tagged.sentences]
    # One that the model fails on keeps its labels, and nothing else of the old reading.
    await db.run(
        "UPDATE contents SET vectors = NULL, signals = NULL WHERE message IN (SELECT value FROM json_each(?))",
        as_json(passed_over),
    )
    done = {*passed_over, *(stored.id for stored in await tagging.save_labels(db, read))}
    left = next((each for each in await _queued(db, channel_id, len(results) + 1) if each not in done), None)
    if left is None:
        await db.run("DELETE FROM rereading WHERE channel = ?", channel_id)
    else:
        await db.run("UPDATE rereading SET up_to = ? WHERE channel = ?", left, channel_id)


async def _queued(db: Session, channel_id: int, limit: int) -> list[int]:
    # The + has SQLite walk down the row ids, and not sort the whole channel for each batch.
    return await db.column(
        """SELECT id FROM messages WHERE +channel = ?1 AND id <= (SELECT up_to FROM rereading WHERE channel = ?1)
        ORDER BY id DESC LIMIT ?2""",
        *(channel_id, limit),
    )
