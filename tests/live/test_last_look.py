"""What is taken back while a post waits for the platform stays out of it."""

import pytest

from tests.live.conftest import on
from tests.live.waiting import eventually

pytestmark = pytest.mark.usefixtures("yoriai")

SECRET = "鍵の番号は4649ですか？"
REFUSALS = ["rate_limited", "server_error"]


def ever_shown(town):
    return "\n".join(each[-1] for each in town.far.published + town.far.rewritten)


async def post_the_digest(town, store):
    await store.make_digests_due()
    await eventually(lambda: town.digests() and not store.unfinished())
    assert not town.far.setbacks.planned
    (digest,) = town.digests()
    return digest.text


@pytest.mark.parametrize("fault", REFUSALS)
@pytest.mark.parametrize("how", ["deleted", "edited"])
async def test_a_post_that_is_tried_again_leaves_out_what_went_meanwhile(town, store, fault, how):
    await town.schedule()
    secret = await town.ask(SECRET)
    await town.ask("会場はどこですか？", member=town.ren)
    ways = {
        "deleted": lambda: town.far.delete(town.hall, secret),
        "edited": lambda: town.edit(secret, "鍵は誰ですか？"),
    }
    town.far.setbacks.plan(fault, ways[how])
    assert "会場はどこ" in await post_the_digest(town, store)
    assert "4649ですか" not in ever_shown(town)


async def test_a_post_that_went_through_unanswered_is_rewritten_and_not_doubled(town, store):
    await town.schedule()
    secret = await town.ask(SECRET)
    await town.ask("会場はどこですか？", member=town.ren)

    async def delete():
        town.far.forget_recent_posts()
        await town.far.delete(town.hall, secret)

    town.far.setbacks.plan("lost_answer", delete)
    await post_the_digest(town, store)
    await eventually(lambda: "会場はどこ" in town.posted() and "4649ですか" not in town.posted())
    assert len(town.digests()) == 1


@pytest.mark.parametrize("fault", REFUSALS)
async def test_a_post_leaves_out_a_channel_that_was_shut_meanwhile(town, store, fault):
    garden = town.add_channel("garden")
    await town.command("enable", channel=garden)
    await eventually(lambda: town.notices(garden))
    await town.schedule(f"channels:<#{garden}>")
    await town.ask(SECRET, channel=garden)
    await town.ask("会場はどこですか？", member=town.ren)
    town.far.setbacks.plan(fault, lambda: town.far.set_bot_access(garden, read=False))
    assert "会場はどこ" in await post_the_digest(town, store)
    assert "4649ですか" not in ever_shown(town)


@on("discord", "slack")
@pytest.mark.parametrize("is_noticed", [True, False])
async def test_a_post_leaves_out_what_was_deleted_in_a_gap_meanwhile(town, store, is_noticed):
    await town.schedule()
    secret = await town.ask(SECRET)
    await town.ask("会場はどこですか？", member=town.ren)

    async def delete_unheard():
        if is_noticed:
            await town.far.drop_connections()
        await town.far.delete(town.hall, secret, deliver=False)

    town.far.setbacks.plan("rate_limited" if town.far.name == "slack" else "server_error", delete_unheard)  # A second.
    assert "会場はどこ" in await post_the_digest(town, store)
    assert "4649ですか" not in ever_shown(town)


@pytest.mark.parametrize("fault", REFUSALS)
async def test_a_rewrite_that_is_tried_again_adds_nothing_that_went_meanwhile(town, store, fault):
    await town.schedule()
    await town.ask("会場はどこですか？", member=town.ren)
    secret = await town.ask("会費はいくらですか？")
    await post_the_digest(town, store)
    town.far.setbacks.plan(fault, lambda: town.far.delete(town.hall, secret))
    await town.edit(secret, SECRET)
    await eventually(lambda: not town.far.setbacks.planned and "会費は" not in town.posted() and not store.unfinished())
    assert "会場はどこ" in town.posted() and "4649ですか" not in ever_shown(town)
