"""Puts a backup in the database's place, without bringing back erased text or posting a digest again."""

import asyncio
import shutil
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto
from pathlib import Path

import aiosqlite

from yoriai.bot.store import channels, erasure, erasure_record, marks, outbox, schedules, subscriptions
from yoriai.bot.store.backup import copy_database, read_only
from yoriai.bot.store.database import DATABASE_NAME, Database, Row, Session
from yoriai.bot.store.erasure_record import Erasure
from yoriai.bot.store.ledger import read_ledger
from yoriai.bot.store.lock import sole_process
from yoriai.classifier.errors import YoriaiError

_STAGING = "restoring"

# Each post has a random key, and each channel a notice, so a database that was begun afresh shares no post.
_CONTINUES = """SELECT NOT EXISTS (SELECT 1 FROM main.posts WHERE state = 'posted')
    OR EXISTS (SELECT 1 FROM main.posts JOIN present.posts USING (key))"""

# What the platforms have been shown since the backup. A channel enabled since then comes along, off, for its quotes.
# Buttons in the chat name rows by id, so posts keep theirs and no id is given out twice.
_KEEP_SHOWN = f"""
INSERT OR IGNORE INTO main.workspaces (platform, external, removed_at)
    SELECT platform, external, removed_at FROM present.workspaces;
CREATE TEMP TABLE same_workspace AS
    SELECT p.id AS old, m.id AS new, p.removed_at
    FROM present.workspaces p JOIN main.workspaces m USING (platform, external);
INSERT OR IGNORE INTO main.channels (workspace, external, name)
    SELECT new, external, name FROM present.channels JOIN same_workspace ON old = workspace;
CREATE TEMP TABLE same_channel AS
    SELECT p.id AS old, m.id AS new, p.state FROM present.channels p JOIN same_workspace w ON w.old = p.workspace
    JOIN main.channels m ON m.workspace = w.new AND m.external = p.external;
REPLACE INTO main.marks
    SELECT new, {marks.COLUMNS} FROM present.marks JOIN same_channel ON old = channel;
REPLACE INTO main.emojis SELECT new, message, label, thread, author, wanted, shown, due
    FROM present.emojis JOIN same_channel ON old = channel;
INSERT INTO main.sqlite_sequence
    SELECT * FROM present.sqlite_sequence WHERE name NOT IN (SELECT name FROM main.sqlite_sequence);
UPDATE main.sqlite_sequence AS m SET seq = max(m.seq, p.seq) FROM present.sqlite_sequence p WHERE p.name = m.name;
DELETE FROM main.posts WHERE key IN (SELECT key FROM present.posts);
INSERT INTO main.posts (id, workspace, kind, state, key, created_at, language, timezone, sources, source_thread,
    source_message, since, until, channel, thread, external, outdated, member, edits, padding, introduction)
    SELECT iif(id IN (SELECT id FROM main.posts), NULL, id), new, kind, state, key, created_at, language, timezone,
    sources, source_thread, source_message, since, until, channel, thread, external, outdated,
    member, edits, padding, introduction
    FROM present.posts JOIN same_workspace ON old = workspace;
INSERT OR IGNORE INTO main.quotes
    SELECT m.id, c.new, q.message, q.thread, q.author FROM present.quotes q JOIN same_channel c ON c.old = q.channel
    JOIN present.posts p ON p.id = q.post JOIN main.posts m ON m.key = p.key;
"""

# What has been paused, stopped or removed since the backup, and how far the digests have got.
_KEEP_PROGRESS = """
UPDATE main.workspaces SET removed_at = w.removed_at FROM same_workspace w WHERE w.new = id;
UPDATE main.channels AS m SET state = c.state FROM same_channel c
    WHERE c.new = m.id AND (m.state != 'off' OR m.loss = 'unlisted');
UPDATE main.channels AS m SET loss = p.loss, lost_at = p.lost_at, owes_warning = p.owes_warning
    FROM present.channels p JOIN same_channel c ON c.old = p.id WHERE c.new = m.id;
REPLACE INTO main.unread SELECT new, paused, since, until FROM present.unread JOIN same_channel ON old = channel;
DELETE FROM main.marks WHERE channel IN (SELECT new FROM same_channel) AND (channel, target, whole_thread, mark) NOT IN
    (SELECT new, target, whole_thread, mark FROM present.marks JOIN same_channel ON old = channel);
DELETE FROM main.posts WHERE state != 'posted' AND key NOT IN (SELECT key FROM present.posts);
DELETE FROM main.subscriptions WHERE workspace IN (SELECT new FROM same_workspace);
INSERT INTO main.subscriptions SELECT new, member, cron, timezone, language, sources, covered_until, due
    FROM present.subscriptions JOIN same_workspace ON old = workspace;
REPLACE INTO main.last_summaries
    SELECT new, member, until FROM present.last_summaries JOIN same_channel ON old = channel;
DELETE FROM main.schedules
    WHERE channel IN (SELECT new FROM same_channel WHERE old NOT IN (SELECT channel FROM present.schedules));
UPDATE main.schedules AS m SET covered_until = p.covered_until, due = p.due
    FROM present.schedules p JOIN same_channel c ON c.old = p.channel
    WHERE c.new = m.channel AND (p.due > m.due OR p.covered_until > m.covered_until);
"""


class _Present(Enum):
    """How the database in `data_dir` stands to the backup."""

    CONTINUES = auto()
    BEGUN_AFRESH = auto()
    """As when the bot starts again by itself after its database is lost. It knows nothing of the time between."""
    UNREADABLE = auto()


@dataclass(frozen=True, slots=True)
class Restoration:
    erasures: int | None
    """How many were applied again. None where `data_dir` has no readable record of them."""
    messages: int
    corrections: int


@asynccontextmanager
async def restoring(backup: Path, data_dir: Path, now: datetime) -> AsyncIterator[Restoration]:
    """Prepares the backup beside the database, and puts it in place if the block ends without an error."""
    present, staging = data_dir / DATABASE_NAME, data_dir / _STAGING
    with sole_process(data_dir):
        drop_unfinished_restore(data_dir)
        staging.mkdir(mode=0o700)
        try:
            yield await _prepare(backup, present, staging, now)
            for log in ("-wal", "-shm"):
                present.with_name(DATABASE_NAME + log).unlink(missing_ok=True)
            (staging / DATABASE_NAME).replace(present)
        except sqlite3.Error as error:
            raise YoriaiError(f"{backup} cannot be restored: {error}.") from error
        finally:
            shutil.rmtree(staging)


def drop_unfinished_restore(data_dir: Path) -> None:
    """A restore that was killed leaves its copy of the backup, which no erasure would reach."""
    shutil.rmtree(data_dir / _STAGING, ignore_errors=True)


async def _prepare(backup: Path, present: Path, staging: Path, now: datetime) -> Restoration:
    copy_database(backup, staging / DATABASE_NAME)
    async with Database.open(staging) as database:
        erasures = await _erasures_in(present)
        in_ledger, ledger_began = read_ledger(present.parent)
        async with database.write() as db:
            new = await _erase_again(db, sorted({*(erasures or ()), *in_ledger}, key=lambda each: each.at))
        found = _Present.UNREADABLE if erasures is None else _carry_over(present, staging / DATABASE_NAME)
        async with database.write() as db:
            if found is not _Present.CONTINUES:
                await _skip_due_digests(db, now)
            reaches_back = ledger_began is not None and ledger_began <= await db.value("SELECT began FROM lineage")
            whole = reaches_back or found is _Present.CONTINUES
            # If it is not, the bot warns members when it starts.
            await db.run("UPDATE lineage SET is_backup = ?", not whole)
            counts = [await db.value(f"SELECT count(*) FROM {table}") for table in ("messages", "corrections")]
        await database.scrub()
    return Restoration(new if whole else None, *counts)


async def _erasures_in(present: Path) -> list[Erasure] | None:
    if not await asyncio.to_thread(present.exists):
        return None
    # Opening it applies its log and its migrations. It may well be too damaged or too new, and still hold the record.
    with suppress(YoriaiError):
        async with Database.open(present.parent):
            pass
    try:
        async with aiosqlite.connect(read_only(present), uri=True) as connection:
            connection.row_factory = Row
            return await erasure_record.recorded(Session(connection))
    except sqlite3.Error:
        return None


def _carry_over(present: Path, restored: Path) -> _Present:
    """All or nothing: damage to the present database is the usual reason to restore."""
    with closing(sqlite3.connect(restored.resolve().as_uri(), uri=True)) as connection, suppress(sqlite3.Error):
        connection.execute("ATTACH ? AS present", [read_only(present)])
        ((continues,),) = connection.execute(_CONTINUES)
        progress = _KEEP_PROGRESS if continues else ""
        connection.executescript(
            f"PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; BEGIN; {_KEEP_SHOWN} {progress} COMMIT;"
        )
        return _Present.CONTINUES if continues else _Present.BEGUN_AFRESH
    return _Present.UNREADABLE


async def _erase_again(db: Session, erasures: Sequence[Erasure]) -> int:
    applied = set(await erasure_record.recorded(db))
    new = [each for each in erasures if each not in applied]
    for each in new:
        await erasure.erase(db, each)
    return len(new)


async def _skip_due_digests(db: Session, now: datetime) -> None:
    """They may have been posted since the backup. What was waiting is looked for on the platform before it is sent."""
    await db.run("UPDATE posts SET state = 'sending' WHERE state = 'waiting'")
    await db.run("UPDATE marks SET remind_at = NULL WHERE remind_at <= ?", now)
    for each in await subscriptions.due_by(db, now):
        moved = replace(each, covered_until=each.recurrence.latest(now), due=each.recurrence.after(now))
        await subscriptions.save(db, moved)
    for channel in await channels.all_channels(db):
        if (schedule := await schedules.schedule_of(db, channel)) and schedule.due <= now:
            recurrence = schedule.recurrence
            moved_on = replace(schedule, covered_until=recurrence.latest(now), due=recurrence.after(now))
            await schedules.save_schedule(db, channel, moved_on)
            await outbox.delete_coming_digest(db, channel.place)
