import asyncio

from tests.live.waiting import eventually
from tests.slack.harness import Recorder, place, serving
from tests.slack.world import TEAM
from yoriai.adapters.slack import events
from yoriai.bot.domain.messages import MessageRef


async def test_a_reply_arrives_with_names_and_a_link(slack, channel, aoi, heard):
    ben = slack.add_member(TEAM, "Ben")
    secret = slack.add_channel(TEAM, "layoffs", readers=[aoi])
    root = await slack.say(channel, ben, "Friday?", deliver=False)
    reply = await slack.say(channel, aoi, f"<@{ben}> 1 < 2 <#{channel}> <#{secret}>", thread_of=root)
    message = await heard.next("receive")
    assert (message.ref, message.author_name) == (MessageRef(place(channel, root), reply), "あおい")
    assert message.text == f"@Ben 1 < 2 #general #{secret}"
    assert message.url == slack.permalink(channel, reply)


async def test_only_peoples_text_in_channels_is_reported_but_all_is_acknowledged(slack, channel, aoi, heard):
    robot = slack.add_member(TEAM, "Robot")
    slack.users[robot]["is_bot"] = True
    await slack.say(channel, robot, "from an app", bot_id="B0OTHER")
    await slack.say(channel, aoi, "joined", subtype="channel_join")
    slack.emit(
        {"type": "message", "channel": "D01", "channel_type": "im", "user": aoi, "text": "psst", "ts": "1.000000"}
    )
    slack.emit({"type": "member_joined_channel", "user": aoi, "channel": channel})
    slack.emit({"type": "tokens_revoked", "tokens": {"oauth": [aoi]}})
    await slack.say(channel, aoi, "a person")
    assert (await heard.next("receive")).text == "a person"
    await eventually(lambda: not slack.unacknowledged)
    assert heard.count("receive") == heard.count("connected") == heard.count("removed") == 0


async def test_a_members_post_through_an_app_and_its_edit_are_read_from_its_blocks(slack, channel, aoi, heard):
    def blocks(text):
        return [{"type": "section", "text": {"type": "mrkdwn", "text": text}}]

    ts = await slack.say(channel, aoi, "", bot_id="B0OTHER", blocks=blocks("Friday?"))
    message = await heard.next("receive")
    assert (message.author, message.text) == (aoi, "Friday?")
    slack.change(channel, ts, slack.channels[channel].messages[ts] | {"blocks": blocks("Monday?")})
    assert (await heard.next("receive")).text == "Monday?"
    slack.change(channel, ts, slack.channels[channel].messages[ts] | {"blocks": []})
    assert await heard.next("deleted") == MessageRef(place(channel), ts)


async def test_people_behind_a_listed_bridge_are_read(slack, channel):
    heard = Recorder()
    async with serving(slack, heard, channels=[channel], bridges=["B0BRIDGE"]):
        await heard.next("connected")
        for bot in "B0OTHER", "B0BRIDGE":
            await slack.say(channel, None, f"via {bot}", subtype="bot_message", bot_id=bot, username="Kit")
        message = await heard.next("receive")
    assert (message.author, message.author_name, message.text) == ("B0BRIDGE/Kit", "Kit", "via B0BRIDGE")


async def test_a_link_preview_is_no_edit(slack, channel, aoi, heard):
    ts = await slack.say(channel, aoi, "before", deliver=False)
    slack.change(channel, ts, slack.channels[channel].messages[ts] | {"attachments": [{"title": "A page"}]})
    await slack.edit(channel, ts, "after")
    edit = await heard.next("receive")
    assert (edit.id, edit.text) == (ts, "after")
    assert edit.edited > edit.time


async def test_text_changed_without_an_edit_mark_still_counts_as_newer(slack, channel, aoi, heard):
    ts = await slack.say(channel, aoi, "card 4242", deliver=False)
    slack.change(channel, ts, slack.channels[channel].messages[ts] | {"text": "card ****"})
    assert (await heard.next("receive")).edited


async def test_the_second_of_two_edits_in_one_second_is_newer(slack, channel, aoi, heard):
    ts = await slack.say(channel, aoi, "first", deliver=False)
    mark = {"edited": {"user": aoi, "ts": f"{int(float(ts))}.000000"}}
    for text in ("second", "third"):
        slack.change(channel, ts, slack.channels[channel].messages[ts] | mark | {"text": text})
    assert (await heard.next("receive")).edited < (await heard.next("receive")).edited


async def test_tombstones_deletions_and_emptied_messages_are_deletions(slack, channel, aoi, heard):
    root = await slack.say(channel, aoi, "root", deliver=False)
    reply = await slack.say(channel, aoi, "reply", thread_of=root, deliver=False)
    caption = await slack.say(channel, aoi, "caption", subtype="file_share", deliver=False)
    await slack.delete(channel, root)
    await slack.delete(channel, reply)
    await slack.edit(channel, caption, "")
    assert await heard.next("deleted") == MessageRef(place(channel), root)
    assert await heard.next("deleted") == MessageRef(place(channel, root), reply)
    assert await heard.next("deleted") == MessageRef(place(channel), caption)
    assert heard.count("receive") == heard.count("thread_deleted") == 0


async def test_peoples_reactions_lose_their_skin_tone_and_bots_are_left_out(slack, channel, aoi, heard):
    ts = await slack.say(channel, aoi, "idea", deliver=False)
    await slack.react(channel, ts, slack.add_member(TEAM, "Poll", is_bot=True), "👍")
    await slack.react(channel, ts, aoi, "👍🏽")
    await slack.react(channel, ts, aoi, "👍🏽", added=False)
    ref = MessageRef(place(channel), ts)
    assert [await heard.next("reacted"), await heard.next("reacted")] == [
        (ref, aoi, "👍", True),
        (ref, aoi, "👍", False),
    ]


async def test_a_name_is_looked_up_once(slack, channel, aoi, heard):
    for number in range(20):
        await slack.say(channel, aoi, str(number))
    assert [(await heard.next("receive")).text for _ in range(20)] == [str(number) for number in range(20)]
    assert slack.calls["users.info"] == 1


async def test_a_stalled_lookup_neither_loses_a_message_nor_its_name(slack, channel, aoi, heard, monkeypatch):
    monkeypatch.setattr(events, "_NAME_PATIENCE", 0.05)
    slack.stalls["users.info"] = asyncio.Event()
    await slack.say(channel, aoi, "hello")
    assert (await heard.next("receive")).author_name == aoi
    slack.stalls["users.info"].set()
    assert (await heard.next("receive")).author_name == "あおい"


async def test_a_failing_handler_keeps_the_connection_and_logs_no_text(slack, channel, aoi, heard, caplog):
    caplog.set_level("DEBUG")
    heard.failing.add("receive")
    for text in ("a secret plan", "another secret"):
        await slack.say(channel, aoi, text)
        assert (await heard.next("receive")).text == text
    assert slack.calls["apps.connections.open"] == 1
    assert "OSError" in caplog.text
    assert "secret" not in caplog.text
    assert "xoxb" not in caplog.text


async def test_an_invitation_starts_a_catch_up_and_a_deleted_channel_is_reported(slack, channel, heard):
    await slack.set_bot_access(channel, read=False)
    await slack.set_bot_access(channel)
    await heard.next("connected")
    slack.emit({"type": "group_deleted", "channel": channel})
    assert await heard.next("channel_deleted") == place(channel)
