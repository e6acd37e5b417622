from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web

from tests.live.far_side import Faults
from yoriai.bot.domain.messages import MessageRef, Origin, Place, Workspace
from yoriai.bot.domain.views import View
from yoriai.bot.ports.platform import Failure, PlatformError
from yoriai.classifier.labels import Label

YESTERDAY = datetime.now(UTC) - timedelta(days=1)


async def failure_of(call):
    with pytest.raises(PlatformError) as caught:
        await call
    return caught.value.failure


async def test_setting_a_reaction_twice_does_not_toggle_it(forum, platform, place, channel, aoi):
    ref = MessageRef(place, await forum.say(channel, aoi, "Why?"))
    for label, shown, expected in [
        (Label.QUESTION, False, set()),
        (Label.QUESTION, True, {"❓"}),
        (Label.AGREE, True, {"🤝"}),
        (Label.QUESTION, False, {"🤝"}),
        (Label.AGREE, False, set()),
    ]:
        for _ in range(2):
            await platform.set_reaction(ref, label, shown)
            assert forum.bot_reactions(channel, ref.id) == expected


async def test_a_toggle_whose_answer_is_lost_is_not_undone(forum, platform, place, channel, aoi):
    ref = MessageRef(place, await forum.say(channel, aoi, "Why?"))
    forum.intercept = lambda request: setattr(forum, "faults", Faults(lost_answer=request.method == "PUT"))
    assert await failure_of(platform.set_reaction(ref, Label.QUESTION, True)) is Failure.UNAVAILABLE
    await platform.set_reaction(ref, Label.QUESTION, True)
    assert forum.bot_reactions(channel, ref.id) == {"❓"}


async def test_reactions_keep_to_what_the_forum_allows(forum, log_in, place, channel, aoi):
    forum.world.allowed_reactions = ["bulb"]
    platform, ref = await log_in(), MessageRef(place, await forum.say(channel, aoi, "Why?"))
    assert await failure_of(platform.set_reaction(ref, Label.QUESTION, True)) is Failure.FORBIDDEN
    forum.world.post(ref.id).reactions[forum.world.bot] = "bulb", YESTERDAY
    assert await failure_of(platform.set_reaction(ref, Label.SUGGESTION, False)) is Failure.REFUSED
    assert platform.traits.max_reactions == 1
    forum.world.plugin = False
    assert (await log_in()).traits.max_reactions == 0


async def test_alike_topics_get_titles_of_their_own_and_can_be_found(forum, platform, place, channel):
    refs = [await platform.post(place, View(lead="OK"), f"key{number}") for number in range(35)]
    assert len({ref.place.thread for ref in refs}) == len(forum.posts(channel)) == 35
    reply = await platform.post(refs[0].place, View(lead="OK"), "reply")
    await platform.rewrite(refs[0], View(lead="Changed"))
    assert await platform.find_post(place, "key0", YESTERDAY) == refs[0]
    assert await platform.find_post(refs[0].place, "reply", YESTERDAY) == reply
    assert await platform.find_post(place, "key", YESTERDAY) is None
    await forum.set_bot_access(channel, read=False)
    assert await failure_of(platform.find_post(place, "key0", YESTERDAY)) is Failure.FORBIDDEN


async def test_a_post_whose_answer_is_lost_is_not_doubled(forum, platform, place, channel):
    forum.intercept = lambda _: setattr(forum, "faults", Faults(lost_answer=forum.calls["POST /posts.json"] == 1))
    await platform.post(place, View("Digest"), "key")
    assert (forum.calls["POST /posts.json"], len(forum.posts(channel))) == (2, 1)


async def test_every_rewrite_is_hidden_from_the_edit_history_once(forum, platform, place):
    ref = await platform.post(place, View(lead="A quote"), "key")
    forum.intercept = lambda request: web.Response(status=500) if "hide" in request.path else None
    assert await failure_of(platform.rewrite(ref, View(lead="Most"))) is Failure.UNAVAILABLE
    forum.intercept = None
    for text in ("Less", "Less", "Nothing"):
        await platform.rewrite(ref, View(lead=text))
    assert [hidden for _, hidden in forum.world.post(ref.id).revisions] == [True, True, True]


async def test_nothing_is_posted_in_a_topic_that_has_changed_category(forum, platform, place, channel, aoi):
    topic = forum.world.post(forum.open_topic(channel, aoi, "Hello")).topic
    topic.category = forum.category(forum.add_channel(None, "Wider"))
    thread = Place(place.workspace, channel, str(topic.id))
    assert await failure_of(platform.post(thread, View(lead="A quote"), "key")) is Failure.REFUSED


async def test_audiences_follow_group_permissions(forum, log_in, place, aoi, ben, staff):
    one, both = (
        Place(place.workspace, forum.add_channel(None, "Closed", readers=each)) for each in ([aoi], [aoi, ben])
    )
    platform = await log_in()
    safe = {(one, place), (both, place), (one, both)}
    for destination in (place, one, both):
        for source in (place, one, both):
            expected = destination == source or (destination, source) in safe
            assert await platform.readers_can_read(destination, source) == expected
    assert [await platform.can_read(one, member) for member in (aoi, ben, staff, "404")] == [True, False, False, False]

    bot = forum.world.bot
    bot.admin, bot.moderator, bot.groups = False, True, forum.user(aoi).groups
    platform = await log_in()
    assert not await platform.readers_can_read(one, both)
    assert not await platform.can_read(one, aoi)


async def test_staff_and_listed_members_are_moderators(forum, log_in, place, aoi, ben, staff):
    impostor = forum.add_member(None, "Impostor")
    forum.user(impostor).username = ben
    platform = await log_in([f"@{forum.user(aoi).username.upper()}", ben])
    assert [await platform.is_moderator(place, each) for each in (aoi, ben, staff, impostor)] == [
        True,
        True,
        True,
        False,
    ]


async def test_only_this_forums_categories_have_names(platform, place):
    assert await platform.channel_name(place) == "Transport"
    for other in (Place(place.workspace, "../admin"), Place(Workspace(Origin.DISCOURSE, "other"), place.channel)):
        assert await failure_of(platform.channel_name(other)) is Failure.REFUSED


async def test_categories_share_the_pages_of_their_history(forum, platform, place, aoi):
    channels = [forum.add_channel(None, f"Ward {number}") for number in range(5)]
    said = {channel: [] for channel in channels}
    for number in range(500):
        channel = channels[number % 5]
        said[channel].append(await forum.say(channel, aoi, "text"))
        if number == 250:
            await forum.say(channel, aoi, "imported", at=YESTERDAY - timedelta(days=400))
    for channel in channels:
        history = platform.history(Place(place.workspace, channel), YESTERDAY)
        assert [message.id async for message in history] == said[channel]
    assert forum.calls["GET /posts.json"] < 25
