"""What the bot stores as the forum changes."""

from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web

from tests.discourse.world import STAFF_COLOURED, WHISPER
from tests.live.waiting import eventually


async def bury(forum, member, count=120):
    """Pushes everything so far off the feed's first page."""
    elsewhere = forum.add_channel(None, f"Lounge {len(forum.world.categories)}")
    for number in range(count):
        await forum.say(elsewhere, member, f"chatter{number}")


async def test_only_the_discussion_in_enabled_categories_is_stored(forum, operator, channel, aoi, staff):
    async with operator.running():
        await forum.say(channel, staff, "Between us, no.", whisper=True)
        await forum.say(forum.add_channel(None, "Lounge"), aoi, "Lunch?")
        await forum.say(channel, aoi, "@yoriai help")
        await eventually(lambda: len(forum.posts(channel)) == 2)
        last = await forum.say(channel, aoi, "Type `@yoriai help` to see.")
        await eventually(lambda: last in operator.stored())
        assert list(operator.stored()) == [last]


async def test_a_burst_of_several_pages_keeps_its_replies(forum, operator, channel, aoi):
    async with operator.running():
        first = await forum.say(channel, aoi, "first")
        replies = [await forum.say(channel, aoi, f"reply{number}", reply_to=first) for number in range(130)]
        await eventually(lambda: len(operator.stored()) == 131)
        assert {row[0] for row in operator.rows("SELECT external FROM messages WHERE reply_to = ?", first)} == {
            *replies
        }


WITHDRAWALS = {
    "deleted": lambda post: setattr(post, "deleted_at", datetime.now(UTC)),
    "deleted by its author": lambda post: setattr(post, "user_deleted", True),
    "hidden": lambda post: setattr(post, "hidden", True),
    "made a whisper": lambda post: setattr(post, "kind", WHISPER),
    "topic deleted": lambda post: setattr(post.topic, "deleted_at", datetime.now(UTC)),
    "topic unlisted": lambda post: setattr(post.topic, "visible", False),
    "topic made personal": lambda post: setattr(post.topic, "category", None),
}


@pytest.mark.parametrize("buried", [False, True])
async def test_withdrawn_posts_leave_the_store_and_restored_ones_return(forum, operator, channel, aoi, buried):
    posts = {}
    for how in WITHDRAWALS:
        posts[how] = await forum.say(channel, aoi, how, thread_of=forum.open_topic(channel, aoi, "opener"))
    notice = await forum.say(channel, aoi, "official")
    await bury(forum, aoi, 120 * buried)
    async with operator.running():
        await eventually(lambda: len(operator.stored()) == 2 * len(posts) + 1)
        forum.world.post(notice).kind = STAFF_COLOURED
        for how, withdraw in WITHDRAWALS.items():
            withdraw(forum.world.post(posts[how]))
        await eventually(lambda: sorted(operator.stored().values()) == ["official", *["opener"] * 4])

        forum.world.post(posts["hidden"]).hidden = False
        await eventually(lambda: posts["hidden"] in operator.stored())


async def test_edits_deletions_and_likes_of_posts_older_than_two_weeks_are_followed(forum, operator, channel, aoi, ben):
    def ago(days):
        return datetime.now(UTC) - timedelta(days=days)

    edited, deleted, liked = [await forum.say(channel, aoi, "old", at=ago(25)) for _ in range(3)]
    for _ in range(160):
        await forum.say(channel, aoi, "filler", at=ago(20))
    await bury(forum, aoi, 60)
    async with operator.running():
        await eventually(lambda: len(operator.stored()) == 163)
        await forum.edit(channel, edited, "new")
        await forum.delete(channel, deleted)
        await forum.react(channel, liked, ben, "👍")
        await eventually(lambda: operator.stored()[edited] == "new" and deleted not in operator.stored())
        await eventually(lambda: operator.votes(liked) == {("👍", ben, 1)})
    assert forum.reaction_times == {}


async def test_posts_follow_their_moves(forum, operator, channel, aoi, staff):
    other, board = forum.add_channel(None, "Parks"), forum.add_channel(None, "Board", readers=[staff])
    park, secret = forum.open_topic(other, aoi, "park"), forum.open_topic(channel, aoi, "secret")
    stray = await forum.say(channel, aoi, "stray")
    async with operator.running(other):
        await eventually(lambda: len(operator.stored()) == 3)
        forum.move_post(stray, park)
        forum.world.post(secret).topic.category = forum.category(board)
        topic = str(forum.world.post(park).topic.id)
        places = "SELECT m.external, c.external, thread FROM messages m JOIN channels c ON c.id = m.channel"
        await eventually(lambda: set(operator.rows(places)) == {(park, other, topic), (stray, other, topic)})


async def test_changes_while_down_are_found(forum, operator, channel, aoi):
    edited, deleted = [await forum.say(channel, aoi, "before") for _ in range(2)]
    async with operator.running():
        await eventually(lambda: len(operator.stored()) == 2)
    await forum.edit(channel, edited, "after")
    await forum.delete(channel, deleted)
    missed = await forum.say(channel, aoi, "missed")
    await bury(forum, aoi, 700)
    async with operator.running():
        await eventually(lambda: operator.stored() == {edited: "after", missed: "missed"})


@pytest.mark.parametrize("plugin", [True, False])
async def test_likes_are_counted_by_person_and_never_the_bots(forum, operator, channel, aoi, ben, staff, plugin):
    forum.world.plugin = plugin
    async with operator.running():
        proposal = await forum.say(channel, aoi, "Let's add a night bus.")
        await forum.react(channel, proposal, ben, "👍")
        expected = {("👍", ben, 1)}
        if plugin:
            await eventually(lambda: forum.bot_reactions(channel, proposal) == {"💡"})
            await forum.react(channel, proposal, aoi, "laughing")
            await forum.react(channel, proposal, staff, "👎")
            expected |= {("👎", staff, 1), ("laughing", aoi, 1)}
        await eventually(lambda: operator.votes(proposal) == expected)
        await forum.react(channel, proposal, ben, "👍", added=False)
        await eventually(lambda: operator.votes(proposal) == expected - {("👍", ben, 1)})
    assert bool(forum.reaction_times) == plugin


@pytest.mark.parametrize("loss", ["permission", "proxy"])
async def test_losing_sight_of_a_post_deletes_nothing(forum, operator, channel, aoi, loss):
    message = await forum.say(channel, aoi, "kept")
    async with operator.running():
        await eventually(lambda: message in operator.stored())
        if loss == "permission":
            await forum.set_bot_access(channel, read=False)
        else:
            forum.world.post(message).hidden = True
            forum.intercept = lambda request: web.Response(status=404) if f"/{message}." in request.path else None
            await eventually(lambda: forum.calls[f"GET /posts/{message}.json"] >= 5)
        await forum.polled(8)
        assert message in operator.stored()


async def test_an_outage_is_outlasted_and_a_revoked_key_is_a_removal(forum, operator, channel, place, aoi):
    async with operator.running() as bot:
        forum.intercept = lambda request: web.Response(status=403, text="Blocked by the firewall")
        await eventually(lambda: bot.health.connected.get(place.workspace) is False)
        missed = await forum.say(channel, aoi, "missed")
        forum.intercept = None
        await eventually(lambda: missed in operator.stored())

        key, forum.key = forum.key, None
        await eventually(lambda: operator.rows("SELECT removed_at FROM workspaces") != [(None,)])
        forum.key = key
        await eventually(lambda: operator.rows("SELECT removed_at FROM workspaces") == [(None,)])
