import itertools
from types import SimpleNamespace

import discord
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.discord import world as w
from tests.live.waiting import eventually
from yoriai.adapters.discord.audience import Audiences
from yoriai.bot.domain.views import View
from yoriai.bot.ports.platform import PlatformError

ALLOW, DENY = (w.VIEW, 0), (0, w.VIEW)


async def test_moderators_are_known_by_permission_id_or_role(far, town, connect):
    role = far.add_role(town.guild)
    named, with_role = far.add_member(town.guild, "named"), far.add_member(town.guild, "helper", roles=[role])
    platform, place = (await connect(moderators=[int(named), role])).platform, town.place(town.general)
    answers = [await platform.is_moderator(place, each) for each in (town.mod, named, with_role, town.aoi, "1")]
    assert answers == [True, True, True, False, False]
    far.world.guilds[town.guild].members[town.mod] = []
    assert not await platform.is_moderator(place, town.mod)


async def test_a_private_thread_is_read_by_its_members_and_by_thread_managers(far, town, connect):
    manager = far.add_member(town.guild, "manager", roles=[far.add_role(town.guild, w.MANAGE_THREADS)])
    channel = town.place(town.general)
    private = town.place(town.general, await far.add_thread(town.general, town.aoi, members=[]))
    public = town.place(town.general, await far.add_thread(town.general, town.aoi))
    platform = (await connect()).platform
    assert [await platform.can_read(private, each) for each in (town.aoi, manager, town.mod)] == [True, True, False]
    assert await platform.can_read(public, town.mod)
    assert [await platform.readers_can_read(each, private) for each in (private, public, channel)] == [
        True,
        False,
        False,
    ]
    assert await platform.readers_can_read(private, channel)
    assert await platform.readers_can_read(channel, public)


async def test_seeing_a_channel_without_its_history_is_not_reading_it(far, town, connect):
    live = town.place(far.add_channel(town.guild, "live", overwrites={town.aoi: (0, w.HISTORY)}))
    platform = (await connect()).platform
    assert [await platform.can_read(live, each) for each in (town.aoi, town.mod)] == [False, True]
    assert not await platform.readers_can_read(town.place(town.general), live)


async def test_age_restricted_text_stays_behind_its_gate(far, town, connect):
    adult, other = (town.place(far.add_channel(town.guild, name, nsfw=True)) for name in ("adult", "other"))
    bot = await connect()
    assert not await bot.platform.readers_can_read(town.place(town.general), adult)
    assert await bot.platform.readers_can_read(other, adult)

    async def answer(request):
        return View(lead=str(await bot.platform.can_read(adult, request.member)))

    bot.answer = answer
    asked = [await far.command(channel, town.aoi, "summary") for channel in (town.general, other.channel)]
    assert [each.text for each in asked] == ["False", "True"]
    assert far.rest.calls["get_member"] == 0


async def test_a_members_own_overwrite_is_judged_by_the_roles_they_hold(far, town, connect):
    staff = far.add_role(town.guild)
    clerk = far.add_member(town.guild, "clerk", roles=[staff])
    overwrites = {town.guild: DENY, staff: ALLOW, far.world.bot.id: ALLOW}
    office = town.place(far.add_channel(town.guild, "office", overwrites=overwrites))
    desk = town.place(far.add_channel(town.guild, "desk", readers=[clerk]))
    platform = (await connect()).platform
    assert await platform.readers_can_read(desk, office)
    assert not await platform.readers_can_read(office, desk)
    await far.set_readers(desk.channel, [clerk, town.aoi])
    assert not await platform.readers_can_read(desk, office)


async def test_audiences_are_not_judged_while_changes_cannot_arrive(far, town, connect):
    other = town.place(far.add_channel(town.guild, "other"))
    platform = (await connect()).platform
    far.server.gateway_down = True
    await far.gateway.cut(resumable=True)
    await eventually(lambda: not platform.directory.online)
    with pytest.raises(PlatformError, match="unavailable"):
        await platform.readers_can_read(other, town.place(town.general))


BITS = st.sampled_from([0, 0, w.VIEW, w.HISTORY, w.VIEW | w.HISTORY])
OVERWRITES = st.lists(st.tuples(BITS, BITS).map(lambda pair: (pair[0], pair[1] & ~pair[0])), min_size=6, max_size=6)


@settings(max_examples=150)
@given(st.lists(BITS, min_size=5, max_size=5), OVERWRITES, OVERWRITES, st.booleans())
def test_pairs_of_roles_decide_as_trying_every_combination_does(permissions, there, here, named):
    world = w.World()
    guild = w.Guild(owner=world.bot.id, members={world.bot.id: []})
    roles = [w.snowflake() for _ in range(4)]
    guild.roles = dict(zip([guild.id, *roles], permissions, strict=True))
    channels = [
        world.add_channel(w.Channel(guild, "c", overwrites=dict(zip([*guild.roles, "7"], each, strict=True))))
        for each in (there, here)
    ]
    member = "7" if named else "8"

    def shut_out(held):
        guild.members[member] = held
        destination, source = (channel.permissions(member) for channel in channels)
        return destination & w.VIEW and not source & w.HISTORY

    state = discord.Client(intents=discord.Intents(guilds=True))._connection
    state.user = SimpleNamespace(id=int(world.bot.id))
    cached = discord.Guild(data=world.guild_create(guild), state=state)
    audiences = Audiences(*(cached.get_channel(int(channel.id)) for channel in channels))
    every = (held for count in range(5) for held in itertools.combinations(roles, count))
    assert audiences.some_roles_are_shut_out(int(member)) == any(map(shut_out, every))
