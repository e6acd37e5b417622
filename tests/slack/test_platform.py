import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web

from tests.live.waiting import eventually
from tests.slack.harness import place
from tests.slack.world import TEAM
from yoriai.bot.domain.emojis import LABEL_EMOJIS
from yoriai.bot.domain.messages import MessageRef, Origin, Place, Reaction, Workspace
from yoriai.bot.domain.views import Section, View, plain_item
from yoriai.bot.ports.platform import Failure, PlatformError
from yoriai.classifier.labels import Label


def days_ago(days):
    return datetime.now(UTC) - timedelta(days=days)


async def read(platform, channel, since):
    return [message async for message in platform.history(place(channel), since)]


async def failure_of(call):
    with pytest.raises(PlatformError) as raised:
        await call
    return raised.value.failure, raised.value.detail


async def test_history_finds_new_replies_under_old_and_deleted_roots(slack, channel, aoi, platform):
    slack.page_size = 2
    quiet, revived, removed = [await slack.say(channel, aoi, "old root", at=days_ago(60)) for _ in range(3)]
    for root in (quiet, revived):
        await slack.say(channel, aoi, "old reply", thread_of=root, at=days_ago(59))
    for text, root in (("a", revived), ("b", revived), ("c", revived), ("d", removed), ("e", None)):
        await slack.say(channel, aoi, text, thread_of=root)
    await slack.delete(channel, removed)
    found = {message.text: message.place.thread for message in await read(platform, channel, days_ago(14))}
    assert found == {"a": revived, "b": revived, "c": revived, "d": removed, "e": None}
    assert slack.calls["conversations.replies"] == 3


async def test_history_counts_peoples_votes_and_reads_many_names_at_once(slack, channel, aoi, platform):
    for number in range(50):
        ts = await slack.say(channel, slack.add_member(TEAM, f"name {number}"), "text")
    await slack.react(channel, ts, aoi, "👍")
    await slack.react(channel, ts, slack.add_member(TEAM, "Poll", is_bot=True), "👍")
    newest, *_ = await read(platform, channel, datetime.fromtimestamp(0, UTC))
    assert (newest.author_name, newest.reactions) == ("name 49", (Reaction("👍", (aoi,)),))
    assert (slack.calls["users.list"], slack.calls["users.info"]) == (1, 0)


async def test_only_slacks_word_proves_a_deletion(slack, channel, aoi, platform):
    root = await slack.say(channel, aoi, "root")
    kept, gone = [await slack.say(channel, aoi, "reply", thread_of=root) for _ in range(2)]
    await slack.delete(channel, gone)
    await slack.delete(channel, root)
    assert (await platform.fetch(MessageRef(place(channel), kept))).place.thread == root
    assert [await platform.fetch(MessageRef(place(channel), ts)) for ts in (root, gone)] == [None, None]

    await slack.set_bot_access(channel, read=False)
    assert await failure_of(platform.fetch(MessageRef(place(channel), gone))) == (Failure.FORBIDDEN, "not_in_channel")
    assert await failure_of(read(platform, channel, days_ago(1))) == (Failure.FORBIDDEN, "not_in_channel")
    slack.down = True
    assert await failure_of(platform.fetch(MessageRef(place(channel), gone))) == (Failure.UNAVAILABLE, "HTTP 500")


async def test_every_label_has_an_emoji_and_repeating_is_no_error(slack, channel, aoi, platform):
    ref = MessageRef(place(channel), await slack.say(channel, aoi, "text"))
    for shown, expected in ((True, set(LABEL_EMOJIS.values())), (False, set())):
        for label in [*Label, *Label]:
            await platform.set_reaction(ref, label, shown)
        assert slack.bot_reactions(channel, ref.id) == expected
    await slack.delete(channel, ref.id)
    assert await failure_of(platform.set_reaction(ref, Label.AGREE, True)) == (Failure.REFUSED, "message_not_found")


async def test_a_rate_limit_holds_back_that_method_alone(slack, channel, aoi, platform):
    ref = MessageRef(place(channel), await slack.say(channel, aoi, "text"))
    slack.next_faults["reactions.add"] = ["rate_limited"]
    first = asyncio.create_task(platform.set_reaction(ref, Label.AGREE, True))
    await eventually(lambda: slack.calls["reactions.add"])
    assert await platform.channel_name(place(channel)) == "general"
    await asyncio.gather(first, platform.set_reaction(ref, Label.QUESTION, True))
    assert (slack.bot_reactions(channel, ref.id), slack.calls["reactions.add"]) == ({"🤝", "❓"}, 3)


@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_post_whose_answer_was_lost_is_not_repeated_and_can_be_found(slack, channel, aoi, platform, in_thread):
    where = place(channel, await slack.say(channel, aoi, "root") if in_thread else None)
    slack.next_faults["chat.postMessage"] = ["lost_answer"]
    assert (await failure_of(platform.post(where, View(title="Digest"), "key1")))[0] is Failure.UNAVAILABLE
    forged = {"event_type": "yoriai_post", "event_payload": {"key": "key2"}}
    await slack.say(channel, aoi, "another app", thread_of=where.thread, bot_id="B0OTHER", metadata=forged)
    assert await platform.find_post(where, "key2", days_ago(1)) is None
    await platform.rewrite(await platform.find_post(where, "key1", days_ago(1)), View(lead="Rewritten"))
    assert [post.text for post in slack.posts(channel)] == ["Rewritten"]


def refusal(code):
    return web.json_response({"ok": False, "error": code})


async def test_a_post_that_is_too_old_to_edit_is_deleted(slack, channel, platform):
    ref = await platform.post(place(channel), View(lead="A deleted quote"), "key")
    slack.next_faults["chat.update"] = [refusal("edit_window_closed"), refusal("edit_window_closed")]
    slack.next_faults["chat.delete"] = [refusal("cant_delete_message")]
    assert (await failure_of(platform.rewrite(ref, View(lead="Rewritten"))))[0] is Failure.FORBIDDEN
    await platform.rewrite(ref, View(lead="Rewritten"))
    assert slack.posts(channel) == []


@pytest.mark.parametrize("status", [200, 403, 502])
@pytest.mark.parametrize("content_type", ["text/plain", "text/html", "application/json"])
async def test_an_answer_that_is_not_slacks_is_an_outage(slack, channel, platform, status, content_type):
    slack.next_faults["chat.postMessage"] = [web.Response(status=status, text="Blocked", content_type=content_type)]
    assert (await failure_of(platform.post(place(channel), View(lead="text"), "key")))[0] is Failure.UNAVAILABLE


async def test_blocks_that_slack_finds_too_long_are_sent_shorter(slack, channel, platform):
    slack.max_blocks_length = 8000
    await platform.post(place(channel), View(sections=(Section("All", (plain_item("あ" * 100),) * 100),)), "key")
    assert "あ" * 100 in slack.posts(channel)[0].text


async def test_a_whisper_reaches_one_member(slack, channel, aoi, platform):
    await platform.whisper(place(channel), aoi, View(lead="Noted"))
    assert ([shown.text for shown in slack.whispers(aoi)], slack.posts(channel)) == (["Noted"], [])


async def test_only_its_own_joined_channels_have_names(slack, channel, aoi, platform):
    direct = slack.add_channel(TEAM, "mpdm-aoi--ben", readers=[aoi])
    slack.channels[direct].flags["is_mpim"] = True
    await slack.set_bot_access(channel, read=False)
    places = (place(direct), place(channel), Place(Workspace(Origin.SLACK, "T0OTHER"), channel))
    details = [(await failure_of(platform.channel_name(each)))[1] for each in places]
    assert details == ["direct_message", "not_in_channel", "another workspace"]
