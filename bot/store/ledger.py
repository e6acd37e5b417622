"""The second copy of the record of erasures, in a file of its own, which outlasts the loss of the database.

`Database` attaches it to the writing connection as `ledger`, and `erasure_record` writes to both.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from yoriai.bot.store import erasure, erasure_record
from yoriai.bot.store.backup import read_only
from yoriai.bot.store.database import LEDGER_NAME, Row, Session
from yoriai.bot.store.erasure_record import Erasure


async def reconcile(db: Session) -> bool:
    """Gives each copy what only the other has. Returns False for a backup whose later erasures are in neither."""
    if await db.value("SELECT EXISTS (SELECT 1 FROM workspaces)"):
        missing = await db.all(
            """SELECT l.* FROM ledger.erasures l LEFT JOIN main.erasures m
            USING (platform, workspace, kind, channel, target) WHERE m.at IS NULL OR m.at < l.at ORDER BY l.at"""
        )
        for row in missing:
            await erasure.erase(db, erasure_record.from_row(row))
    for source, target in (("ledger", "main"), ("main", "ledger")):
        await db.run(
            f"""INSERT INTO {target}.erasures SELECT * FROM {source}.erasures WHERE true
            ON CONFLICT DO UPDATE SET at = excluded.at WHERE excluded.at > at"""
        )
    ((began, is_backup),) = await db.all("SELECT began, is_backup FROM main.lineage")
    ledger_began = await db.value("SELECT began FROM ledger.lineage")
    reaches_back = ledger_began is not None and ledger_began <= began
    earliest = ledger_began if reaches_back else began
    await db.run("UPDATE main.lineage SET began = ?, is_backup = 0", earliest)
    await db.run("REPLACE INTO ledger.lineage (rowid, began) VALUES (1, ?)", earliest)
    return reaches_back or not is_backup


def read_ledger(data_dir: Path) -> tuple[list[Erasure], float | None]:
    """Its erasures, and since when it has them all. Nothing and None if it is missing or damaged."""
    try:
        with closing(sqlite3.connect(read_only(data_dir / LEDGER_NAME), uri=True)) as connection:
            connection.row_factory = Row
            ((began,),) = connection.execute("SELECT min(began) FROM lineage")
            return [erasure_record.from_row(row) for row in connection.execute("SELECT * FROM erasures")], began
    except sqlite3.Error:
        return [], None
