"""Lost, repeated and late events, and a platform that falters."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.live.conftest import on
from tests.live.far_side import Faults
from tests.live.waiting import eventually

pytestmark = pytest.mark.usefixtures("yoriai")


@pytest.mark.parametrize("outage", ["restart", "dropped socket"])
async def test_what_an_outage_hid_is_found_afterwards(town, store, yoriai, outage):
    edited, deleted = await town.ask("会場は田中さんの家ですか？"), await town.ask("鍵の番号は4649ですか？")
    if outage == "restart":
        await yoriai.stop()
    await town.edit(edited, "会場は公民館にしましょう。", deliver=False)
    await town.far.delete(town.hall, deleted, deliver=False)
    old = await town.say("先週の議事録はありますか？", at=datetime.now(UTC) - timedelta(days=5), deliver=False)
    reply = await town.say("公民館に賛成です。", town.ren, thread_of=edited, deliver=False)
    await (yoriai.start() if outage == "restart" else town.far.drop_connections())

    expected = {edited: "会場は公民館にしましょう。", old: "先週の議事録はありますか？", reply: "公民館に賛成です。"}
    await eventually(lambda: store.texts(town.hall) == expected)
    await town.shows(edited, "💡")
    await town.ask("会費はいくらですか？")
    assert town.emojis(old) == set()
    await eventually(lambda: not store.holds("田中さんの家") and not store.holds("4649ですか"))


async def test_a_channel_that_cannot_be_read_loses_nothing(town, store, yoriai):
    kept = await town.ask("会場はどこですか？")
    await yoriai.stop()
    await town.far.set_bot_access(town.hall, read=False)
    await yoriai.start()
    await town.answer_with("Cannot read history", "status")
    missed = await town.say("会費はいくらですか？", deliver=False)
    assert kept in store.texts(town.hall)
    await town.far.set_bot_access(town.hall)
    await eventually(lambda: store.texts(town.hall).keys() == {kept, missed})


@on("discord", "slack")
async def test_repeated_and_reversed_events_change_nothing(town, store):
    edited, deleted = await town.ask("会場はどこですか？"), await town.ask("鍵の番号は4649ですか？")
    await town.edit(edited, "会場は学校ですか？")
    await town.edit(edited, "公民館にしましょう。")
    await town.far.delete(town.hall, deleted)
    await town.shows(edited, "💡")
    await town.far.replay_events()
    last = await town.ask("会費はいくらですか？")
    await eventually(lambda: not store.unfinished())
    assert store.texts(town.hall) == {edited: "公民館にしましょう。", last: "会費はいくらですか？"}
    assert town.emojis(edited) == {"💡"}


@pytest.mark.parametrize("fault", ["rate_limited", "lost_answer"])
async def test_emojis_and_a_digest_get_through_a_faltering_platform_once(town, store, fault):
    """A call before Retry-After is a violation, which fails the test at its end."""
    await town.schedule()
    town.far.faults = Faults(**{fault: 1})
    questions = [await town.say(f"{number}番の部屋は空いていますか？") for number in range(3)]
    await eventually(lambda: town.far.faults_met)
    town.far.faults = Faults()
    for question in questions:
        await town.shows(question, "❓")

    met, town.far.faults = town.far.faults_met, Faults(**{fault: 1})
    await store.make_digests_due()
    await eventually(lambda: town.far.faults_met > met)
    town.far.faults = Faults()
    await eventually(lambda: not store.unfinished())
    assert len(town.digests()) == 1
