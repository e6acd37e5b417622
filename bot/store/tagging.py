"""The queue of messages that wait for labels."""

import json
from collections.abc import Collection, Sequence
from datetime import datetime

import numpy as np
from numpy.typing import NDArray

from yoriai.bot.domain.messages import Workspace
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.bot.store import linking
from yoriai.bot.store.channels import channel_by_id
from yoriai.bot.store.database import Session, as_json, moment
from yoriai.bot.store.messages import Stored, by_ids, encode_sentences
from yoriai.bot.store.workspaces import ID_OF, workspace_of
from yoriai.classifier.learning import review_priority


async def waiting_workspaces(db: Session, but: Collection[int]) -> dict[Workspace, bool]:
    """Each workspace with messages to tag but those, and whether any of them is live."""
    rows = await db.all(
        """SELECT platform, external AS workspace_external,
        (SELECT live FROM messages WHERE workspace = w.id AND stage = 0 AND id NOT IN (SELECT value FROM json_each(?))
            ORDER BY live DESC LIMIT 1) AS live
        FROM workspaces w WHERE removed_at IS NULL AND live IS NOT NULL""",
        as_json(but),
    )
    return {workspace_of(row): bool(row["live"]) for row in rows}


async def backlog(db: Session) -> int:
    count: int = await db.value("SELECT count(*) FROM messages WHERE stage = 0")
    return count


async def live_waiting_since(db: Session) -> datetime | None:
    seconds = await db.value(
        """SELECT min(m.changed_at) FROM workspaces w CROSS JOIN messages m ON m.workspace = w.id
        WHERE w.removed_at IS NULL AND m.stage = 0 AND m.live = 1"""
    )
    return moment(seconds) if seconds else None


async def next_to_tag(db: Session, workspace: Workspace, live: bool, limit: int, but: Collection[int]) -> list[Stored]:
    """The oldest first."""
    rows = await db.all(
        f"""SELECT channel, json_group_array(id) FROM (SELECT channel, id FROM messages
        WHERE workspace = {ID_OF} AND stage = 0 AND live = ?3 AND id NOT IN (SELECT value FROM json_each(?5))
        ORDER BY time LIMIT ?4) GROUP BY channel""",
        *(workspace.platform, workspace.id, live, limit, as_json(but)),
    )
    waiting = []
    for channel_id, ids in rows:
        if channel := await channel_by_id(db, channel_id):
            waiting += await by_ids(db, channel, json.loads(ids))
    return sorted(waiting, key=lambda stored: stored.message.time or stored.changed_at)


async def save_labels(db: Session, results: Sequence[tuple[Stored, TaggedMessage]]) -> list[Stored]:
    """Saves what the model made of each message that has not changed meanwhile, and returns those."""
    rows = await db.all(
        "SELECT id, revision FROM messages WHERE id IN (SELECT value FROM json_each(?))",
        as_json(stored.id for stored, _ in results),
    )
    revisions = {row["id"]: row["revision"] for row in rows}
    current = [(stored, tagged) for stored, tagged in results if revisions.get(stored.id) == stored.revision]
    await db.run_each(
        "UPDATE contents SET sentences = ?, vectors = ?, signals = ? WHERE message = ?",
        [
            (encode_sentences(tagged.sentences), _bytes(tagged.vectors), _bytes(tagged.signals), stored.id)
            for stored, tagged in current
        ],
    )
    await db.run_each(
        # One that is read again stays reviewed.
        "UPDATE messages SET stage = 1, review_priority = ? * (stage = 0 OR review_priority > 0) WHERE id = ?",
        [(_priority(tagged), stored.id) for stored, tagged in current],
    )
    await linking.relink_around(db, [stored.id for stored, _ in current])
    return [stored for stored, _ in current]


async def most_instructive(db: Session, channel_ids: Sequence[int]) -> int | None:
    """The message that the model would learn most from, among those that every reader of its channel may see."""
    message_id: int | None = await db.value(
        """SELECT id FROM messages WHERE review_priority > 0 AND id IN (SELECT
            (SELECT id FROM messages WHERE channel = value AND NOT private AND stage > 0
            ORDER BY review_priority DESC LIMIT 1)
        FROM json_each(?)) ORDER BY review_priority DESC LIMIT 1""",
        as_json(channel_ids),
    )
    return message_id


async def mark_reviewed(db: Session, message_id: int) -> None:
    await db.run("UPDATE messages SET review_priority = 0 WHERE id = ?", message_id)


def _priority(tagged: TaggedMessage) -> float:
    if tagged.message.private or not tagged.sentences:
        return 0
    return review_priority(np.array([sentence.scores for sentence in tagged.sentences]))


def _bytes(rows: NDArray[np.float16] | None) -> bytes | None:
    return None if rows is None else rows.astype("<f2").tobytes()
