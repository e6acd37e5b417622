"""The bot's own emojis: the wanted set against the shown set."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Session, as_json, moment
from yoriai.bot.store.messages import Stored
from yoriai.classifier.labels import LABELS, Label


@dataclass(frozen=True, slots=True)
class Change:
    ref: MessageRef
    label: Label
    wanted: bool
    due: datetime


def wanted_labels(stored: Stored, most: int) -> list[Label]:
    """The surest of a message's confident labels, among those that get emojis in its channel."""
    best: dict[Label, float] = {}
    for sentence in stored.tagged.sentences:
        for label in sentence.confident:
            if label in stored.channel.emoji_labels:
                best[label] = max(best.get(label, 0), sentence.scores[LABELS.index(label)])
    return sorted(best, key=lambda label: -best[label])[:most]


async def want(db: Session, stored: Stored, labels: Sequence[Label], due: datetime) -> bool:
    """Makes these a message's only emojis, and returns whether that may take a call.

    A channel that is not active loses emojis, but gains none.
    """
    channel, message = stored.channel, stored.message
    unwanted = await db.all(
        """UPDATE emojis SET wanted = 0 WHERE channel = ? AND message = ?
        AND label NOT IN (SELECT value FROM json_each(?)) RETURNING 1""",
        *(channel.id, message.id, as_json(labels)),
    )
    if channel.active:
        # The worker takes the latest first, so the surest label gets the latest time.
        await db.run_each(
            """INSERT INTO emojis (channel, message, label, thread, author, wanted, due) VALUES (?, ?, ?, ?, ?, 1, ?)
            ON CONFLICT DO UPDATE SET wanted = 1, due = excluded.due""",
            [
                (
                    channel.id,
                    message.id,
                    label,
                    message.place.thread,
                    message.author,
                    due - timedelta(milliseconds=rank),
                )
                for rank, label in enumerate(labels)
            ],
        )
    return bool(unwanted or labels)


async def shown_on(db: Session, stored: Stored) -> list[Label]:
    labels = await db.column(
        "SELECT label FROM emojis WHERE channel = ? AND message = ? AND wanted", stored.channel.id, stored.message.id
    )
    return [label for label in LABELS if label in labels]


async def ever_on(db: Session, stored: Stored) -> list[Label]:
    """With those that a correction has taken off."""
    query = "SELECT label FROM emojis WHERE channel = ? AND message = ?"
    return list(map(Label, await db.column(query, stored.channel.id, stored.message.id)))


async def waiting_channels(db: Session, now: datetime) -> list[int]:
    return await db.column(
        "SELECT DISTINCT channel FROM emojis INDEXED BY emojis_to_set WHERE wanted IS NOT shown AND due <= ?", now
    )


async def drop_stale(db: Session, channel: Channel, before: datetime) -> int:
    """Gives up on emojis that would come too late. Taking one off is never given up."""
    dropped = await db.all(
        """UPDATE emojis INDEXED BY emojis_to_set SET wanted = 0
        WHERE channel = ? AND wanted IS NOT shown AND wanted = 1 AND due < ? RETURNING 1""",
        *(channel.id, before),
    )
    return len(dropped)


async def begin_next(db: Session, channel: Channel, now: datetime) -> Change | None:
    """Removals first, and then the newest: in a flood, some emojis on time beat all of them late."""
    rows = await db.all(
        """UPDATE emojis SET shown = NULL WHERE channel = ?1 AND (message, label) = (
            SELECT message, label FROM emojis INDEXED BY emojis_to_set
            WHERE channel = ?1 AND wanted IS NOT shown AND due <= ?2 ORDER BY wanted, due DESC LIMIT 1
        ) RETURNING *""",
        *(channel.id, now),
    )
    if not rows:
        return None
    (row,) = rows
    ref = MessageRef(channel.thread(row["thread"]), row["message"])
    return Change(ref, Label(row["label"]), bool(row["wanted"]), moment(row["due"]))


_ONE = "channel = ?1 AND message = ?2 AND label = ?3"


async def finish(db: Session, channel: Channel, change: Change) -> None:
    await db.run(f"UPDATE emojis SET shown = ?4 WHERE {_ONE}", channel.id, change.ref.id, change.label, change.wanted)


async def give_up(db: Session, channel: Channel, change: Change) -> None:
    await db.run(f"DELETE FROM emojis WHERE {_ONE}", channel.id, change.ref.id, change.label)


async def postpone(db: Session, channel: Channel, change: Change, until: datetime) -> None:
    await db.run(f"UPDATE emojis SET due = ?4 WHERE {_ONE}", channel.id, change.ref.id, change.label, until)


async def cleared(db: Session, channel: Channel, message: str, labels: Sequence[Label]) -> None:
    """Someone has taken the bot's emojis off, and it does not put them back unasked."""
    await db.run_each(f"DELETE FROM emojis WHERE {_ONE}", [(channel.id, message, label) for label in labels])
