import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from tests.bot.village import Village
from yoriai.bot.store import database
from yoriai.bot.store.database import DATABASE_NAME, Database
from yoriai.classifier.errors import YoriaiError


async def test_only_the_owner_can_read_the_data(village):
    await village.say("いつですか？")
    assert (await village.sql("PRAGMA journal_mode"))[0][0] == "wal"
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (village.data_dir, *village.data_dir.iterdir())}
    assert f"{DATABASE_NAME}-wal" in modes and not any(mode & 0o077 for mode in modes.values())


async def test_a_second_bot_on_the_same_folder_is_refused(village):
    with pytest.raises(YoriaiError, match="already running"):
        await Village(village.data_dir).start()


@pytest.mark.parametrize(("damage", "cause"), [("newer", "newer Yoriai"), ("garbage", "not a database")])
async def test_a_database_that_cannot_be_used_is_refused_untouched(tmp_path, damage, cause):
    path = tmp_path / DATABASE_NAME
    if damage == "newer":
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA user_version = 999")
    else:
        path.write_text("minutes of the last meeting " * 100)
    before = path.read_bytes()
    with pytest.raises(YoriaiError, match=cause):
        async with Database.open(tmp_path):
            pass
    assert path.read_bytes() == before


async def test_a_failed_migration_leaves_the_format_as_it_was(tmp_path, monkeypatch):
    migrations = shutil.copytree(database.MIGRATIONS, tmp_path / "migrations")
    version = len(list(migrations.iterdir()))
    (migrations / "9999_broken.sql").write_text("CREATE TABLE half_done (a); NOT SQL;")
    with monkeypatch.context() as patch, pytest.raises(YoriaiError):
        patch.setattr(database, "MIGRATIONS", migrations)
        async with Database.open(tmp_path):
            pass
    async with Database.open(tmp_path) as opened, opened.read() as db:
        assert await db.value("PRAGMA user_version") == version
        assert not await db.all("SELECT * FROM sqlite_master WHERE name = 'half_done'")
