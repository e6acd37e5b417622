from datetime import timedelta

import pytest

from tests.discord import world as w
from yoriai.bot.domain.messages import MessageRef, Reaction
from yoriai.bot.ports.platform import Failure, PlatformError
from yoriai.classifier.labels import Label


def ago(days):
    return w.now() - timedelta(days=days)


async def read(bot, place):
    return [message async for message in bot.platform.history(place, ago(7))]


async def test_history_pages_through_a_channel_and_every_kind_of_thread(far, town, connect):
    await far.say(town.general, town.aoi, "too old", at=ago(8))
    ids = [await far.say(town.general, town.aoi, str(number), at=ago(6)) for number in range(230)]
    for start in ids[:3]:
        ids.append(await far.say(town.general, town.mod, "reply", thread_of=start))
    await far.archive(ids[0])
    await far.archive(ids[1], locked=True)
    private = await far.add_thread(town.general, town.mod, members=[])
    hush = await far.say(private, town.mod, "hush")
    await far.archive(private)
    messages = await read(await connect(), town.place(town.general))
    assert sorted(message.id for message in messages) == sorted([*ids, hush])
    assert [message.id for message in messages if message.private] == [hush]


async def test_a_forums_quiet_posts_cost_no_calls(far, town, connect):
    forum = far.add_channel(town.guild, "ideas", type=w.FORUM)
    await far.say(forum, town.aoi, "quiet", at=ago(20))
    await far.archive(await far.say(forum, town.aoi, "closed", at=ago(20)), at=ago(19))
    revived = await far.say(forum, town.aoi, "old", at=ago(20))
    await far.say(revived, town.mod, "new")
    (message,) = await read(await connect(), town.place(forum))
    assert (message.text, message.place) == ("new", town.place(forum, revived))
    assert far.rest.calls["history"] == 1


async def test_history_has_nicknames_and_asks_for_each_once(far, town, connect):
    far.world.guilds[town.guild].nicknames[town.aoi] = "あおい"
    for member in (town.aoi, town.aoi, town.mod, town.mod):
        await far.say(town.general, member, "はい")
    del far.world.guilds[town.guild].members[town.mod]
    messages = await read(await connect(), town.place(town.general))
    assert [message.author_name for message in messages] == ["あおい", "あおい", "mod", "mod"]
    assert far.rest.calls["get_member"] == 2


async def test_names_are_asked_for_where_they_matter_and_counts_serve_elsewhere(far, town, connect, monkeypatch):
    monkeypatch.setattr("yoriai.adapters.discord.history.MOST_LOOKUPS", 1)
    liked, first, second = [await far.say(town.general, town.aoi, text) for text in ("liked", "first", "second")]
    for member, emoji in ((town.aoi, "👍"), (town.mod, "👍🏻"), (far.world.bot.id, "💡")):
        await far.react(town.general, liked, member, emoji)
    for message, emoji in ((first, "cat:42"), (second, "🎉"), (second, "❌")):
        await far.react(town.general, message, town.mod, emoji)
    messages = await read(await connect(), town.place(town.general))
    assert [message.reactions for message in messages] == [
        (Reaction("👍", (town.aoi, town.mod)),),
        (Reaction("cat", (town.mod,)),),
        (Reaction("🎉", unnamed=1), Reaction("❌", (town.mod,))),
    ]
    assert far.rest.calls["reactors"] == 4


async def test_a_missing_permission_is_neither_an_empty_history_nor_a_deletion(far, town, connect):
    place, id = town.place(town.general), await far.say(town.general, town.aoi, "still here")
    bot = await connect()
    await far.set_bot_access(town.general, read=False)
    for call in (
        read(bot, place),
        bot.platform.fetch(MessageRef(place, id)),
        bot.platform.find_post(place, "key", ago(1)),
        bot.platform.channel_name(place),
    ):
        with pytest.raises(PlatformError, match="forbidden: メッセージ履歴を読む"):
            await call


async def test_a_permission_lost_between_pages_is_noticed(far, town, connect):
    for number in range(101):
        await far.say(town.general, town.aoi, str(number))
    history = (await connect()).platform.history(town.place(town.general), ago(1))
    await anext(history)
    await far.set_bot_access(town.general, read=False)
    with pytest.raises(PlatformError, match="forbidden"):
        _ = [message async for message in history]


async def test_fetch_tells_a_deletion_from_an_outage(far, town, connect):
    start, gone = [await far.say(town.general, town.aoi, text) for text in ("start", "gone")]
    inside = await far.say(town.general, town.aoi, "inside", thread_of=start)
    await far.delete(town.general, gone)
    await far.delete_channel(start)
    platform, place = (await connect()).platform, town.place(town.general)
    assert (await platform.fetch(MessageRef(place, start))).text == "start"
    assert await platform.fetch(MessageRef(place, gone)) is None
    assert await platform.fetch(MessageRef(town.place(town.general, start), inside)) is None
    far.server.down = True
    with pytest.raises(PlatformError, match="unavailable"):
        await platform.fetch(MessageRef(place, gone))


async def test_reactions_are_set_twice_without_error_and_refusals_are_told_apart(far, town, connect):
    id, full = [await far.say(town.general, town.aoi, text) for text in ("はい", "full")]
    for number in range(20):
        await far.react(town.general, full, town.aoi, chr(0x1F600 + number))
    platform, place = (await connect()).platform, town.place(town.general)
    for label, shown in [(Label.DISAGREE, True), (Label.AGREE, True), (Label.AGREE, False)] * 2:
        await platform.set_reaction(MessageRef(place, id), label, shown)
    assert far.bot_reactions(town.general, id) == {"⚖️"}
    with pytest.raises(PlatformError) as refused:
        await platform.set_reaction(MessageRef(place, full), Label.AGREE, True)
    assert refused.value.failure is Failure.REFUSED
    await far.set_bot_access(town.general, react=False)
    with pytest.raises(PlatformError, match="forbidden"):
        await platform.set_reaction(MessageRef(place, id), Label.AGREE, True)
    await platform.set_reaction(MessageRef(place, id), Label.DISAGREE, False)
    assert far.bot_reactions(town.general, id) == set()


async def test_only_this_servers_channels_have_names(far, town, connect):
    elsewhere = far.add_channel(far.add_workspace(), "elsewhere")
    thread = await far.add_thread(town.general, town.aoi)
    platform = (await connect()).platform
    assert await platform.channel_name(town.place(town.general)) == "general"
    for channel in (elsewhere, thread, "general"):
        with pytest.raises(PlatformError, match="refused"):
            await platform.channel_name(town.place(channel))
