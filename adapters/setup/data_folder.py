"""Checks the data folder. It never creates or migrates a database, as an older bot may be running on it."""

import os
import shutil
import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from yoriai.adapters.connector import Finding
from yoriai.adapters.setup import wording as words
from yoriai.bot.store.database import DATABASE_NAME, MIGRATIONS
from yoriai.bot.store.lock import sole_process
from yoriai.classifier.errors import YoriaiError

LOW_BYTES = 200_000_000


def free_bytes(data_dir: Path) -> int:
    return shutil.disk_usage(_nearest_existing(data_dir)).free


def space_finding(data_dir: Path) -> Finding:
    free = free_bytes(data_dir)
    values = {"folder": str(data_dir), "free": f"{free // 10**6:,}", "wanted": str(LOW_BYTES // 10**6)}
    if free < LOW_BYTES:
        return Finding(words.DISK_LOW, words.FREE_SPACE, values)
    return Finding(words.DISK_WORKS, values=values)


def storage_obstacle(data_dir: Path) -> Finding | None:
    """What keeps the bot from starting until the operator acts. A full disk may pass, and is none."""
    folder, database = _nearest_existing(data_dir), data_dir / DATABASE_NAME
    if not (folder.is_dir() and os.access(folder, os.R_OK | os.W_OK | os.X_OK)):
        return Finding(words.UNWRITABLE, words.OWN_FOLDER, {"path": str(folder)})
    # One command under sudo leaves files that the bot's own account cannot open.
    for file in sorted(data_dir.glob("yoriai.*")):
        if not os.access(file, os.R_OK | os.W_OK) and file.exists():
            return Finding(words.UNWRITABLE, words.OWN_FOLDER, {"path": str(file)})
    if not database.exists():
        return None
    try:
        ((version, _),) = _query(database, "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version")
    except sqlite3.DatabaseError as error:
        if free_bytes(data_dir) < LOW_BYTES and isinstance(error, sqlite3.OperationalError):
            return None
        return Finding(words.DATABASE_DAMAGED, words.RESTORE, {"path": str(database), "cause": str(error)})
    if version > len(list(MIGRATIONS.glob("*.sql"))):
        return Finding(words.DATABASE_NEWER, words.UPGRADE, {"path": str(database)})
    return None


def enabled_channels(data_dir: Path) -> dict[str, list[str]]:
    """By platform, those that moderators have enabled in the chat. None before the first start."""
    channels = defaultdict(list)
    try:
        rows = _query(
            data_dir / DATABASE_NAME,
            """SELECT w.platform, c.external FROM channels c JOIN workspaces w ON w.id = c.workspace
            WHERE c.state != 'off' AND NOT c.listed AND w.removed_at IS NULL""",
        )
    except sqlite3.DatabaseError:
        return {}
    for platform, channel in rows:
        channels[platform].append(channel)
    return channels


def is_running(data_dir: Path) -> bool:
    if not (data_dir / DATABASE_NAME).exists():
        return False
    try:
        with sole_process(data_dir):
            return False
    except YoriaiError:
        return True


def _query(database: Path, sql: str) -> list[sqlite3.Row]:
    # A read-only connection would leave its log files behind.
    with closing(sqlite3.connect(f"{database.absolute().as_uri()}?mode=rw", uri=True)) as connection:
        return connection.execute(sql).fetchall()


def _nearest_existing(folder: Path) -> Path:
    return next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
