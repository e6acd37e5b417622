"""People who post through a bridge have no commands, and can still leave."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests.bot.village import HOME
from yoriai.bot.domain.messages import Place, bridged_author

KIT, LUNA = bridged_author("B7", "Kit Å/2"), bridged_author("B7", "Luna")


@pytest.mark.parametrize("words", ["yoriai optout", "/Yoriai opt-out", "「ｙｏｒｉａｉ　ｏｐｔｏｕｔ」"])
async def test_the_typed_words_erase_their_writer_alone_and_for_good(village, words):
    await village.command("schedule daily")
    await village.say("秘密の会場はどこですか？", KIT)
    await village.say("残る発言", LUNA)
    await village.wait(days=1)
    assert "秘密" in village.digests()[0]
    await village.say(words, KIT)
    await village.say("秘密の続き", KIT)
    assert "秘密" not in village.digests()[0]
    assert not village.on_disk("秘密")
    await village.restart()
    assert await village.texts() == ["残る発言"]


async def test_talk_about_opting_out_erases_nothing(village):
    said = [("Just send yoriai optout", KIT), ("yoriai optout", "ann")]
    for text, author in said:
        await village.say(text, author)
    assert await village.texts() == [text for text, _ in said]


@pytest.mark.parametrize("heard", [True, False])
@pytest.mark.parametrize("order", [list, reversed])
async def test_opting_in_reads_only_what_follows_however_history_repeats_it(village, heard, order):
    await village.say("before", KIT)
    for text in ("yoriai optout", "between", "yoriai optin", "after"):
        await village.say(text, KIT, deliver=heard)
    village.platform.messages = dict(order(list(village.platform.messages.items())))
    for _ in range(2):
        await village.restart()
        assert await village.texts() == ["after"]


async def test_forgetting_takes_a_bridged_id_and_hides_no_opt_out_that_is_yet_to_be_read(village, yoriai):
    await village.say("秘密の発言", KIT)
    await village.say("残る発言", LUNA)
    await village.say("yoriai optout", KIT, deliver=False)
    assert "Messages: 1." in await yoriai("forget", "member", KIT, "--yes")
    assert not village.on_disk("秘密")
    await village.restart()
    village.time = datetime.now(UTC) + timedelta(minutes=1)  # The command reads the real clock.
    await village.say("秘密の続き", KIT)
    assert not village.on_disk("秘密")


async def test_the_notice_names_the_words_only_where_there_is_a_bridge(village):
    village.platform.traits = replace(village.platform.traits, has_bridges=True)
    await village.command("enable", place=Place(HOME, "annex"))
    assert "「yoriai optout」" not in village.posted()[0]
    assert "「yoriai optout」" in village.posted(Place(HOME, "annex"))[0]
