"""An export and the live adapter give the same messages of one conversation."""

from datetime import UTC, datetime, timedelta

from tests.discord import world
from tests.discord.conftest import connect, far, serving, town  # noqa: F401
from tests.discourse.conftest import api, forum, log_in  # noqa: F401
from tests.exports.samples import read, write, zipped
from tests.slack.conftest import platform, slack  # noqa: F401
from tests.slack.harness import place
from tests.slack.world import TEAM
from yoriai.adapters.discourse.forum import workspace_at
from yoriai.bot.domain.messages import Place


def essentials(messages):
    def counts(message):
        return {each.emoji: len(each.members) + each.unnamed for each in message.reactions}

    return {
        m.id: (m.author, m.author_name, m.text, m.place.thread, m.reply_to, m.mentions, counts(m)) for m in messages
    }


async def history(source, channel):
    return essentials([each async for each in source.history(channel, datetime.now(UTC) - timedelta(days=1))])


async def test_slack(slack, platform, tmp_path):  # noqa: F811
    aoi, ben = slack.add_member(TEAM, "あおい"), slack.add_member(TEAM, "Ben")
    channel = slack.add_channel(TEAM, "general")
    reactions = {"+1": [ben, platform.identity.user]}
    root = await slack.say(channel, aoi, f"<@{ben}> Friday?", deliver=False, reactions=reactions)
    await slack.say(channel, ben, "Yes.", thread_of=root, deliver=False, bot_id="B0APP")
    room = slack.channels[channel]
    files = {
        "channels.json": [{"id": channel, "name": "general"}],
        "users.json": list(slack.users.values()),
        "general/2026-04-06.json": [room.view(ts) for ts in room.messages],
    }
    exported = essentials(read(zipped(tmp_path / "a.zip", files)))
    assert len(exported) == 2
    assert exported == await history(platform, place(channel))


async def test_discord(far, town, connect, tmp_path):  # noqa: F811
    ideas = far.add_channel(town.guild, "ideas", type=world.FORUM)
    post = await far.say(ideas, town.aoi, f"<@{town.mod}> <:cat:1> Friday?")
    reply = await far.say(post, town.mod, "Yes.", reply_to=post)
    await far.react(post, post, town.mod, "👍🏽")
    aoi, mod = {"id": town.aoi, "name": "aoi"}, {"id": town.mod, "name": "mod"}
    liked = [{"emoji": {"name": "👍🏽"}, "count": 1, "users": [mod]}]
    first = {"id": post, "author": aoi, "content": "@mod :cat: Friday?", "mentions": [mod], "reactions": liked}
    second = {"id": reply, "author": mod, "content": "Yes.", "mentions": [aoi], "type": "Reply"}
    export = {
        "guild": {"id": town.guild},
        "channel": {"id": post, "name": "thread", "type": "GuildPublicThread", "categoryId": ideas},
        "messages": [raw | {"timestamp": "2026-04-06"} for raw in (first, second | {"reference": {"messageId": post}})],
    }
    live = await history((await connect()).platform, town.place(ideas))
    assert essentials(read(write(tmp_path / "a.json", export))) == live


async def test_discourse(forum, log_in, tmp_path):  # noqa: F811
    aoi, ben = forum.add_member(None, "Aoi"), forum.add_member(None, "Ben")
    channel = forum.add_channel(None, "Transport")
    first = await forum.say(channel, aoi, "Friday?")
    await forum.say(channel, ben, "@Aoi Yes.", reply_to=first)
    await forum.say(channel, ben, "@yoriai summary")
    await forum.react(channel, first, ben, "heart")
    live = await history(await log_in(), Place(workspace_at(forum.url), channel))
    standing = forum.world.post(first).topic
    posts = [forum.world.post_json(each) for each in standing.posts.values()]
    topic = forum.world.topic_json(standing) | {"post_stream": {"posts": posts}}
    assert essentials(read(write(tmp_path / "a.json", topic))) == live
