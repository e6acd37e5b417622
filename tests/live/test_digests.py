"""Periodic digests: posted once, kept true, and never shown to a wider audience."""

import pytest

from tests.live.conftest import on
from tests.live.waiting import eventually

pytestmark = pytest.mark.usefixtures("yoriai")


async def end_the_period(store):
    await store.make_digests_due()
    await eventually(lambda: not store.unfinished())


async def test_a_digest_is_posted_once_and_a_quiet_period_posts_nothing(town, store, yoriai):
    await town.schedule()
    await town.ask("会場はどこですか？")
    await end_the_period(store)
    await yoriai.stop()
    await yoriai.start()
    await end_the_period(store)
    (digest,) = town.digests()
    assert "会場はどこですか？" in digest.text
    assert len(town.notices()) == 1


async def test_a_digest_whose_answer_was_lost_is_not_sent_again(town, store, yoriai):
    await town.schedule()
    await town.ask("会場はどこですか？")
    await end_the_period(store)
    await yoriai.stop()
    # As a kill leaves it between the platform's taking the post and the bot's hearing so.
    store.rows("UPDATE posts SET state = 'sending', external = NULL, thread = NULL")
    town.far.forget_recent_posts()
    await yoriai.start()
    await eventually(lambda: not store.unfinished())
    assert len(town.digests()) == len(town.notices()) == 1


async def test_a_posted_digest_follows_an_edit_a_deletion_and_hiding(town, store):
    await town.schedule()
    edited = await town.ask("会場は田中さんの家ですか？")
    deleted = await town.ask("鍵の番号は4649ですか？", member=town.ren)
    hidden = await town.ask("会費を滞納しているのは誰ですか？", member=town.moderator)
    await end_the_period(store)
    assert all(words in town.digests()[0].text for words in ("田中さんの家", "4649ですか", "滞納"))

    await town.edit(edited, "会場は公民館ですか？")
    await town.far.delete(town.hall, deleted)
    await town.command("hide", message=hidden)
    await eventually(lambda: not any(words in str(town.digests()) for words in ("田中さんの家", "4649ですか", "滞納")))
    await eventually(lambda: "会場は公民館ですか？" in town.digests()[0].text)
    assert len(town.digests()) == 1
    await eventually(lambda: not store.holds("田中さんの家") and not store.holds("4649ですか"))


async def test_a_wider_audience_is_refused_when_set_and_at_each_posting(town, store):
    readers = [town.moderator, town.ren]
    board, minutes = town.add_channel("board", readers), town.add_channel("minutes", readers)
    await town.command("enable", channel=board)
    await town.ask("誰を表彰しますか？", member=town.ren, channel=board)
    assert "cannot be posted there" in (await town.schedule(f"to:<#{town.hall}>", channel=board)).text
    assert "Saved" in (await town.schedule(f"to:<#{minutes}>", channel=board)).text

    await town.far.set_readers(minutes, [*readers, town.aoi])
    await store.make_digests_due()
    await town.answer_with("held back", "status")
    assert town.digests(minutes) == town.digests() == []

    await town.far.set_readers(minutes, readers)
    (digest,) = await eventually(lambda: town.digests(minutes))
    assert "表彰" in digest.text


@on("discord")
async def test_a_deleted_channels_text_leaves_the_digests_that_went_elsewhere(town, store):
    news = town.add_channel("news")
    await town.ask("会場はどこですか？")
    await town.schedule(f"to:<#{news}>")
    await end_the_period(store)
    assert "会場" in town.digests(news)[0].text
    await town.far.delete_channel(town.hall)
    await eventually(lambda: "withdrawn" in town.digests(news)[0].text)
    await eventually(lambda: not store.holds("会場はどこ"))
