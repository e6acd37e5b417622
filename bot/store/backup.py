"""Copies the database, also while the bot writes to it."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from yoriai.bot.store.database import BUSY_MILLISECONDS, DATABASE_NAME
from yoriai.classifier.errors import YoriaiError


def back_up(data_dir: Path, destination: Path) -> None:
    """The file appears whole or not at all, for its owner's eyes alone."""
    if destination.resolve().is_relative_to(data_dir.resolve()):
        raise YoriaiError(f"{destination} is inside data_dir, where erased text must not stay. Choose another place.")
    if destination.exists():
        raise YoriaiError(f"{destination} already exists. Choose another name.")
    if not destination.parent.is_dir():
        raise YoriaiError(f"{destination.parent}: no such folder.")
    with tempfile.TemporaryDirectory(dir=destination.parent, prefix=".yoriai-") as folder:
        copy = Path(folder) / DATABASE_NAME
        try:
            copy_database(data_dir / DATABASE_NAME, copy)
        except sqlite3.Error as error:
            raise YoriaiError(f"Cannot copy {data_dir / DATABASE_NAME} to {destination}: {error}.") from error
        copy.replace(destination)


def copy_database(source: Path, destination: Path) -> None:
    """A checked copy of one moment, as a single file."""
    destination.touch(mode=0o600)
    with (
        closing(sqlite3.connect(read_only(source), uri=True, timeout=BUSY_MILLISECONDS / 1000)) as original,
        closing(sqlite3.connect(destination)) as copy,
    ):
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("the database is damaged")
        if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'erasures'").fetchone():
            raise sqlite3.DatabaseError("it is not Yoriai's database")
        if copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'lineage'").fetchone():
            copy.executescript("UPDATE lineage SET is_backup = 1")


def read_only(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"
