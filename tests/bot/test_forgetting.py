import asyncio
import random
import re
from dataclasses import replace
from datetime import timedelta

import pytest

from tests.bot.village import HALL, HOME
from yoriai.bot.domain.messages import Place
from yoriai.bot.ports.platform import Failure
from yoriai.bot.store import disabling
from yoriai.bot.workers import crew
from yoriai.classifier.labels import Label


async def test_opting_out_erases_takes_emojis_off_and_stops_reading(village):
    hers = await village.say("秘密の質問ですか？")
    await village.command("correct 1 suggestion", message=hers)
    other = await village.say("会場はどこですか？", "bob")
    await village.command("optout", "ann")
    await village.say("秘密の続きですか？")
    await village.restart()
    assert not village.on_disk("秘密") and not village.on_disk("Ann")
    assert (village.platform.emojis[hers.id], village.platform.emojis[other.id]) == (set(), {Label.QUESTION})
    assert "not read" in await village.ask("summary")


async def test_opting_in_reads_only_what_comes_after(village):
    await village.say("前の発言")
    await village.command("optout", "ann")
    await village.say("間の発言")
    await village.command("optin", "ann")
    await village.say("後の発言")
    await village.restart()
    assert await village.texts() == ["後の発言"]


async def test_no_byte_of_many_deleted_messages_stays_behind(village):
    """`secure_delete` alone leaves a few in a thousand, in pages that were rebalanced."""
    chance = random.Random(0)
    said = [await village.say(f"SECRET{n:04}X" + "あ" * chance.randrange(60), deliver=False) for n in range(600)]
    await village.restart()
    doomed = chance.sample(said, 400)
    for message in doomed:
        await village.delete(message, deliver=False)
    await village.restart()
    on_disk = b"".join(file.read_bytes() for file in village.data_dir.iterdir())
    assert set(re.findall(rb"SECRET\d+X", on_disk)) == {each.text[:11].encode() for each in set(said) - set(doomed)}


async def test_retention_runs_by_itself_and_spares_corrections(village):
    await village.say("古い発言です。")
    corrected = await village.say("直された発言です。")
    await village.command("correct question", message=corrected)
    await village.wait(days=89)
    assert village.on_disk("古い発言")
    await village.wait(days=2)
    assert not village.on_disk("古い発言") and village.on_disk("直された発言")
    await village.edit(corrected, "書き換えた発言です。")
    assert not village.on_disk("直された発言") and not village.on_disk("書き換えた")


async def test_removal_stops_work_at_once_and_erases_after_seven_days(village):
    await village.command("schedule daily")
    await village.say("秘密ですか？")
    await village.bot.removed(HOME)
    await village.say("削除後の発言")
    await village.wait(days=6)
    assert village.on_disk("秘密") and not village.on_disk("削除後") and village.digests() == []
    await village.wait(days=2)
    assert not village.on_disk("秘密")


async def test_an_outage_or_a_return_erases_nothing(village):
    await village.say("秘密ですか？")
    await village.bot.removed(HOME)
    await village.bot.connected(HOME, ["hall"])
    await village.bot.disconnected(HOME)
    await village.wait(days=20)
    assert await village.texts() == ["秘密ですか？"]
    assert "Slack is not connected" in await village.ask("status")


async def test_a_deleted_thread_or_channel_takes_its_text(village):
    inside = await village.say("スレッドの発言", place=Place(HOME, "hall", "t1"))
    await village.say("チャンネルの発言")
    await village.bot.thread_deleted(inside.place)
    assert await village.texts() == ["チャンネルの発言"]
    await village.bot.channel_deleted(HALL)
    await village.settle()
    assert not village.on_disk("の発言")


async def test_what_cannot_be_checked_after_a_gap_is_left_out_and_nothing_is_erased(village):
    await village.say("秘密ですか？")
    village.platform.failures = dict.fromkeys(("history", "fetch"), Failure.UNAVAILABLE)
    await village.restart()
    await village.wait(days=1)
    summary = await village.ask("summary")
    assert "秘密" not in summary and "could not yet check" in summary
    await village.wait(days=8)
    village.platform.failures = {}
    await village.settle()
    assert "秘密" in await village.ask("summary 30d")


async def test_a_thread_that_is_shut_to_the_bot_leaves_digests_and_is_erased_after_seven_days(village):
    await village.command("schedule daily")
    await village.say("秘密ですか？", place=Place(HOME, "hall", "t1"))
    await village.wait(days=1)
    assert "秘密" in village.digests()[0]
    village.platform.empty_history, village.platform.failures = True, {"fetch": Failure.FORBIDDEN}
    await village.restart()
    assert "秘密" not in village.digests()[0] + await village.ask("summary") and village.on_disk("秘密")
    await village.wait(days=7, hours=1)
    assert not village.on_disk("秘密")


async def test_a_channel_that_is_shut_in_silence_is_noticed_and_read_again_when_it_opens(village):
    await village.command("correct opinion", message=await village.say("秘密ですか？"))
    village.platform.shut.add(HALL)
    await village.wait(hours=1)
    await village.wait(days=7, hours=1)
    assert not village.on_disk("秘密")
    village.platform.shut.clear()
    await village.say("また読めますか？")
    assert await village.texts() == ["また読めますか？"] and "また読め" in await village.ask("summary")


async def test_only_anonymising_withdraws_a_digest_whose_messages_have_expired(village):
    village.platform.traits = replace(village.platform.traits, anonymous_name=re.compile(r"anon\d+"))
    await village.command("schedule daily")
    message = await village.say("会場はどこですか？")
    await village.wait(days=1)
    await village.command("schedule off")
    await village.wait(days=95)
    for name, stays in (("Annie", True), ("anon7", False)):
        village.platform.messages[message.id] = replace(message, author_name=name)
        await village.restart()
        assert ("Ann" in village.digests()[0]) == stays


async def test_access_that_returned_during_a_long_downtime_erases_nothing(village):
    await village.say("秘密ですか？")
    village.platform.shut.add(HALL)
    await village.restart()
    await village.stop()
    village.platform.shut.clear()
    village.time += timedelta(days=9)
    await village.start()
    await village.wait(hours=1)
    assert await village.texts() == ["秘密ですか？"]


@pytest.mark.parametrize("then", ["restart", "enable"])
async def test_a_disabling_that_was_cut_short_quotes_nothing_and_is_finished(village, monkeypatch, then):
    said = [await village.say(f"秘密の質問その{number}ですか？") for number in range(5)]
    monkeypatch.setattr(disabling, "BATCH", 2)
    with monkeypatch.context() as cut_short:
        cut_short.setattr(crew, "finish_disabling", lambda *_: asyncio.sleep(0))
        assert "(5)" in await village.ask("disable")
        assert len(await village.texts()) == 3
        assert not any(["秘密" in await village.ask("labels", message=each) for each in said])
        if then == "enable":
            village.platform.failures = {"history": Failure.UNAVAILABLE, "fetch": Failure.UNAVAILABLE}
            await village.command("enable")
    if then == "restart":
        await village.restart(learning=False)
    assert not village.on_disk("秘密")
