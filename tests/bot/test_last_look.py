"""Races around the last check of a post, in an order that the loopback platforms cannot force."""

import asyncio
from dataclasses import replace

import pytest

from tests.bot.village import HOME
from yoriai.bot.domain.messages import Place
from yoriai.bot.ports.platform import Failure, PlatformError

SECRET = "鍵の番号は4649ですか？"


@pytest.fixture
async def secret(village):
    await village.command("schedule daily 9:00")
    await village.say("会場はどこですか？", "bob")
    return await village.say(SECRET)


async def post_without_the_secret(village):
    await village.wait(hours=23, minutes=1)
    await village.wait(minutes=11)
    (digest,) = village.digests()
    assert "会場" in digest and "4649" not in "".join(village.platform.ever_sent)


async def test_a_gap_voids_even_a_look_up_that_has_only_just_ended(village, secret):
    platform, fetch = village.platform, village.platform.fetch

    async def slowly(ref):
        await asyncio.sleep(0.3)
        return await fetch(ref)

    async def delete_in_a_gap():
        await village.bot.missed_events(HOME)
        await village.delete(secret, deliver=False)

    platform.fetch, platform.while_waiting = slowly, [delete_in_a_gap]
    await post_without_the_secret(village)


async def test_a_post_that_goes_without_one_quote_still_checks_the_others_again(village, secret):
    platform, fetch = village.platform, village.platform.fetch
    unreachable = await village.say("会費はいくらですか？", "eve")

    async def all_but_one(ref):
        if ref == unreachable.ref:
            raise PlatformError(Failure.UNAVAILABLE, "HTTP 500")
        return await fetch(ref)

    async def delete_during_a_long_wait():
        await village.delete(secret, deliver=False)
        await asyncio.sleep(0.7)

    platform.fetch, platform.while_waiting = all_but_one, [delete_during_a_long_wait]
    await post_without_the_secret(village)


@pytest.mark.parametrize("method", ["fetch", "fetch_together"])
async def test_a_slow_look_up_does_not_bring_back_a_forum_post_that_was_deleted_meanwhile(village, secret, method):
    platform = village.platform
    platform.traits = replace(platform.traits, messages_move=True, sends_events=False)

    async def read_and_then_delete(ids):
        found = [platform.messages[each] for each in ids if each in platform.messages]
        if secret.id in [each.id for each in found]:
            del platform.messages[secret.id]
            await village.bot.deleted(secret.ref)
        return found

    async def fetch(ref):
        return next(iter(await read_and_then_delete([ref.id])), None)

    setattr(platform, method, fetch if method == "fetch" else lambda refs: read_and_then_delete([r.id for r in refs]))
    assert "4649" not in await village.ask("labels", message=secret)
    assert await village.texts() == ["会場はどこですか？"]


async def test_deleted_words_leave_a_post_even_if_its_new_version_is_outdated_on_the_way(village, secret):
    other = await village.say("会費はいくらですか？", "eve")
    await village.wait(hours=23, minutes=1)
    shown_at_the_next_try = []

    async def delete_the_other():
        del village.platform.messages[other.id]
        await village.bot.deleted(other.ref)

    async def note_what_is_shown():
        shown_at_the_next_try.extend(village.digests())

    village.platform.while_waiting = [delete_the_other, lambda: asyncio.sleep(0), note_what_is_shown]
    await village.delete(secret)
    (meanwhile,), (digest,) = shown_at_the_next_try, village.digests()
    assert "4649" not in meanwhile and "会費" not in meanwhile
    assert "会場" in digest and "4649" not in digest and "会費" not in digest


async def test_a_quote_that_had_left_a_post_is_looked_up_before_it_returns(village):
    garden = Place(HOME, "garden")
    await village.command("enable", place=garden)
    await village.command("schedule daily 9:00 channels:<#garden>")
    question = await village.say("会場はどこですか？", "bob")
    secret = await village.say(SECRET, place=garden)
    await village.wait(hours=23, minutes=1)
    village.platform.shut = {garden}
    await village.bot.access_changed(garden)
    await village.settle()
    assert "4649" not in village.digests()[0]

    village.platform.shut, village.platform.failures = set(), {"rewrite": Failure.UNAVAILABLE}
    await village.settle()
    await village.delete(secret, deliver=False)
    village.platform.failures, village.platform.ever_sent = {}, []
    await village.settle()
    rewritten = "".join(village.platform.ever_sent)
    assert question.text in rewritten and "4649" not in rewritten
