"""Connections, transactions and migrations."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from yoriai.classifier.errors import YoriaiError

DATABASE_NAME = "yoriai.db"
LEDGER_NAME = "erasures.db"
MIGRATIONS = Path(__file__).parent / "migrations"
READERS = 4
BUSY_MILLISECONDS = 30_000

# At a host bot's debug level aiosqlite would log each query's parameters, which hold members' text.
logging.getLogger("aiosqlite").setLevel(logging.INFO)

Row = sqlite3.Row
_Decoded = TypeVar("_Decoded")


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def as_json(values: Iterable[object]) -> str:
    """A list for a column, or for `json_each` in a query."""
    return json.dumps(list(values), ensure_ascii=False, separators=(",", ":"))


def padded(text: str) -> tuple[bytes | None, str]:
    """For a `padding` column that has no default, and the typed text that follows it."""
    return (bytes(1024) if text else None), text.encode(errors="replace").decode()


async def decoded(rows: Sequence[Row], decode: Callable[[Row], _Decoded]) -> list[_Decoded]:
    """Many rows, or long ones, are decoded off the event loop."""
    if len(rows) <= 100 and sum(len(value) for row in rows for value in row if isinstance(value, str)) <= 100_000:
        return [decode(row) for row in rows]
    return await asyncio.to_thread(lambda: [decode(row) for row in rows])


class Session:
    """One connection, for as long as a `Database` lends it. Parameters are `?`, `?1`, … and may be datetimes."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def all(self, sql: str, *parameters: object) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, _bound(parameters)))

    async def run(self, sql: str, *parameters: object) -> None:
        await self.all(sql, *parameters)

    async def run_each(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            await self._connection.executemany(sql, [_bound(row) for row in rows])

    async def value(self, sql: str, *parameters: object) -> Any:
        rows = await self.all(sql, *parameters)
        return rows[0][0] if rows else None

    async def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in await self.all(sql, *parameters)]


def _bound(parameters: Sequence[object]) -> list[object]:
    return [value.timestamp() if isinstance(value, datetime) else value for value in parameters]


class Database:
    def __init__(self, writer: aiosqlite.Connection, readers: Sequence[aiosqlite.Connection]) -> None:
        self._writer = writer
        self._writing = asyncio.Lock()
        self._readers: asyncio.LifoQueue[aiosqlite.Connection] = asyncio.LifoQueue()
        for reader in readers:
            self._readers.put_nowait(reader)

    @classmethod
    @asynccontextmanager
    async def open(cls, data_dir: Path) -> AsyncIterator["Database"]:
        """Opens or creates the database, for its owner's eyes alone, and brings it up to this release's format."""
        path = _private_file(data_dir, DATABASE_NAME)
        async with AsyncExitStack() as stack:

            async def connect() -> aiosqlite.Connection:
                connection = await stack.enter_async_context(
                    aiosqlite.connect(path, isolation_level=None, timeout=BUSY_MILLISECONDS / 1000)
                )
                connection.row_factory = Row
                return connection

            try:
                writer = await connect()
                await _prepare(writer, path)
                await _attach_ledger(writer, data_dir)
            except sqlite3.DatabaseError as error:
                raise YoriaiError(f"{path}: the database cannot be opened: {error}.") from error
            yield cls(writer, [await connect() for _ in range(READERS)])

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Session]:
        reader = await self._readers.get()
        try:
            yield Session(reader)
        finally:
            self._readers.put_nowait(reader)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Session]:
        """One transaction."""
        async with self._writing:
            try:
                await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                yield Session(self._writer)
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

    async def scrub(self) -> None:
        """Empties the write-ahead log, which still holds erased text. Waits for readers without holding up writes."""
        while True:
            async with self._writing:
                writer = Session(self._writer)
                try:
                    await writer.run("PRAGMA busy_timeout = 50")
                    if not await writer.value("PRAGMA main.wal_checkpoint(TRUNCATE)"):
                        return
                finally:
                    await writer.run(f"PRAGMA busy_timeout = {BUSY_MILLISECONDS}")
            await asyncio.sleep(0.2)


def _private_file(data_dir: Path, name: str) -> Path:
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = data_dir / name
    if not path.exists():
        path.touch(mode=0o600)
    path.chmod(0o600)  # SQLite gives its log the same mode.
    return path


async def _prepare(connection: aiosqlite.Connection, path: Path) -> None:
    migrations = sorted(MIGRATIONS.glob("*.sql"))
    version = await Session(connection).value("PRAGMA user_version")
    if version > len(migrations):
        raise YoriaiError(
            f"{path} was written by a newer Yoriai (format {version}; this one reads up to {len(migrations)}). "
            "Upgrade Yoriai, or restore a backup."
        )
    # The page size must stay within the `padding` of the schema.
    await connection.executescript(
        """PRAGMA page_size = 1024; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
        PRAGMA wal_autocheckpoint = 8000; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON;"""
    )
    for number, migration in enumerate(migrations[version:], start=version + 1):
        script = migration.read_text(encoding="utf-8")
        await connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;")


_LEDGER = """PRAGMA ledger.journal_mode = WAL; PRAGMA ledger.synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS ledger.lineage (began REAL NOT NULL);
CREATE TABLE IF NOT EXISTS ledger.erasures (
    platform TEXT NOT NULL, workspace TEXT NOT NULL, kind TEXT NOT NULL, channel TEXT NOT NULL, target TEXT NOT NULL,
    at REAL NOT NULL, PRIMARY KEY (platform, workspace, kind, channel, target)
) WITHOUT ROWID;"""


async def _attach_ledger(connection: aiosqlite.Connection, data_dir: Path) -> None:
    path = _private_file(data_dir, LEDGER_NAME)
    try:
        await connection.execute_fetchall("ATTACH ? AS ledger", [str(path)])
        await connection.executescript(_LEDGER)
    except sqlite3.DatabaseError as error:
        raise YoriaiError(
            f"{path}: the record of erasures cannot be opened: {error}. If it is damaged, delete it: "
            "it is written again from the database."
        ) from error
