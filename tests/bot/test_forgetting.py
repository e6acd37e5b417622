import random
import re

from tests.bot.village import HALL, HOME
from yoriai.bot.domain.messages import Place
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
