import sqlite3

from tests.discord import world as w
from tests.live.waiting import eventually
from yoriai.bot.domain.messages import MessageRef


async def test_a_message_reads_as_members_see_it(far, town, connect):
    far.world.guilds[town.guild].nicknames |= {town.aoi: "あおい", town.mod: "会長||"}
    secret = far.add_channel(town.guild, "secret", readers=[town.mod])
    bot = await connect()
    text = f"<@{town.mod}> <#{town.general}> <#{secret}> <:cat:123> <t:0:R> </poll:1> @everyone ||犯人||"
    id = await far.say(town.general, town.aoi, text)
    (message,) = await bot.reported("receive")
    assert message.text == "@会長｜｜ #general #… :cat: 1970-01-01 09:00 JST /poll @everyone ||犯人||"
    assert (message.author_name, message.mentions, message.url) == ("あおい", (town.mod,), far.link(id))


async def test_a_reply_names_its_parent_and_mentions_nobody(far, town, connect):
    bot = await connect()
    first = await far.say(town.general, town.aoi, "いつにしますか？")
    await far.say(town.general, town.mod, "土曜で。", reply_to=first)
    _, reply = await bot.reported("receive", 2)
    assert (reply.reply_to, reply.mentions) == (first, ())


async def test_threads_and_forum_posts_belong_to_their_channels(far, town, connect):
    forum = far.add_channel(town.guild, "ideas", type=w.FORUM)
    bot = await connect()
    start = await far.say(town.general, town.aoi, "start")
    await far.say(town.general, town.mod, "inside", thread_of=start)
    post = await far.say(forum, town.aoi, "post")
    private = await far.add_thread(town.general, town.mod, members=[])
    await far.say(private, town.mod, "hush")
    assert [(each.place, each.reply_to, each.private) for each in await bot.reported("receive", 4)] == [
        (town.place(town.general), None, False),
        (town.place(town.general, start), start, False),
        (town.place(forum, post), None, False),
        (town.place(town.general, private), private, True),
    ]


async def test_only_a_persons_own_words_are_passed_on(far, town, connect):
    robot = far.add_member(town.guild, "robot", bot=True)
    bot = await connect()
    original = await far.say(town.general, robot, "beep")
    await far.say(town.general, town.aoi, "hook", webhook_id="1")
    await far.say(town.general, town.aoi, "a thread's name", type=18)
    snapshot = far.world.message_json(far.world.messages[original]) | {"embeds": [], "attachments": []}
    forward = {"type": 1, "message_id": original, "channel_id": town.general}
    snapshots = [{"message": snapshot | {"edited_timestamp": None}}]
    await far.say(town.general, town.aoi, "", message_reference=forward, message_snapshots=snapshots)
    assert [(each.text, each.reply_to) for each in await bot.reported("receive")] == [("", None)]


async def test_people_behind_a_listed_webhook_are_read(far, town, connect):
    hook = far.add_member(town.guild, "Kit", bot=True)
    bot = await connect(bridges=[hook])
    await far.say(town.general, town.aoi, "another hook", webhook_id="1")
    await far.say(town.general, hook, "from afar", webhook_id=hook)
    assert [(each.author, each.text) for each in await bot.reported("receive")] == [(f"{hook}/Kit", "from afar")]


async def test_a_link_preview_is_not_an_edit(far, town, connect):
    id = await far.say(town.general, town.aoi, "see https://example.org")
    bot = await connect()
    await far.update(id, {"embeds": [{"type": "link", "title": "Example"}]})
    await far.edit(town.general, id, "never mind")
    (message,) = await bot.reported("receive")
    assert message.text == "never mind"
    assert message.edited > message.time


async def test_deletions_are_reported_from_archived_threads_too(far, town, connect):
    start = await far.say(town.general, town.aoi, "start")
    inside = await far.say(town.general, town.aoi, "inside", thread_of=start)
    await far.archive(start)
    bot = await connect()
    await far.delete(town.general, inside)
    assert await bot.reported("deleted") == [MessageRef(town.place(town.general, start), inside)]
    await far.gateway.emit(
        "MESSAGE_DELETE_BULK", {"ids": ["7", "8"], "channel_id": town.general, "guild_id": town.guild}
    )
    assert {ref.id for ref in await bot.reported("deleted", 3)} == {inside, "7", "8"}
    await far.delete_channel(start)
    assert await bot.reported("thread_deleted") == [town.place(town.general, start)]
    await far.delete_channel(town.general)
    assert await bot.reported("channel_deleted") == [town.place(town.general)]


async def test_peoples_reactions_are_reported_without_skin_tones(far, town, connect):
    id = await far.say(town.general, town.aoi, "提案です。")
    ref, bot = MessageRef(town.place(town.general), id), await connect()
    for member in (far.world.bot.id, town.mod):
        await far.react(town.general, id, member, "👍🏽")
        await far.react(town.general, id, member, "👍🏽", added=False)
    assert await bot.reported("reacted", 2) == [(ref, town.mod, "👍", True), (ref, town.mod, "👍", False)]
    where = {"message_id": id, "channel_id": town.general, "guild_id": town.guild}
    await far.gateway.emit("MESSAGE_REACTION_REMOVE_EMOJI", where | {"emoji": {"id": None, "name": "⚖"}})
    await far.gateway.emit("MESSAGE_REACTION_REMOVE_ALL", where)
    assert await bot.reported("reactions_cleared", 2) == [(ref, "⚖️"), ref]


async def test_a_store_failure_does_not_end_the_connection(far, town, connect, caplog):
    bot = await connect()

    async def full(message):
        raise sqlite3.OperationalError("database or disk is full")

    bot.receive = full
    await far.say(town.general, town.aoi, "a confidence")
    await eventually(lambda: "disk is full" in caplog.text)
    del bot.receive
    await far.say(town.general, town.aoi, "later")
    assert [message.text for message in await bot.reported("receive")] == ["later"]
    assert far.gateway.logins == 1
    assert "a confidence" not in caplog.text
