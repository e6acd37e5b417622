"""Stores arriving messages, so that repeats and late events change nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from yoriai.bot.domain.messages import Message
from yoriai.bot.store import corrections, erasure, erasure_record, losses, marks, names, outbox, reactions
from yoriai.bot.store.channels import Channel, State, channel_by_id
from yoriai.bot.store.database import Row, Session, as_json
from yoriai.bot.store.erasure_record import Erased, Erasure


@dataclass(frozen=True, slots=True)
class Arrival:
    now: datetime
    kept_since: datetime
    """Older messages are past retention."""
    live: bool
    """Whether they were seen as they were posted."""
    current: bool
    """Whether they were just read from the platform, reactions and all, rather than told by an event."""
    deletions_are_final: bool
    anonymous_name: re.Pattern[str] | None = None


async def save_messages(db: Session, channel: Channel, messages: Sequence[Message], arrival: Arrival) -> None:
    """Saves one channel's new and edited messages."""
    arrived = {message.id: _storable(message) for message in messages}
    rows = await db.all(
        """SELECT m.*, c.author_name, c.text FROM messages m JOIN contents c ON c.message = m.id
        WHERE m.channel = ? AND m.external IN (SELECT value FROM json_each(?))""",
        channel.id,
        as_json(arrived),
    )
    stored = {row["external"]: row for row in rows}
    for external in [each for each in stored if not arrived[each].author]:  # Stored before it was to be passed over.
        author = stored.pop(external)["author"]
        await erasure.erase(db, Erasure(channel.workspace, Erased.MEMBER, arrival.now, target=author))
    unknown = [message for message in arrived.values() if message.id not in stored]
    reading = channel.state is not State.OFF and not channel.owes_warning
    new = await _admitted(db, channel, unknown, arrival) if unknown and reading else []
    # A repeated or late event may carry a name that has since changed.
    named = list(arrived.values()) if arrival.current else new if arrival.live else []
    # An adapter gives the id where it has no name yet.
    if authors := {each.author: each.author_name for each in named if each.author_name != each.author}:
        await names.follow(db, channel.workspace, authors, arrival.kept_since, arrival.anonymous_name)
    for external, row in stored.items():
        await _update(db, channel, arrived[external], row, arrival)
    for message in unknown:
        if message.edited:
            await _edit_unstored(db, channel, message, arrival)
    await _insert(db, channel, new, arrival)
    if arrival.current:
        await losses.regain_messages(db, channel, list(arrived))
        await reactions.replace_reactions(db, channel, [*new, *(arrived[external] for external in stored)], arrival.now)


async def follow_move(db: Session, message: Message, to: Channel | None, now: datetime) -> None:
    """Takes a message out of the channel that it has left. Its corrections and marks go with it, if the bot does."""
    workspace = message.place.workspace
    left = await db.column(
        """SELECT c.id FROM messages m JOIN channels c ON c.id = m.channel JOIN workspaces w ON w.id = c.workspace
        WHERE m.external = ? AND w.platform = ? AND w.external = ? AND c.external != ?""",
        message.id,
        workspace.platform,
        workspace.id,
        message.place.channel,
    )
    for channel_id in left:
        old = await channel_by_id(db, channel_id)
        assert old is not None
        if to is not None and to.state is not State.OFF:
            await db.run(
                "UPDATE corrections SET channel = ?, thread = ? WHERE workspace = ? AND channel = ? AND message = ?",
                *(to.place.channel, message.place.thread, old.workspace_id, old.place.channel, message.id),
            )
            await marks.follow_move(db, message, old, to)
        await erasure.erase(db, Erasure(workspace, Erased.MESSAGE, now, old.place.channel, message.id))


def _storable(message: Message) -> Message:
    """SQLite refuses a lone surrogate, which JSON can carry."""
    text, name = (value.encode(errors="replace").decode() for value in (message.text, message.author_name))
    return replace(message, text=text, author_name=name)


async def _update(db: Session, channel: Channel, message: Message, row: Row, arrival: Arrival) -> None:
    version, stored_version = message.edited.timestamp() if message.edited else 0, row["edited"] or 0
    if arrival.live and not row["live"]:  # Catch-up came first.
        await db.run("UPDATE messages SET live = 1, stage = 0, revision = revision + 1 WHERE id = ?", row["id"])
    if arrival.current and (message.place.thread, message.private) != (row["thread"], row["private"]):
        await db.run(
            """UPDATE messages SET thread = ?, private = ?, reply_to = ?, url = ?, stage = 0,
            revision = revision + 1 WHERE id = ?""",
            *(message.place.thread, message.private, message.reply_to, message.url, row["id"]),
        )
        await outbox.outdate(db, channel, "message = ?2", message.id)
    # The platform may have been slow to give the name.
    if message.author_name not in (row["author_name"], row["author"]) and (
        arrival.current or row["author_name"] == row["author"]
    ):
        await db.run("UPDATE contents SET author_name = ? WHERE message = ?", message.author_name, row["id"])
    # Only a fresh read tells the later of two edits that share a timestamp, or that a mention's name has changed.
    if not (version > stored_version or (version == stored_version and arrival.current)):
        return
    if message.text == row["text"]:
        if version > stored_version:
            await db.run("UPDATE messages SET edited = ? WHERE id = ?", message.edited, row["id"])
        return
    await db.run(
        """UPDATE messages SET edited = ?, mentions = ?, changed_at = ?, leads = '[]', stage = 0,
        revision = revision + 1
        WHERE id = ?""",
        *(message.edited, as_json(message.mentions), arrival.now, row["id"]),
    )
    await db.run(
        """REPLACE INTO contents (message, author_name, text) SELECT message, author_name, ? FROM contents
        WHERE message = ?""",
        *(message.text, row["id"]),
    )
    if version == stored_version and _only_names_differ(row["text"], message):
        await names.follow_mentions(db, channel, message, row["text"])
    await _forget_old_text(db, channel, message, arrival.now)


def _only_names_differ(old_text: str, message: Message) -> bool:
    """For two texts with one timestamp. A name, of a member, a role or a channel, follows @ or #."""
    old, new = (re.split("[@#]", text) for text in (old_text, message.text))
    return len(old) == len(new) and old[0] == new[0]


async def _edit_unstored(db: Session, channel: Channel, message: Message, arrival: Arrival) -> None:
    """Corrections and posted digests outlive the stored message, and an edit reaches them too."""
    assert message.edited is not None
    ((quoted, corrected),) = await db.all(
        """SELECT EXISTS (SELECT 1 FROM quotes JOIN posts ON id = post
            WHERE quotes.channel = ?1 AND message = ?2 AND created_at < ?5),
        EXISTS (SELECT 1 FROM corrections WHERE workspace = ?3 AND channel = ?4 AND message = ?2
            AND coalesce(at, 0) < ?5 AND NOT instr(?6, text))""",
        *(channel.id, message.id, channel.workspace_id, channel.place.channel, message.edited, message.text),
    )
    if quoted or corrected:
        known = (await erasure_record.erased_among(db, channel.place, Erased.EDIT, [message.id])).get(message.id, 0)
        if known < message.edited.timestamp() or (corrected and arrival.current):
            await _forget_old_text(db, channel, message, arrival.now)


async def _forget_old_text(db: Session, channel: Channel, message: Message, now: datetime) -> None:
    place = channel.place
    if message.edited:
        await erasure_record.record(
            db, Erasure(place.workspace, Erased.EDIT, message.edited, place.channel, message.id)
        )
    edited_away = "channel = ?3 AND message = ?4 AND NOT instr(?5, text)"
    await corrections.retract_where(db, place.workspace, now, edited_away, place.channel, message.id, message.text)
    await outbox.outdate(db, channel, "message = ?2", message.id)
    await outbox.count_change(db, place.workspace)


async def _admitted(db: Session, channel: Channel, messages: Sequence[Message], arrival: Arrival) -> list[Message]:
    """Leaves out what is too old, deleted, posted during a pause, or by someone who opted out or cannot.

    What is on record is never too old to follow a move.
    """
    named = [name for each in messages for name in (each.id, each.place.thread, each.author) if name]
    erased = await erasure_record.erased_by_kind(db, channel.place, named)
    pauses = await db.all(
        "SELECT since, coalesce(until, 1e18) FROM unread WHERE channel = ? AND paused = 1", channel.id
    )
    earliest = max(arrival.kept_since, channel.history_from).timestamp()
    on_record = () if arrival.deletions_are_final else await db.column(marks.ON_RECORD_IN, channel.id)

    admitted, unread = [], []
    for message in messages:
        time = (message.time or arrival.now).timestamp()
        deleted = message.id in erased[Erased.MESSAGE] or message.place.thread in erased[Erased.THREAD]
        if (time < earliest and message.id not in on_record) or (deleted and arrival.deletions_are_final):
            continue
        forgotten = time <= erased[Erased.MEMBER].get(message.author, 0)
        if not message.author or message.author in erased[Erased.OPTOUT] or forgotten:
            unread.append((channel.id, time))
        elif not any(since <= time < until for since, until in pauses):
            admitted.append(message)
    await db.run_each("INSERT OR IGNORE INTO unread VALUES (?1, 0, ?2, ?2)", unread)
    return admitted


async def _insert(db: Session, channel: Channel, messages: Sequence[Message], arrival: Arrival) -> None:
    await db.run_each(
        """INSERT INTO messages
        (workspace, channel, external, thread, private, reply_to, author, mentions, url, time, edited, changed_at, live)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [
            (
                *(
                    channel.workspace_id,
                    channel.id,
                    each.id,
                    each.place.thread,
                    each.private,
                    each.reply_to,
                    each.author,
                ),
                *(as_json(each.mentions), each.url, each.time or arrival.now, each.edited, arrival.now, arrival.live),
            )
            for each in messages
        ],
    )
    await db.run_each(
        """INSERT INTO contents (message, author_name, text) SELECT id, ?, ? FROM messages
        WHERE channel = ? AND external = ?""",
        [(each.author_name, each.text, channel.id, each.id) for each in messages],
    )
    await reactions.note_members(db, channel, [(each.author, each.time or arrival.now) for each in messages])
