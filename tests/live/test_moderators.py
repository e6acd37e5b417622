"""Enabling, pausing, status, and who may do these."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.live.waiting import eventually

pytestmark = pytest.mark.usefixtures("yoriai")


async def test_a_member_is_refused_what_is_for_moderators(town, store):
    message = await town.ask("会場はどこですか？")
    for command in ("disable", "schedule daily 9:00", "teach text:それな labels:agree"):
        assert "Only moderators" in (await town.command(command, town.ren)).text
    assert "Only moderators" in (await town.command("hide", town.ren, message=message)).text
    assert message in store.texts(town.hall)
    assert store.rows("SELECT 1 FROM schedules UNION SELECT 1 FROM corrections UNION SELECT 1 FROM marks") == []


async def test_enabling_reads_history_without_emojis_and_disabling_erases_it(town, store):
    garden, now = town.add_channel("garden"), datetime.now(UTC)
    await town.say("昔の花壇はどこでしたか？", channel=garden, at=now - timedelta(days=40))
    root = await town.say("水やりは誰がしますか？", channel=garden, at=now - timedelta(days=2))
    reply = await town.say("当番にしましょう。", town.ren, garden, thread_of=root, at=now - timedelta(days=1))
    await town.ask("会場はどこですか？")
    assert not store.holds("水やり")

    await town.command("enable", channel=garden)
    await eventually(lambda: store.texts(garden).keys() == {root, reply})
    assert "2 messages" in (await town.command("summary", channel=garden)).text
    await town.ask("苗はいつ届きますか？", channel=garden)
    assert town.emojis(root, garden) == town.emojis(reply, garden) == set()
    (notice,) = await eventually(lambda: town.notices(garden))
    assert "optout" in notice.text

    await town.command("disable", channel=garden)
    await eventually(lambda: not store.holds("水やり") and not store.holds("苗はいつ"))


async def test_what_is_said_in_a_pause_stays_unread(town, store):
    await town.command("pause")
    unread = await town.say("内緒の相談はいいですか？")
    await town.command("enable")
    heard = await town.ask("会場はどこですか？")
    await town.answer_with("All is well", "status")
    assert store.texts(town.hall).keys() == {heard}
    assert town.emojis(unread) == set()
    assert len(town.notices()) == 1


async def test_a_missing_permission_is_named_and_stops_nothing_else(town):
    await town.far.set_bot_access(town.hall, react=False)
    await town.say("会場はどこですか？")
    assert "missing permission" in (await town.answer_with("Cannot add reactions", "status")).text
    assert "会場はどこですか？" in (await town.command("summary")).text
    await town.far.set_bot_access(town.hall)
    await town.ask("会費はいくらですか？")
    await town.answer_with("All is well", "status")


async def test_removal_stops_the_bot_and_erases_after_seven_days(town, store, yoriai):
    await town.ask("会場はどこですか？")
    await town.far.remove_bot(town.workspace)
    await eventually(lambda: store.rows("SELECT 1 FROM workspaces WHERE removed_at"))
    await town.say("まだ読んでいますか？")
    assert store.holds("会場はどこ")
    yoriai.ahead = timedelta(days=7, minutes=1)
    await eventually(lambda: not store.holds("会場はどこ"))
    assert not store.holds("まだ読んで")
