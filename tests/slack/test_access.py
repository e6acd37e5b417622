import pytest

from tests.slack.harness import place
from tests.slack.world import TEAM
from yoriai.bot.ports.platform import PlatformError


async def test_moderators_are_this_workspaces_admins_and_those_listed(slack, channel, aoi, platform):
    admin = slack.add_member(TEAM, "Admin", moderator=True)
    foreign = slack.add_member(TEAM, "Their admin", moderator=True, team_id="T0OTHER")
    verdicts = [
        await platform.is_moderator(place(channel), who) for who in (admin, "U0LISTED", aoi, foreign, "U0NOBODY")
    ]
    assert verdicts == [True, True, False, False, False]
    slack.users[admin]["is_admin"] = False
    assert not await platform.is_moderator(place(channel), admin)


async def test_a_public_channel_is_open_to_full_members_and_to_guests_who_are_in_it(slack, channel, aoi, platform):
    guest, invited = (slack.add_member(TEAM, "Guest", is_restricted=True) for _ in range(2))
    partner = slack.add_member(TEAM, "Partner", team_id="T0OTHER")
    colleague = slack.add_member(TEAM, "Same organisation", team_id="T0OTHER", enterprise_user={"teams": [TEAM]})
    slack.channels[channel].members ^= {aoi, invited}
    verdicts = [await platform.can_read(place(channel), who) for who in (aoi, invited, colleague, guest, partner)]
    assert verdicts == [True, True, True, False, False]


async def test_leaving_a_private_channel_counts_at_once(slack, aoi, platform):
    slack.page_size = 1
    private = slack.add_channel(TEAM, "board", readers=[aoi])
    assert await platform.can_read(place(private), aoi)
    await slack.set_readers(private, [])
    assert not await platform.can_read(place(private), aoi)
    assert not await platform.can_read(place("C0MISSING"), aoi)


async def test_text_goes_only_where_every_reader_could_read_its_source(slack, channel, aoi, platform):
    ben, guest = slack.add_member(TEAM, "Ben"), slack.add_member(TEAM, "Guest", is_restricted=True)
    partner = slack.add_member(TEAM, "Partner", team_id="T0OTHER")
    public, with_guest, shared = (slack.add_channel(TEAM, name) for name in ("public", "with-guest", "shared"))
    slack.channels[with_guest].members.add(guest)
    slack.channels[shared].flags["is_ext_shared"] = True
    small, large, with_partner = (
        slack.add_channel(TEAM, "private", readers=who) for who in ([aoi], [aoi, ben], [partner])
    )
    allowed = [
        (public, channel),
        (small, channel),
        (small, large),
        (public, with_guest),
        (shared, shared),
        (public, shared),
    ]
    refused = [
        (public, large),
        (large, small),
        (with_guest, channel),
        (with_partner, channel),
        (shared, channel),
        (public, "C0MISSING"),
    ]
    for destination, source in allowed + refused:
        verdict = await platform.readers_can_read(place(destination), place(source))
        assert verdict == ((destination, source) in allowed), (allowed + refused).index((destination, source))


async def test_a_large_destination_is_checked_without_a_call_for_each_reader(slack, channel, platform):
    crowd = [slack.add_member(TEAM, "Member") for _ in range(60)]
    destination = slack.add_channel(TEAM, "everyone")
    slack.channels[channel].members -= set(crowd)
    assert await platform.readers_can_read(place(destination), place(channel))
    slack.users[crowd[0]]["is_restricted"] = True
    assert not await platform.readers_can_read(place(destination), place(channel))
    assert slack.calls["users.info"] == 0


async def test_an_outage_is_not_a_verdict(slack, channel, aoi, platform):
    slack.down = True
    with pytest.raises(PlatformError, match="unavailable"):
        await platform.can_read(place(channel), aoi)
