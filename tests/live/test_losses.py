"""A channel that the bot can no longer vouch for: never quoted, taken out of digests, erased after seven days."""

from datetime import timedelta

import pytest

from tests.live.conftest import with_buttons
from tests.live.waiting import eventually
from yoriai.bot.workers.housekeeper import keep_house

pytestmark = pytest.mark.usefixtures("yoriai")

SECRET = "鍵の番号は4649ですか？"


@pytest.fixture
async def annex(town, store, yoriai, installation):
    """A listed channel, whose question the hall's periodic digest has quoted."""
    annex = town.add_channel("annex")
    await yoriai.stop()
    installation.list_channels({town.far: [town.hall, annex]})
    await yoriai.start()
    await eventually(lambda: town.notices(annex))
    await town.ask(SECRET, channel=annex)
    await town.ask("会場はどこですか？")
    assert "Saved" in (await town.schedule(f"channels:<#{annex}>")).text
    await store.make_digests_due()
    await eventually(lambda: "4649ですか" in town.posted())
    return annex


@pytest.fixture(params=["shut", "shut in downtime", "deleted in downtime", "unlisted"])
async def lost(request, town, yoriai, installation, annex):
    if request.param != "shut":
        await yoriai.stop()
    if request.param == "unlisted":
        installation.list_channels({town.far: [town.hall]})
    elif request.param == "deleted in downtime":
        await town.far.delete_channel(annex, deliver=False)
    else:
        await town.far.set_bot_access(annex, read=False)
    if request.param != "shut":
        await yoriai.start()
    return annex


async def test_the_digest_goes_on_without_a_lost_source_which_is_erased_after_seven_days(town, store, yoriai, lost):
    await town.ask("会費はいくらですか？")
    await store.make_digests_due()
    await eventually(lambda: len(town.digests()) == 2)
    latest = town.digests()[1].text
    assert "会費はいくら" in latest and "4649ですか" not in latest and "no longer reads there: #annex" in latest
    await eventually(lambda: "4649ですか" not in town.posted() and "会場はどこ" in town.digests()[0].text)
    status = (await town.command("status")).text
    assert "goes without #annex" in status and "held back" not in status and "Cannot post" not in status

    yoriai.ahead = timedelta(days=7, minutes=1)
    await eventually(lambda: not store.holds("4649ですか"))
    assert store.holds("会場はどこ")


async def test_a_moderator_disables_a_lost_channel_from_another(town, store, lost):
    assert "Only moderators" in (await town.command(f"disable {lost}", town.ren)).text
    await town.command(f"disable {lost}")
    await eventually(lambda: not store.holds("4649ですか") and "4649ですか" not in town.posted())
    await town.schedule()
    await town.answer_with("All is well", "status")
    assert store.holds("会場はどこ")


async def test_access_that_returns_loses_nothing_but_what_was_deleted_meanwhile(town, store, yoriai, annex):
    doomed = await town.ask("合言葉は山ですか？", member=town.ren, channel=annex)
    await town.far.set_bot_access(annex, read=False)
    await town.far.delete(annex, doomed, deliver=False)
    await town.answer_with("is erased on", "status")
    await eventually(lambda: "4649ですか" not in town.posted())
    assert store.holds("4649ですか")

    await town.far.set_bot_access(annex)
    await eventually(lambda: "4649ですか" in town.posted() and not store.holds("合言葉"))
    yoriai.ahead = timedelta(days=8)
    await keep_house(yoriai.bot.core)
    assert "4649ですか" in (await town.command(f"summary 30d channels:<#{annex}>")).text


@with_buttons
async def test_a_summary_of_a_channel_that_was_shut_is_neither_shown_nor_shared(town, store):
    annex = town.add_channel("annex")
    await town.command("enable", channel=annex)
    secret = await town.ask(SECRET, channel=annex)
    await town.ask("会場はどこですか？")
    earlier = await town.answer_with("4649ですか", f"summary channels:<#{annex}>")
    if town.far.name == "slack":  # An app made from an older manifest is not told.
        town.far.manifest["settings"]["event_subscriptions"]["bot_events"].remove("channel_left")
    await town.far.set_bot_access(annex, read=False)
    await town.far.delete(annex, secret, deliver=False)

    later = await town.command(f"summary channels:<#{annex}>")
    assert "4649ですか" not in later.text and "no longer reads there: #annex" in later.text
    await town.far.press(earlier, town.moderator, "Share")
    await eventually(town.digests)
    assert "会場はどこ" in town.posted() and "4649ですか" not in town.posted()
