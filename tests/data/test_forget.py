from datetime import UTC, datetime, timedelta

import pytest

from tests.bot.village import HOME
from yoriai.bot.domain.messages import Place
from yoriai.classifier.errors import YoriaiError


@pytest.mark.parametrize(
    ("subject", "left"),
    [
        (("member", "ann"), ["二人目の発言", "別室の発言"]),
        (("channel", "hall"), ["別室の発言"]),
        (("workspace", "home"), []),
    ],
)
async def test_forgetting_leaves_no_byte_while_the_bot_runs(village, yoriai, subject, left):
    annex = Place(HOME, "annex")
    await village.command("enable", place=annex)
    await village.command("correct question", message=await village.say("秘密の発言"))
    await village.say("二人目の発言", "bob")
    await village.say("別室の発言", "bob", annex)
    assert village.on_disk("秘密")
    await yoriai("forget", *subject, "--yes")
    assert not village.on_disk("秘密")
    await village.restart()
    assert await village.texts() == left


@pytest.mark.parametrize("subject", [("member", "ann"), ("channel", "hall"), ("workspace", "home")])
async def test_what_is_forgotten_is_not_read_again_when_our_clock_is_behind(village, yoriai, subject):
    village.time = datetime.now(UTC) + timedelta(minutes=2)
    await village.say("秘密の発言")
    await yoriai("forget", *subject, "--yes")
    village.time += timedelta(seconds=1)
    await village.say("あとの発言")
    await village.restart()
    assert await village.texts() == ["あとの発言"]


async def test_forgetting_a_member_rewrites_the_digests_that_quoted_her(village, yoriai):
    await village.command("schedule daily")
    await village.say("秘密の会場はどこですか？")
    await village.wait(days=1)
    assert "秘密" in village.digests()[0]
    await yoriai("forget", "member", "ann", "--yes")
    await village.settle()
    assert "秘密" not in village.digests()[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("member", "ann"), "Add --yes"),
        (("member", "@Ann", "--yes"), "name of ann"),
        (("member", "", "--yes"), "id is empty"),
        (("channel", "hal", "--yes"), "Nothing is stored"),
        (("workspace", "away", "--yes"), "Stored: slack:home"),
    ],
)
async def test_nothing_is_erased_unconfirmed_or_by_a_wrong_id(village, yoriai, arguments, cause):
    await village.say("残る発言")
    with pytest.raises(YoriaiError, match=cause):
        await yoriai("forget", *arguments)
    assert await village.texts() == ["残る発言"]


@pytest.mark.parametrize(
    "command", ["subscribe daily", "summary", "decide 予算は三万円", "schedule when:daily preview:3h"]
)
async def test_a_member_who_never_posted_can_be_forgotten(village, yoriai, command):
    proposal = await village.say("屋根をつけましょう。")
    await village.command(command, "mod-silent", message=proposal)
    assert "Messages: 0." in await yoriai("forget", "member", "mod-silent", "--yes")
    kept = """SELECT member FROM subscriptions UNION SELECT member FROM last_summaries UNION SELECT member FROM marks
        UNION SELECT member FROM posts UNION SELECT previewer FROM schedules"""
    assert not any(member for (member,) in await village.sql(kept)) and not village.on_disk("三万円")
