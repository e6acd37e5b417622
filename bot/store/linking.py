"""The queue of messages that wait for links. Its queries mirror what `link_messages` looks back at."""

from collections.abc import Sequence
from datetime import datetime

from yoriai.bot.domain.messages import Place
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.bot.store.database import Session, as_json, moment
from yoriai.bot.store.workspaces import workspace_of
from yoriai.classifier.items.links.context import WINDOW

_CHOSEN = "FROM json_each(?1) JOIN messages m ON m.id = value JOIN messages n ON n.id IN"


def _neighbours(comparison: str, order: str, same: str = "") -> str:
    return f"""SELECT n.id {_CHOSEN} (SELECT id FROM messages WHERE channel = m.channel {same}
        AND (time, external) {comparison} (m.time, m.external)
        ORDER BY time {order}, external {order} LIMIT {WINDOW + 1})"""


def _related(condition: str) -> str:
    return f"SELECT n.id {_CHOSEN} (SELECT id FROM messages WHERE channel = m.channel AND {condition})"


_SAME_THREAD = "AND thread = m.thread"
_LOOKED_BACK_AT = " UNION ".join(
    (
        _neighbours("<=", "DESC"),
        _neighbours("<=", "DESC", _SAME_THREAD),
        _related("external IN (m.reply_to, m.thread)"),
        _related("thread = m.thread ORDER BY time, external LIMIT 1"),
    )
)
_LOOKING_BACK = " UNION ".join(
    (
        _neighbours(">=", "ASC"),
        _neighbours(">=", "ASC", _SAME_THREAD),
        _related("reply_to = m.external"),
        _related("thread = m.external"),
        _related(
            """thread = CASE WHEN NOT EXISTS (SELECT 1 FROM messages WHERE channel = m.channel AND thread = m.thread
            AND (time, external) < (m.time, m.external)) THEN m.thread END"""
        ),
    )
)


async def relink_around(db: Session, ids: Sequence[int]) -> None:
    """Queues some messages that have changed or are about to go, and every later one whose links may depend on them."""
    await db.run(
        f"UPDATE messages SET stage = 1, revision = revision + 1 WHERE id IN ({_LOOKING_BACK}) AND +stage > 0",
        as_json(ids),
    )


async def waiting_channels(db: Session) -> list[int]:
    return await db.column(
        """SELECT c.id FROM channels c JOIN workspaces w ON w.id = c.workspace WHERE w.removed_at IS NULL
        AND EXISTS (SELECT 1 FROM messages WHERE channel = c.id AND stage < 2 AND stage = 1)"""
    )


async def next_to_link(db: Session, channel_id: int, limit: int) -> tuple[list[int], list[int]]:
    """The oldest messages that wait for links and follow none that waits for labels, and all that they look back at."""
    ids = await db.column(
        """SELECT id FROM messages INDEXED BY messages_unfinished
        WHERE channel = ?1 AND stage < 2 AND stage = 1 AND time < coalesce(
            (SELECT min(time) FROM messages INDEXED BY messages_unfinished WHERE channel = ?1 AND stage < 2
            AND stage = 0), 1e18
        ) ORDER BY time LIMIT ?2""",
        channel_id,
        limit,
    )
    return ids, await db.column(_LOOKED_BACK_AT, as_json(ids)) if ids else []


async def save_links(db: Session, results: Sequence[tuple[int, int, TaggedMessage]]) -> None:
    """Takes each message's row id, the revision that was read, and its leads."""
    await db.run_each(
        "UPDATE messages SET leads = ?3, stage = 2 WHERE id = ?1 AND revision = ?2",
        [(message_id, revision, as_json(tagged.leads)) for message_id, revision, tagged in results],
    )


async def unfinished_since(db: Session, since: datetime) -> dict[Place, datetime]:
    """For each channel with messages from `since` on that wait for labels or links, the time of the oldest."""
    rows = await db.all(
        """SELECT w.platform, w.external AS workspace_external, c.external, oldest
        FROM (SELECT channel, min(time) AS oldest FROM messages INDEXED BY messages_unfinished
            WHERE stage < 2 AND time >= ? GROUP BY channel)
        JOIN channels c ON c.id = channel JOIN workspaces w ON w.id = c.workspace""",
        since,
    )
    return {Place(workspace_of(row), row["external"]): moment(row["oldest"]) for row in rows}
