"""A database of each released format opens whole. The files are never written again once released."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from tests.bot.conftest import unstarted  # noqa: F401
from tests.bot.village import HALL, HOME
from tests.formats.sample import FOLDER, PRESENT_FORMAT
from yoriai.bot.domain.messages import Message, MessageRef
from yoriai.bot.ports.platform import Failure
from yoriai.bot.store.database import DATABASE_NAME, Database

pytestmark = pytest.mark.parametrize("version", [1, PRESENT_FORMAT])


@pytest.fixture
def released(unstarted, version):  # noqa: F811
    unstarted.data_dir.mkdir()
    shutil.copyfile(FOLDER / f"database-{version}.db", unstarted.data_dir / DATABASE_NAME)
    unstarted.time += timedelta(days=1, hours=1)
    # The platform gives no history, so that all that the bot shows comes from the file. It confirms each quote.
    unstarted.platform.failures["history"] = Failure.UNAVAILABLE
    query = "SELECT external, author, author_name, text, time FROM messages JOIN contents ON message = id"
    for external, *written, time in read(unstarted.data_dir, query):
        unstarted.platform.messages[external] = Message(HALL, external, *written, datetime.fromtimestamp(time, UTC))
    return unstarted


def read(data_dir, query):
    with closing(sqlite3.connect(data_dir / DATABASE_NAME)) as connection:
        return connection.execute(query).fetchall()


async def test_it_migrates_to_the_schema_of_a_new_database_and_keeps_every_row(released, tmp_path):
    def sizes():
        tables = read(released.data_dir, "SELECT name FROM sqlite_master WHERE type = 'table'")
        return {table: read(released.data_dir, f"SELECT count(*) FROM {table}") for (table,) in tables}

    before = sizes()
    async with Database.open(released.data_dir), Database.open(tmp_path / "new"):
        pass
    schema = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert read(released.data_dir, schema) == read(tmp_path / "new", schema)
    before.pop("rereading", None)  # A queue, which a sample has worked off.
    assert [(0,)] not in before.values() and before.items() <= sizes().items()


async def test_the_bot_goes_on_from_it(released):
    await released.start(learning=False)
    summary = await released.ask("summary")
    assert all(
        text in summary for text in ("会場はどこですか？", "看板を新しくしましょう。", "駐車場はあるのかな。")
    ), summary
    assert "隠された" not in summary
    assert "daily at 9:00" in await released.ask("status")
    assert "それは優勝" in await released.ask("undo")
    assert await released.bot.bookmark(HOME, "cursor") == "42"

    [(digest,)] = read(released.data_dir, "SELECT external FROM posts WHERE kind = 'digest'")
    released.platform.posts = {MessageRef(HALL, digest): ("", None)}
    await released.bot.deleted(MessageRef(HALL, "00006"))
    await released.settle()
    [rewritten] = released.posted()
    assert "看板" in rewritten and "会場" not in rewritten


async def test_a_decision_and_an_edited_digest_can_be_made_from_it(released):
    await released.start(learning=False)
    proposal = next(each for each in released.platform.messages.values() if "看板" in each.text)
    await released.command("decide rejected 予算がない", message=proposal)
    assert "予算がない" in await released.ask("decisions")
    await released.command("summary")
    assert "こんにちは" in await released.ask("draft intro こんにちは")
