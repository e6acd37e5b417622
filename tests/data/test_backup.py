import asyncio
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from tests.bot.village import HOME, text_of
from yoriai.bot.domain.messages import Place
from yoriai.bot.ports.platform import Failure
from yoriai.bot.store.database import DATABASE_NAME
from yoriai.bot.store.restoring import restoring
from yoriai.classifier.errors import YoriaiError


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "copy.db"


async def test_a_backup_taken_under_load_is_whole_and_private(village, yoriai, copy):
    await village.say("最初の発言")
    backing_up = asyncio.create_task(yoriai("backup", copy))
    while not backing_up.done():
        await village.say("続きの発言")
    await backing_up
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert connection.execute("SELECT text FROM contents LIMIT 1").fetchall() == [("最初の発言",)]


async def test_restoring_erases_again_all_that_was_erased_since(village, yoriai, copy):
    deleted, edited = await village.say("秘密その一"), await village.say("秘密その二")
    await village.say("秘密その三", "bob")
    await village.say("秘密その四", "eve")
    kept = await village.say("残る発言")
    for message in (deleted, edited, kept):
        await village.command("correct question", message=message)
    await yoriai("backup", copy)
    await village.delete(deleted)
    await village.edit(edited, "書き直した発言")
    await village.command("optout", "bob")
    await yoriai("forget", "member", "eve", "--yes")
    await village.stop()

    assert "applied again: 5" in await yoriai("restore", copy, "--yes")
    assert not village.on_disk("秘密")
    await village.start(learning=False)
    assert sorted(await village.texts()) == ["書き直した発言", "残る発言"]
    assert [row["text"] for row in await village.sql("SELECT * FROM corrections")] == ["残る発言"]


async def test_a_member_who_opted_in_again_before_the_backup_keeps_her_messages(village, yoriai, copy):
    await village.command("optout", "ann")
    await village.command("optin", "ann")
    await village.say("戻ったあとの発言")
    await yoriai("backup", copy)
    await village.stop()
    assert "Messages: 1." in await yoriai("restore", copy, "--yes")


async def test_a_channel_that_had_left_the_settings_and_was_enabled_since_is_read_on(village, yoriai, copy):
    await village.say("前の発言")
    await village.restart(listed=())
    await yoriai("backup", copy)
    await village.command("enable")
    await village.say("あとの発言")
    await village.stop()
    await yoriai("restore", copy, "--yes")
    await village.start(listed=(), learning=False)
    assert await village.texts() == ["前の発言", "あとの発言"]


async def test_a_digest_posted_since_the_backup_is_not_repeated_and_still_follows_deletions(village, yoriai, copy):
    await village.command("schedule daily")
    question = await village.say("秘密の会場はどこですか？")
    await yoriai("backup", copy)
    await village.wait(days=1)
    await village.command("pause")
    await village.say("休止中の発言")
    await village.stop()
    await yoriai("restore", copy, "--yes")
    await village.start(learning=False)
    assert len(village.digests()) == 1 and not village.on_disk("休止中")
    await village.delete(question)
    assert "秘密" not in village.digests()[0]


@pytest.mark.parametrize("loss", ["missing", "garbage", "begun afresh"])
async def test_restoring_says_when_there_is_no_record_of_erasures(village, yoriai, copy, loss):
    await village.command("schedule daily")
    await village.say("会場はどこですか？")
    await yoriai("backup", copy)
    await village.wait(days=1)
    await village.stop()
    shutil.rmtree(village.data_dir)
    if loss == "garbage":
        village.data_dir.mkdir()
        (village.data_dir / DATABASE_NAME).write_text("minutes " * 1000)
    elif loss == "begun afresh":
        await village.start(learning=False)
        await village.stop()
    assert "no readable record of erasures" in await yoriai("restore", copy, "--yes")
    await village.start(learning=False)
    assert await village.texts() == ["会場はどこですか？"] and len(village.digests()) == 1


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("running", "already running"),
        ("unconfirmed", "Add --yes"),
        ("cut short", "cannot be restored"),
        ("empty", "not Yoriai's"),
        ("newer", "newer Yoriai"),
    ],
)
async def test_a_refused_restore_changes_nothing(village, yoriai, copy, fault, cause):
    await yoriai("backup", copy)
    await village.command("correct question", message=await village.say("残る発言"))
    if fault != "running":
        await village.stop()
    if fault in ("cut short", "empty"):
        copy.write_bytes(copy.read_bytes()[: 5000 if fault == "cut short" else 0])
    elif fault == "newer":
        with closing(sqlite3.connect(copy)) as connection:
            connection.execute("PRAGMA user_version = 999")
    with pytest.raises(YoriaiError, match=cause):
        await yoriai("restore", copy, *([] if fault == "unconfirmed" else ["--yes"]))
    await village.restart(learning=False)
    assert len(await village.sql("SELECT * FROM corrections")) == 1
    assert not (village.data_dir / "restoring").exists()


async def test_a_backup_neither_overwrites_nor_hides_in_the_data_folder(village, yoriai, copy):
    copy.write_text("mine")
    for destination, cause in ((copy, "already exists"), (village.data_dir / "copy.db", "inside data_dir")):
        with pytest.raises(YoriaiError, match=cause):
            await yoriai("backup", destination)
    assert copy.read_text() == "mine"


async def test_a_digest_of_a_channel_enabled_since_the_backup_still_follows_deletions(village, yoriai, copy):
    annex = Place(HOME, "annex")
    await yoriai("backup", copy)
    for command in ("enable", "schedule daily"):
        await village.command(command, place=annex)
    question = await village.say("秘密の会場はどこですか？", place=annex)
    await village.wait(days=1)
    await village.stop()
    await yoriai("restore", copy, "--yes")
    await village.start(learning=False)
    assert "秘密" in village.digests(annex)[0]
    await village.delete(question)
    assert "秘密" not in village.digests(annex)[0]


async def test_a_schedule_stopped_since_the_backup_repeats_no_digest(village, yoriai, copy):
    await village.command("schedule daily")
    await village.say("会場はどこですか？")
    await yoriai("backup", copy)
    await village.wait(days=1)
    await village.command("schedule off")
    await village.stop()
    await yoriai("restore", copy, "--yes")
    await village.start(learning=False)
    assert len(village.digests()) == 1


async def test_buttons_mean_the_same_after_a_restore(village, yoriai, copy):
    await village.command("schedule daily")
    question = await village.say("会場はどこですか？")
    await village.wait(days=1)
    await yoriai("backup", copy)
    lost = await village.command("correct opinion question", message=question)
    summary = await village.command("summary")
    await village.stop()
    await yoriai("restore", copy, "--yes")
    await village.start(learning=False)
    assert "会場" in text_of(await village.press(summary, "Mark resolved"))
    await village.command("teach ぴえんです labels:agree")
    await village.press(lost, "Undo")
    assert len(await village.sql("SELECT * FROM corrections")) == 1


async def test_the_copy_that_a_killed_restore_left_goes_at_the_next_start(village):
    await village.stop()
    (village.data_dir / "restoring").mkdir()
    (village.data_dir / "restoring" / DATABASE_NAME).write_text("秘密", encoding="utf-8")
    await village.start(learning=False)
    assert not village.on_disk("秘密")


async def test_an_edit_that_the_bot_saw_only_after_the_backup_is_applied_again(village, yoriai, copy):
    message = await village.say("秘密の発言")
    edited = await village.edit(message, "書き直した発言", deliver=False)
    await village.command("correct question", message=message)
    await yoriai("backup", copy)
    await village.bot.receive(edited)
    await village.stop()
    await yoriai("restore", copy, "--yes")
    assert not village.on_disk("秘密")


async def test_a_restore_sends_no_digest_to_a_member_who_has_unsubscribed_since(village, yoriai, copy):
    await village.command("subscribe daily", "bob")
    await village.say("会場はどこですか？")
    village.platform.failures["post"] = Failure.FORBIDDEN
    await village.wait(days=1)
    await yoriai("backup", copy)
    await village.command("subscribe off", "bob")
    await village.stop()
    village.platform.failures.clear()
    await yoriai("restore", copy, "--yes")
    await village.start(learning=False)
    assert not any("会場" in text for text in village.sent_to("bob"))


async def test_an_introduction_is_not_posted_again_after_the_database_is_lost(village, yoriai, copy):
    await village.command("schedule when:daily 9:00 preview:3h")
    await village.wait(hours=21)
    await village.command("draft intro 今日の前書き")
    await yoriai("backup", copy)
    await village.wait(hours=3)
    await village.stop()
    (village.data_dir / DATABASE_NAME).unlink()
    async with restoring(copy, village.data_dir, village.now()):
        pass
    await village.start(learning=False)
    await village.say("会場はどこですか？")
    await village.wait(days=1)
    assert ["今日の前書き" in text for text in village.digests()] == [True, False]


async def test_a_result_taken_back_since_the_backup_leaves_the_disk_with_any_sqlite(village, yoriai, copy, monkeypatch):
    def connect_with_sqlites_own_default(*arguments, connect=sqlite3.connect, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA secure_delete = OFF")
        return connection

    proposals = [await village.say(f"屋根を{number}枚つけましょう。") for number in range(4)]
    for proposal in proposals:
        await village.command("decide 予算は三万円", message=proposal)
    await yoriai("backup", copy)
    for proposal in proposals:
        await village.command("unmark", message=proposal)
    await village.stop()
    monkeypatch.setattr(sqlite3, "connect", connect_with_sqlites_own_default)
    await yoriai("restore", copy, "--yes")
    assert not village.on_disk("三万円")
