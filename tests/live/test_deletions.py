"""Deletions and renames that no event told of, and opt-outs that a loss of data could undo."""

import shutil
from datetime import UTC, datetime, timedelta

import pytest

from tests.live.conftest import on
from tests.live.waiting import eventually
from yoriai.bot.store.backup import back_up
from yoriai.bot.store.database import DATABASE_NAME
from yoriai.bot.store.restoring import restoring
from yoriai.bot.workers.catch_up import CatchUp

pytestmark = pytest.mark.usefixtures("yoriai")

SECRET = "鍵の番号は4649ですか？"


@pytest.fixture
async def garden(town, store):
    """A channel with two questions that are three weeks old."""
    garden, then = town.add_channel("garden"), datetime.now(UTC) - timedelta(days=21)
    town.secret = await town.say(SECRET, channel=garden, at=then, deliver=False)
    town.other = await town.say("苗はいつ届きますか？", town.ren, garden, at=then + timedelta(hours=1), deliver=False)
    await town.command("enable", channel=garden)
    await eventually(lambda: len(store.texts(garden)) == 2 and not store.unfinished())
    return garden


async def restored(store, backup):
    async with restoring(backup, store.data_dir, datetime.now(UTC)) as restoration:
        return restoration


async def test_an_old_message_deleted_in_downtime_is_not_quoted_even_before_the_recheck(
    town, store, yoriai, garden, monkeypatch
):
    async def not_yet(*_):
        pass

    assert "4649ですか" in (await town.command("summary 30d", channel=garden)).text
    await yoriai.stop()
    await town.far.delete(garden, town.secret, deliver=False)
    monkeypatch.setattr(CatchUp, "_recheck_older", not_yet)
    await yoriai.start()
    summary = (await town.command("summary 30d", channel=garden)).text
    assert "苗はいつ" in summary and "4649ですか" not in summary


@pytest.mark.parametrize("days_later", [0, 80])
async def test_the_recheck_reaches_old_messages_and_the_corrections_that_outlive_them(
    town, store, yoriai, garden, days_later
):
    for message in (town.secret, town.other):
        await town.command("correct suggestion", channel=garden, message=message)
    yoriai.ahead = timedelta(days=days_later)
    await eventually(lambda: len(store.texts(garden)) == (0 if days_later else 2))
    await yoriai.stop()
    assert store.holds("4649ですか")
    await town.far.delete(garden, town.secret, deliver=False)
    await yoriai.start()
    await eventually(lambda: not store.holds("4649ですか"))
    assert store.rows("SELECT text FROM corrections") == [("苗はいつ届きますか？",)]


async def test_a_new_digest_checks_its_quotes_although_no_gap_was_noticed(town, store):
    await town.schedule()
    secret = await town.ask(SECRET)
    for number in range(55):  # So that a poller no longer sees it among the latest.
        await town.say(f"no{number}", town.moderator, at=datetime.now(UTC) - timedelta(days=60), deliver=False)
    await town.ask("会場はどこですか？", member=town.ren)
    await town.far.delete(town.hall, secret, deliver=False)
    await store.make_digests_due()
    await eventually(town.digests)
    _, first_version = town.far.published[-1]
    assert "会場はどこ" in first_version and "4649ですか" not in first_version


async def test_names_follow_the_platform_in_new_digests_and_posted_ones(town, store):
    await town.schedule()
    await town.ask("会場はどこですか？")
    await store.make_digests_due()
    await eventually(lambda: "Aoi" in town.posted())
    await town.ask("会費はいくらですか？")
    await town.far.rename_member(town.aoi, "anon1234")
    await store.make_digests_due()
    await eventually(lambda: len(town.digests()) == 2)
    assert "anon1234" in town.far.published[-1][1] and "Aoi" not in town.far.published[-1][1]
    await eventually(lambda: "anon1234" in town.digests()[0].text and not store.holds("Aoi"))


@on("discourse")
async def test_a_personal_message_that_quotes_is_withdrawn_with_its_quote(town):
    secret = await town.ask(SECRET)
    await town.command("correct question suggestion", message=secret)
    await town.command("labels", message=secret)
    await town.command("summary")
    await town.command("undo")

    def quoting():
        return sum("4649ですか" in each.text for each in town.far.messages_to(town.moderator))

    assert quoting() == 3
    await town.far.delete(town.hall, secret)
    await eventually(lambda: not quoting())


@on("discourse")
async def test_a_post_moved_out_of_sight_is_not_quoted_before_the_move_is_noticed(town, monkeypatch):
    async def not_yet(_):
        pass

    secret = await town.ask(SECRET)
    await town.ask("会場はどこですか？", member=town.ren)
    board = town.far.open_topic(town.add_channel("board", [town.moderator]), town.moderator, "Private")
    for step in ("poll", "sweep"):
        monkeypatch.setattr(f"yoriai.adapters.discourse.watcher.Watcher.{step}", not_yet)
    await town.far.polled(2)
    town.far.move_post(secret, board)
    summary = (await town.command("summary", town.ren)).text
    assert "会場はどこ" in summary and "4649ですか" not in summary


@pytest.mark.parametrize("afterwards", ["restore", "copy the backup", "start afresh"])
async def test_an_opt_out_outlasts_the_database(town, store, yoriai, tmp_path, afterwards):
    await town.ask("持病の薬はどこで買えますか？")
    back_up(store.data_dir, tmp_path / "backup.db")
    await town.command("optout", town.aoi)
    await yoriai.stop()
    (store.data_dir / DATABASE_NAME).unlink()
    if afterwards == "restore":
        assert (await restored(store, tmp_path / "backup.db")).erasures == 1
    elif afterwards == "copy the backup":
        shutil.copy(tmp_path / "backup.db", store.data_dir / DATABASE_NAME)
    await yoriai.start()
    await town.answer_with("All is well", "status")
    await town.say("通院の日はいつですか？")
    await town.ask("次回はいつですか？", member=town.ren)
    await eventually(lambda: not store.holds("持病の薬") and not store.holds("通院の日"))
    assert "opt-outs may have been lost" not in town.posted()


async def test_members_are_told_before_it_reads_on_if_the_record_of_opt_outs_is_gone_too(town, store, yoriai, tmp_path):
    await town.ask("会場はどこですか？")
    back_up(store.data_dir, tmp_path / "backup.db")
    await yoriai.stop()
    shutil.rmtree(store.data_dir)
    assert (await restored(store, tmp_path / "backup.db")).erasures is None
    await town.far.set_bot_access(town.hall, post=False)
    await yoriai.start()
    later = await town.say("会費はいくらですか？")
    await town.answer_with("Cannot post", "status")
    assert not store.holds("会費は") and "会場は" not in (await town.command("summary")).text

    await town.far.set_bot_access(town.hall)
    await eventually(lambda: later in store.texts(town.hall))
    await yoriai.stop()
    await yoriai.start()
    await town.ask("次回はいつですか？")
    assert town.posted().count("opt-outs may have been lost") == 1


async def test_a_restore_keeps_an_old_edited_message_and_the_corrections_that_still_apply(
    town, store, yoriai, garden, tmp_path
):
    await town.far.edit(garden, town.other, f"苗はいつ届きますか？\n{SECRET}")
    await town.far.delete(garden, town.secret)
    await eventually(lambda: "4649ですか" in store.texts(garden).get(town.other, ""))
    for number in (1, 2):
        await town.command(f"correct {number} suggestion", channel=garden, message=town.other)
    back_up(store.data_dir, tmp_path / "backup.db")
    await town.far.edit(garden, town.other, "苗はいつ届きますか？\n以上です。")
    await eventually(lambda: not store.holds("4649ですか"))
    await yoriai.stop()
    (store.data_dir / DATABASE_NAME).unlink()
    await restored(store, tmp_path / "backup.db")
    assert not store.holds("4649ですか")
    await yoriai.start()
    await eventually(lambda: "以上です" in store.texts(garden).get(town.other, ""))
    assert store.rows("SELECT text FROM corrections") == [("苗はいつ届きますか？",)]


@pytest.mark.parametrize("seconds", [-20, 20])
async def test_a_pause_has_the_platforms_edges_whatever_our_clock_says(town, store, yoriai, seconds):
    yoriai.ahead = timedelta(seconds=seconds)
    before = await town.ask("会場はどこですか？")
    await town.command("pause")
    await town.say("内緒の相談はいいですか？")
    await town.command("enable")
    after = await town.ask("会費はいくらですか？")
    await eventually(lambda: not yoriai.bot.health.behind)
    assert store.texts(town.hall).keys() == {before, after}
