"""Puts a backup in the database's place, without bringing back erased text or posting a digest again."""

import asyncio
import shutil
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

import aiosqlite

from yoriai.bot.store import channels, erasure, schedules
from yoriai.bot.store.backup import copy_database, read_only
from yoriai.bot.store.database import DATABASE_NAME, Database, Row, Session
from yoriai.bot.store.erasure import Erasure
from yoriai.bot.store.lock import sole_process
from yoriai.classifier.errors import YoriaiError

# What the platforms have been shown since the backup, and what moderators have since hidden or paused.
_CARRY_OVER = """
PRAGMA foreign_keys = ON;
BEGIN;
CREATE TEMP TABLE same_workspace AS
    SELECT p.id AS old, m.id AS new, p.removed_at
    FROM present.workspaces p JOIN main.workspaces m USING (platform, external);
CREATE TEMP TABLE same_channel AS
    SELECT p.id AS old, m.id AS new, p.state FROM present.channels p JOIN same_workspace w ON w.old = p.workspace
    JOIN main.channels m ON m.workspace = w.new AND m.external = p.external;
UPDATE main.workspaces SET removed_at = w.removed_at FROM same_workspace w WHERE w.new = id;
UPDATE main.channels AS m SET state = c.state FROM same_channel c WHERE c.new = m.id AND m.state != 'off';
REPLACE INTO main.unread SELECT new, paused, since, until FROM present.unread JOIN same_channel ON old = channel;
REPLACE INTO main.marks
    SELECT new, target, whole_thread, mark, member, at FROM present.marks JOIN same_channel ON old = channel;
REPLACE INTO main.emojis SELECT new, message, label, thread, author, wanted, shown, due
    FROM present.emojis JOIN same_channel ON old = channel;
UPDATE main.schedules AS m SET covered_until = p.covered_until, due = p.due
    FROM present.schedules p JOIN same_channel c ON c.old = p.channel WHERE c.new = m.channel AND p.due > m.due;
DELETE FROM main.posts WHERE key IN (SELECT key FROM present.posts WHERE state != 'private');
INSERT INTO main.posts (workspace, kind, state, key, created_at, language, timezone, sources, source_thread,
    source_message, since, until, channel, thread, external, outdated)
    SELECT new, kind, state, key, created_at, language, timezone, sources, source_thread,
    source_message, since, until, channel, thread, external, outdated
    FROM present.posts JOIN same_workspace ON old = workspace WHERE state != 'private';
INSERT OR IGNORE INTO main.quotes
    SELECT m.id, c.new, q.message, q.thread, q.author FROM present.quotes q JOIN same_channel c ON c.old = q.channel
    JOIN present.posts p ON p.id = q.post JOIN main.posts m ON m.key = p.key;
COMMIT;
"""


@dataclass(frozen=True, slots=True)
class Restoration:
    erasures: int | None
    """How many were applied again. None where `data_dir` has no readable record of them."""
    messages: int
    corrections: int


@asynccontextmanager
async def restoring(backup: Path, data_dir: Path, now: datetime) -> AsyncIterator[Restoration]:
    """Prepares the backup beside the database, and puts it in place if the block ends without an error."""
    present, staging = data_dir / DATABASE_NAME, data_dir / "restoring"
    with sole_process(data_dir):
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir(mode=0o700)
        try:
            yield await _prepare(backup, present, staging, now)
            for log in ("-wal", "-shm"):
                present.with_name(DATABASE_NAME + log).unlink(missing_ok=True)
            (staging / DATABASE_NAME).replace(present)
        finally:
            shutil.rmtree(staging)


async def _prepare(backup: Path, present: Path, staging: Path, now: datetime) -> Restoration:
    try:
        copy_database(backup, staging / DATABASE_NAME)
    except sqlite3.Error as error:
        raise YoriaiError(f"{backup} cannot be restored: {error}.") from error
    async with Database.open(staging) as database:
        erasures = await _erasures_in(present)
        carried_over = erasures is not None and _carry_over(present, staging / DATABASE_NAME)
        async with database.write() as db:
            new = await _erase_again(db, erasures or ())
            if not carried_over:
                await _skip_due_digests(db, now)
            counts = [await db.value(f"SELECT count(*) FROM {table}") for table in ("messages", "corrections")]
        await database.scrub()
    return Restoration(None if erasures is None else new, *counts)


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
            return await erasure.recorded(Session(connection))
    except sqlite3.Error:
        return None


def _carry_over(present: Path, restored: Path) -> bool:
    """All or nothing: damage to the present database is the usual reason to restore."""
    with closing(sqlite3.connect(restored.resolve().as_uri(), uri=True)) as connection, suppress(sqlite3.Error):
        connection.execute("ATTACH ? AS present", [read_only(present)])
        connection.executescript(_CARRY_OVER)
        return connection.execute("SELECT 1 FROM same_channel").fetchone() is not None
    return False


async def _erase_again(db: Session, erasures: Sequence[Erasure]) -> int:
    applied = set(await erasure.recorded(db))
    new = [each for each in erasures if each not in applied]
    for each in new:
        await erasure.erase(db, each)
    return len(new)


async def _skip_due_digests(db: Session, now: datetime) -> None:
    """They may have been posted since the backup. What was waiting is looked for on the platform before it is sent."""
    await db.run("UPDATE posts SET state = 'sending' WHERE state = 'waiting'")
    for channel in await channels.all_channels(db):
        if (schedule := await schedules.schedule_of(db, channel)) and schedule.due <= now:
            recurrence = schedule.recurrence
            moved_on = replace(schedule, covered_until=recurrence.latest(now), due=recurrence.after(now))
            await schedules.save_schedule(db, channel, moved_on)
