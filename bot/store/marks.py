"""What people have said about messages and threads: resolved, decided, miscounted or hidden."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from yoriai.bot.domain.discussion import Mark, Marking
from yoriai.bot.domain.messages import Message
from yoriai.bot.store import outbox
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Session, as_json, moment


async def set_mark(
    db: Session, channel: Channel, target: str, mark: Mark, member: str, now: datetime, *, whole_thread: bool = False
) -> None:
    await db.run(
        "INSERT OR IGNORE INTO marks VALUES (?, ?, ?, ?, ?, ?)", channel.id, target, whole_thread, mark, member, now
    )
    if mark in (Mark.HIDDEN, Mark.MISCOUNTED):
        await outbox.outdate(db, channel, "message = ?2 OR (?3 AND thread = ?2)", target, whole_thread)
        await outbox.count_change(db, channel.workspace)


async def clear_marks(
    db: Session, channel: Channel, target: str, marks: Sequence[Mark], *, whole_thread: bool = False
) -> bool:
    """Returns whether there were any."""
    return bool(
        await db.all(
            """DELETE FROM marks WHERE channel = ? AND target = ? AND whole_thread = ?
            AND mark IN (SELECT value FROM json_each(?)) RETURNING 1""",
            *(channel.id, target, whole_thread, as_json(marks)),
        )
    )


async def marks_on(db: Session, channel: Channel, messages: Sequence[Message]) -> dict[str, dict[Mark, Marking]]:
    """By message id. A thread's mark is given to each of its messages."""
    marks: dict[str, dict[Mark, Marking]] = defaultdict(dict)
    threads: dict[str | None, dict[Mark, Marking]] = defaultdict(dict)
    for row in await db.all("SELECT * FROM marks WHERE channel = ?", channel.id):
        (threads if row["whole_thread"] else marks)[row["target"]][Mark(row["mark"])] = Marking(
            moment(row["at"]), row["member"]
        )
    if threads:
        for message in messages:
            if inherited := threads.get(message.place.thread) or threads.get(message.id):
                marks[message.id] |= inherited
    return dict(marks)
