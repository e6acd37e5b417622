"""What people have said about messages and threads, and with it the record of decisions and tasks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from yoriai.bot.domain.discussion import ON_RECORD, OUTCOMES, Mark, Marking
from yoriai.bot.domain.messages import Message, Place
from yoriai.bot.store import outbox
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Row, Session, as_json, moment, padded

COLUMNS = "target, whole_thread, mark, member, at, owner, remind_at, result, padding, words"
"""All but the channel, for copying."""
IS_HIDDEN = """EXISTS (SELECT 1 FROM marks h WHERE h.channel = m.channel AND h.target IN (m.external, m.thread)
    AND h.mark = 'hidden' AND (h.whole_thread OR h.target = m.external))"""
"""Of the message `m`."""
_IS_ON_RECORD = f"mark IN ({', '.join(repr(str(mark)) for mark in ON_RECORD)})"
ON_RECORD_IN = f"""SELECT target FROM marks WHERE channel = ?1 AND {_IS_ON_RECORD}
    UNION SELECT result FROM marks WHERE channel = ?1 AND result IS NOT NULL"""
"""The messages of the channel `?1` that outlive retention."""
_RIVALS = (OUTCOMES, (Mark.TASK, Mark.DONE))


@dataclass(frozen=True, slots=True)
class Record:
    """A mark on a message that is stored and not hidden."""

    channel: Channel
    mark: Mark
    marking: Marking
    row_id: int
    """The message's."""
    place: Place
    """Where someone must be able to read: its channel, or its thread if that is private."""


async def set_mark(
    db: Session, channel: Channel, target: str, mark: Mark, marking: Marking, *, whole_thread: bool = False
) -> None:
    """It takes the place of any that it contradicts."""
    rivals = next((group for group in _RIVALS if mark in group), ())
    if rivals:
        await db.run(  # No post need be rewritten for a result that is only added.
            """DELETE FROM marks WHERE channel = ?1 AND target = ?2 AND mark = ?3
            AND words IN ('', ?4) AND coalesce(result, ?5) IS ?5""",
            *(channel.id, target, mark, marking.words, marking.result),
        )
        await clear_marks(db, channel, target, rivals)
    await db.run(
        f"INSERT OR IGNORE INTO marks (channel, {COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(channel.id, target, whole_thread, mark, marking.member, marking.at),
        *(marking.owner, marking.remind_at, marking.result, *padded(marking.words)),
    )
    if mark in (Mark.HIDDEN, Mark.MISCOUNTED):
        await outbox.outdate(db, channel, "message = ?2 OR (?3 AND thread = ?2)", target, whole_thread)
        await outbox.count_change(db, channel.workspace)


async def clear_marks(
    db: Session, channel: Channel, target: str, marks: Sequence[Mark], *, whole_thread: bool = False
) -> bool:
    """Returns whether there were any. An outcome that is taken back leaves the posts that show it."""
    cleared = await db.column(
        """DELETE FROM marks WHERE channel = ? AND target = ? AND whole_thread = ?
        AND mark IN (SELECT value FROM json_each(?)) RETURNING mark""",
        *(channel.id, target, whole_thread, as_json(marks)),
    )
    if any(mark in OUTCOMES for mark in cleared):
        await outbox.outdate(db, channel, "message = ?2", target)
        await outbox.count_change(db, channel.workspace)
    return bool(cleared)


async def marks_on(db: Session, channel: Channel, messages: Sequence[Message]) -> dict[str, dict[Mark, Marking]]:
    """By message id. A thread's mark is given to each of its messages."""
    marks: dict[str, dict[Mark, Marking]] = defaultdict(dict)
    threads: dict[str | None, dict[Mark, Marking]] = defaultdict(dict)
    for row in await db.all("SELECT * FROM marks WHERE channel = ?", channel.id):
        (threads if row["whole_thread"] else marks)[row["target"]][Mark(row["mark"])] = _marking(row)
    if threads:
        for message in messages:
            if inherited := threads.get(message.place.thread) or threads.get(message.id):
                marks[message.id] |= inherited
    return dict(marks)


async def marks_of(db: Session, channel: Channel, message: Message) -> dict[Mark, Marking]:
    return (await marks_on(db, channel, [message])).get(message.id, {})


async def is_hidden(db: Session, channel: Channel, message: Message) -> bool:
    return Mark.HIDDEN in await marks_of(db, channel, message)


async def records(db: Session, channels: Sequence[Channel], marks: Sequence[Mark]) -> list[Record]:
    """The latest first."""
    by_id = {channel.id: channel for channel in channels}
    rows = await db.all(
        f"""SELECT k.*, m.id, iif(m.private, m.thread, NULL) AS private_thread
        FROM marks k CROSS JOIN messages m ON m.channel = k.channel AND m.external = k.target
        WHERE k.channel IN (SELECT value FROM json_each(?)) AND k.mark IN (SELECT value FROM json_each(?))
        AND NOT {IS_HIDDEN} ORDER BY k.at DESC""",
        *(as_json(by_id), as_json(marks)),
    )
    return [
        Record(channel, Mark(row["mark"]), _marking(row), row["id"], channel.thread(row["private_thread"]))
        for row in rows
        for channel in [by_id[row["channel"]]]
    ]


async def settled_since(db: Session, channel: Channel, since: datetime) -> list[int]:
    """The row ids of what was decided or done since then, and of the results, however old the messages are."""
    return await db.column(
        """SELECT m.id FROM marks k LEFT JOIN messages r ON r.channel = ?1 AND r.external = k.result
        CROSS JOIN messages m ON m.channel = ?1 AND m.external IN (k.target, k.result)
        WHERE k.channel = ?1 AND k.mark IN (SELECT value FROM json_each(?3)) AND (k.at >= ?2 OR r.time >= ?2)""",
        *(channel.id, since, as_json((*OUTCOMES, Mark.DONE))),
    )


async def take_due_reminders(db: Session, channel: Channel, now: datetime) -> list[tuple[str, str, str | None]]:
    """Each task's message, owner and thread. A reminder is given once."""
    rows = await db.all(
        """UPDATE marks SET remind_at = NULL WHERE channel = ?1 AND remind_at <= ?2
        RETURNING target, owner, (SELECT thread FROM messages WHERE channel = ?1 AND external = target)""",
        *(channel.id, now),
    )
    return [(target, owner, thread) for target, owner, thread in rows]


async def channels_to_remind_in(db: Session, now: datetime) -> list[int]:
    """In a channel that is lost, reminders wait for its return."""
    return await db.column(
        """SELECT DISTINCT channel FROM marks INDEXED BY marks_to_remind
        WHERE remind_at <= ? AND (SELECT loss FROM channels WHERE id = channel) IS NULL""",
        now,
    )


async def follow_move(db: Session, message: Message, old: Channel, to: Channel) -> None:
    """A result that moves ahead of its proposal takes a copy of the mark along, but not the typed words."""
    await db.run(
        f"""REPLACE INTO marks SELECT ?1, {COLUMNS} FROM marks
        WHERE channel = ?2 AND (target = iif(whole_thread, ?3, ?4) OR result = ?4)""",
        *(to.id, old.id, message.place.thread, message.id),
    )
    await db.run(
        """UPDATE marks SET padding = NULL, words = ''
        WHERE channel = ?1 AND target IN (SELECT target FROM marks WHERE channel = ?2 AND result = ?3)""",
        *(to.id, old.id, message.id),
    )
    await db.run("DELETE FROM marks WHERE channel = ? AND target = ? AND NOT whole_thread", old.id, message.id)


async def forget_results(db: Session, channel: Channel, targets: Sequence[str]) -> None:
    """For messages that are erased. The bare mark stays until it expires, as a forum can bring a post back."""
    await db.run(
        """UPDATE marks SET padding = NULL, words = '', result = NULL, remind_at = NULL
        WHERE channel = ? AND target IN (SELECT value FROM json_each(?))""",
        *(channel.id, as_json(targets)),
    )


async def forget_member(db: Session, channel: Channel, member: str) -> None:
    """Their tasks go. What they decided stands, without their name or their words."""
    theirs = "channel = ?1 AND ?2 IN (member, owner)"
    await outbox.outdate(
        db, channel, f"message IN (SELECT target FROM marks WHERE {theirs} AND mark != 'hidden')", member
    )
    await db.run("DELETE FROM marks WHERE channel = ? AND owner = ?", channel.id, member)
    await db.run(f"UPDATE marks SET member = '', padding = NULL, words = '' WHERE {theirs}", channel.id, member)


def _marking(row: Row) -> Marking:
    remind_at = moment(row["remind_at"]) if row["remind_at"] else None
    return Marking(moment(row["at"]), row["member"], row["words"], row["result"], row["owner"], remind_at)
