import sqlite3
import threading
from dataclasses import replace
from datetime import timedelta

import pytest

from tests.bot.village import HALL, HOME, text_of
from tests.live.scripted import ScriptedModel
from yoriai.bot.analysis.pipeline import link_messages, tag_messages
from yoriai.bot.domain.messages import Place, Workspace
from yoriai.bot.ports.platform import Failure
from yoriai.bot.ports.requests import Request
from yoriai.bot.store import channels, messages
from yoriai.bot.workers.tagger import LIVE_BATCH
from yoriai.classifier.labels import Label


async def test_a_message_gets_at_most_two_of_the_default_emojis(village):
    many = await village.say("賛成です。いつですか？直しましょう。")
    muted = await village.say("反対です。高いと思います。")
    assert len(village.platform.emojis[many.id]) == 2
    assert not village.platform.emojis[muted.id]


async def test_emojis_follow_edits_and_an_older_edit_never_wins(village):
    original = await village.say("いつですか？")
    older = await village.edit(original, "賛成です。", deliver=False)
    await village.edit(original, "直しましょう。")
    for late in (older, original):
        await village.bot.receive(late)
    await village.settle()
    assert await village.texts() == ["直しましょう。"]
    assert village.platform.emojis[original.id] == {Label.SUGGESTION}
    assert not village.on_disk("いつですか")


async def test_a_deletion_that_overtakes_its_message_still_holds(village):
    message = await village.say("いつですか？", deliver=False)
    await village.delete(message)
    await village.bot.receive(message)
    assert await village.texts() == []


async def test_only_enabled_channels_are_stored(village):
    await village.say("内緒ですか？", place=Place(HOME, "other"))
    assert not village.on_disk("内緒")


async def test_enabling_reads_history_without_reacting_and_posts_one_notice(village):
    annex = Place(HOME, "annex")
    old = await village.say("駐車場はありますか？", place=annex, deliver=False)
    await village.wait(days=2)
    await village.command("enable", place=annex)
    await village.command("enable", place=annex)
    await village.restart()
    assert "駐車場はありますか？" in await village.ask("summary", "bob", annex)
    assert not village.platform.emojis[old.id]
    assert len(village.posted(annex)) == len(village.posted(HALL)) == 1


async def test_a_channel_that_the_bot_cannot_read_is_not_enabled(village):
    assert "channel_not_found" in await village.ask("enable", place=Place(HOME, "nowhere"))
    assert await village.bot.channels(HOME) == [HALL]


async def test_a_restart_finds_missed_messages_edits_and_deletions(village):
    edited, deleted = await village.say("一つ目ですか？"), await village.say("二つ目ですか？")
    await village.stop()
    village.time += timedelta(days=3)
    await village.edit(edited, "直しましょう。", deliver=False)
    await village.delete(deleted, deliver=False)
    missed = await village.say("三つ目ですか？", place=Place(HOME, "hall", edited.id), deliver=False)
    await village.start()
    assert await village.texts() == ["直しましょう。", "三つ目ですか？"]
    assert village.platform.emojis[edited.id] == {Label.SUGGESTION}
    assert not village.platform.emojis[missed.id]


@pytest.mark.parametrize("failures", [{}, {"fetch": Failure.FORBIDDEN}, {"history": Failure.UNAVAILABLE}])
async def test_an_empty_or_failed_history_deletes_nothing(village, failures):
    await village.say("いつですか？")
    village.platform.empty_history, village.platform.failures = True, failures
    await village.restart()
    assert await village.texts() == ["いつですか？"]
    assert ("Cannot read history" in await village.ask("status")) == ("history" in failures)


async def test_a_pause_stays_unread_but_follows_edits(village):
    before = await village.say("いつですか？")
    await village.command("pause")
    await village.say("停止中の発言です。")
    await village.edit(before, "どこですか？")
    await village.restart()
    await village.command("enable")
    await village.say("再開しました。")
    assert await village.texts() == ["どこですか？", "再開しました。"]


async def test_disabling_erases_and_outlasts_the_list_in_the_settings(village):
    await village.say("いつですか？")
    await village.command("disable")
    await village.restart()
    await village.say("どこですか？")
    assert not village.on_disk("ですか")


async def test_a_channel_taken_off_the_list_is_no_longer_read(village):
    await village.restart(listed=())
    await village.say("いつですか？")
    assert await village.texts() == []


async def test_stale_emojis_are_dropped_and_their_messages_are_not(village):
    village.platform.failures = {"set_reaction": Failure.UNAVAILABLE}
    stale = await village.say("いつですか？")
    await village.wait(minutes=6)
    village.platform.failures = {}
    fresh = await village.say("どこですか？")
    assert (village.platform.emojis[stale.id], village.platform.emojis[fresh.id]) == (set(), {Label.QUESTION})
    assert len(await village.texts()) == 2


async def test_a_message_that_breaks_the_model_stops_no_other(unstarted):
    class Fragile(ScriptedModel):
        def read(self, passages, progress=None):
            if any("poison" in sentence for passage in passages for sentence in passage.sentences):
                raise ValueError("poison")
            return super().read(passages)

    for text in ("poison", "いつですか？", "lone \ud800 surrogate\x00"):
        await unstarted.say(text, deliver=False)
    await unstarted.start(model=Fragile())
    assert "いつですか？" in await unstarted.ask("summary")
    assert "could not be tagged" in await unstarted.ask("status")
    await unstarted.wait(hours=25)
    assert "could not be tagged" not in await unstarted.ask("status")


async def test_a_flood_in_one_workspace_does_not_starve_another(unstarted):
    gate, read = threading.Event(), []

    class Gated(ScriptedModel):
        def read(self, passages, progress=None):
            gate.wait()
            read.extend(passage.sentences for passage in passages)
            return super().read(passages)

    gate.set()
    village, abroad = unstarted, Place(Workspace(HOME.platform, "abroad"), "annex")
    await village.start(model=Gated())
    await village.bot.connected(abroad.workspace, ["annex"])
    await village.settle()
    gate.clear()
    read.clear()
    try:
        for text, place in [*[("大量の発言です。", HALL)] * 150, ("いつですか？", abroad)]:
            await village.bot.receive(await village.say(text, place=place, deliver=False))
    finally:
        gate.set()
    await village.settle()
    assert len(read) == 151
    assert read.index(("いつですか？",)) <= 2 * LIVE_BATCH


async def test_a_message_that_arrives_while_the_bot_stops_waits_for_the_next_start(village):
    await village.bot.stop_work()
    message = await village.say("いつですか？")
    assert not village.platform.emojis[message.id]
    await village.restart()
    assert village.platform.emojis[message.id] == {Label.QUESTION}


async def test_a_full_disk_loses_nothing_and_the_bot_catches_up(village):
    kept, doomed = await village.say("いつですか？"), await village.say("消しますか？")
    async with village.bot.core.database.write() as db:
        await db.run(f"PRAGMA max_page_count = {await db.value('PRAGMA page_count')}")
    long = await village.say("長い発言です。" * 5000)
    assert await village.texts() == [kept.text, doomed.text]
    assert "check the disk" in await village.ask("status")
    async with village.bot.core.database.write() as db:
        await db.run("PRAGMA max_page_count = 1000000")
    await village.settle()
    assert long.text in await village.texts()
    assert "All is well" in await village.ask("status")


async def test_a_deletion_that_cannot_be_written_is_tried_again(village, monkeypatch):
    message = await village.say("消しますか？")
    with monkeypatch.context() as patch:
        patch.setattr(village.bot.core.database, "write", lambda: sqlite3.connect(":memory:").execute("full"))
        await village.bot.deleted(message.ref)
    await village.settle()
    assert await village.texts() == []


@pytest.mark.parametrize("how", ["message", "edit", "thread", "channel"])
async def test_what_is_taken_back_is_not_quoted_while_that_cannot_be_written(village, monkeypatch, how):
    thread = replace(HALL, thread="1")
    message = await village.say("消しますか？", place=thread)
    assert "消しますか" in await village.ask("labels", message=message)
    with monkeypatch.context() as patch:
        patch.setattr(village.bot.core.database, "write", lambda: sqlite3.connect(":memory:").execute("full"))
        await {
            "message": lambda: village.bot.deleted(message.ref),
            "edit": lambda: village.bot.receive(replace(message, text="残しますか？", edited=village.now())),
            "thread": lambda: village.bot.thread_deleted(thread),
            "channel": lambda: village.bot.channel_deleted(HALL),
        }[how]()
        answer = await village.bot.handle(Request(HALL, "ann", "labels", message=message.ref))
        assert "消しますか" not in text_of(answer)
    await village.settle()
    assert "消しますか？" not in await village.texts()
    assert ("残しますか" in await village.ask("labels", message=message)) == (how == "edit")


async def test_a_slow_read_of_history_does_not_put_an_old_name_back(village):
    earlier = await village.say("いつですか？")
    renamed = replace(earlier, id="99999", author_name="anon1", text="どこですか？")

    async def history(channel, since):
        if renamed.id not in village.platform.messages:
            village.platform.messages |= {earlier.id: replace(earlier, author_name="anon1"), renamed.id: renamed}
            await village.bot.receive(renamed)
            yield earlier

    village.platform.history = history
    village.platform.failures = {"fetch": Failure.UNAVAILABLE}
    await village.bot.connected(HOME, ["hall"])
    await village.settle()
    assert [row["author_name"] for row in await village.sql("SELECT author_name FROM contents")] == ["anon1"] * 2


async def test_a_forum_post_can_move_and_come_back(village):
    village.platform.traits = replace(village.platform.traits, messages_move=True)
    message = await village.say("いつですか？")
    await village.bot.receive(replace(message, place=Place(HOME, "staff")), current=True)
    assert await village.texts() == []
    await village.bot.receive(message, current=True)
    assert await village.texts() == [message.text]


async def test_stored_links_equal_a_files_whatever_the_order_of_arrival(village, monkeypatch):
    monkeypatch.setattr("yoriai.bot.analysis.service.link_messages", link_messages)
    texts = ["直しましょう。", "賛成です。", "いつですか？", "明日だそうです。", "反対です。"]
    said = []
    for number in range(90):
        thread = said[number % 3].id if number > 3 and number % 4 == 0 else None
        place = Place(HOME, "hall", thread)
        said.append(await village.say(texts[number % 5], f"m{number % 7}", place, deliver=False, reply_to=thread))
    for part in (said[1::2], said[::2]):
        for message in part:
            await village.bot.receive(message)
        await village.settle()
    await village.delete(said.pop(0))
    said[40] = await village.edit(said[40], "延期しましょう。")
    async with village.bot.core.database.read() as db:
        stored = await messages.in_period(db, await channels.find_channel(db, HALL), None, said[0].time, village.now())
    expected = [each.leads for each in link_messages(tag_messages(said, ScriptedModel()))]
    assert any(expected)
    assert [each.tagged.leads for each in stored] == expected
