from datetime import timedelta

import pytest

from tests.discord import world as w
from tests.live.waiting import eventually
from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.views import Button, View
from yoriai.bot.ports.platform import PlatformError

DIGEST = View("まとめ", "引用")
UNDO = View(lead="ラベルを直しました", buttons=(Button("取り消す", "undo:" + "9" * 50),))
SINCE = w.now() - timedelta(hours=1)


async def test_a_lost_answer_does_not_double_a_post(far, town, connect):
    platform = (await connect()).platform
    far.server.lose_next_answer_to = "create_message"
    await platform.post(town.place(town.general), DIGEST, "k1")
    assert far.rest.calls["create_message"] == 2
    assert [post.text for post in far.posts(town.general)] == ["まとめ\n引用"]


async def test_a_post_is_found_after_its_nonce_is_forgotten(far, town, connect):
    platform, place = (await connect()).platform, town.place(town.general)
    await far.say(town.general, town.aoi, "a copy", embeds=[{"url": "https://example.org/?yoriai=k2"}])
    ref = await platform.post(place, DIGEST, "k1")
    assert await platform.find_post(place, "k1", SINCE) == ref
    assert await platform.find_post(place, "k2", SINCE) is None
    assert "nonce" not in far.world.messages[ref.id].body


async def test_a_forum_gets_one_new_post_which_can_be_found_and_rewritten(far, town, connect):
    forum = far.add_channel(town.guild, "ideas", type=w.FORUM)
    platform, place = (await connect()).platform, town.place(forum)
    far.server.lose_next_answer_to = "create_forum_post"
    with pytest.raises(PlatformError, match="unavailable"):
        await platform.post(place, DIGEST, "k1")
    ref = await platform.find_post(place, "k1", SINCE)
    await far.archive(ref.id)
    await platform.rewrite(MessageRef(place, ref.id), View(lead="撤回"))
    assert [post.text for post in far.posts(forum)] == ["撤回"]


async def test_outdated_quotes_are_deleted_from_a_locked_thread(far, town, connect):
    thread = await far.add_thread(town.general, town.aoi)
    platform = (await connect()).platform
    ref = await platform.post(town.place(town.general, thread), DIGEST, "k1")
    await far.archive(thread, locked=True)
    await platform.rewrite(ref, View(lead="撤回"))
    assert far.posts(town.general) == []


async def test_nothing_is_posted_where_embeds_would_be_dropped(far, town, connect):
    far.world.channels[town.general].overwrites[town.guild] = 0, w.EMBED
    with pytest.raises(PlatformError, match="forbidden: 埋め込みリンク"):
        await (await connect()).platform.post(town.place(town.general), DIGEST, "k1")


async def test_a_thread_takes_posts_where_its_channel_does_not(far, town, connect):
    far.world.channels[town.general].overwrites[town.guild] = 0, w.SEND
    thread = await far.add_thread(town.general, town.aoi)
    await (await connect()).platform.post(town.place(town.general, thread), DIGEST, "k1")
    assert len(far.posts(thread)) == 1


async def test_a_whispers_buttons_come_back_from_its_place_after_a_restart(far, town, connect):
    place = town.place(town.general, await far.add_thread(town.general, town.aoi))
    await (await connect()).platform.whisper(place, town.mod, UNDO)
    restarted = await connect()
    restarted.answer = View(lead="取り消しました", buttons=(Button("やり直す", "redo"),), replaces=True)
    answer = await far.press(far.whispers(town.mod)[0], town.mod, "取り消す")
    await far.press(answer, town.mod, "やり直す")
    assert [(each.place, each.action) for each in restarted.requests] == [
        (place, UNDO.buttons[0].action),
        (place, "redo"),
    ]
    assert [whisper.text for whisper in far.whispers(town.mod)] == ["取り消しました"]
    assert far.posts(town.general) == []


async def test_with_direct_messages_closed_a_note_opens_to_its_member_alone(far, town, connect):
    far.world.users[town.mod].takes_direct_messages = False
    await (await connect()).platform.whisper(town.place(town.general), town.mod, UNDO)
    (note,) = far.posts(town.general)
    assert UNDO.lead not in str(note.payload)
    assert (await far.press(note, town.aoi, note.buttons[0])).text == "ほかの人へのお知らせです。"
    opened = await far.press(note, town.mod, note.buttons[0])
    assert (opened.text, opened.private, opened.buttons) == (UNDO.lead, True, ["取り消す"])
    await eventually(lambda: not far.posts(town.general))
