import asyncio
import subprocess
import sys

import pytest

from tests.discord import world as w
from tests.discord.recorder import Recorder
from tests.live.waiting import eventually
from yoriai.adapters.connector import LoginError
from yoriai.adapters.discord import findings, presence
from yoriai.adapters.discord.connector import DiscordConnector
from yoriai.adapters.discord.directory import workspace_of
from yoriai.adapters.discord.invitation import application_id_of, invitation_url
from yoriai.adapters.discord.settings import DiscordSettings
from yoriai.bot.wording import Language


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda self: 0.05)


async def test_each_server_is_told_its_own_listed_channels(far, town, connect):
    other = far.add_workspace()
    theirs = far.add_channel(other, "theirs")
    bot = await connect(channels=[town.general, theirs, "404"])
    assert dict(await bot.reported("connected", 2)) == {
        workspace_of(town.guild): [town.general],
        workspace_of(other): [theirs],
    }
    assert not bot.platform.traits.may_train


async def test_training_needs_the_operators_word(town, connect):
    assert (await connect(training_permitted=True)).platform.traits.may_train


async def test_an_unavailable_server_is_an_outage_and_a_missing_one_a_removal(far, town, connect):
    down, left, home = far.add_workspace(), workspace_of(404), workspace_of(town.guild)
    far.world.guilds[down].available = False
    bot = await connect(Recorder(known_workspaces=[home, workspace_of(down), left]))
    await far.gateway.emit("GUILD_DELETE", {"id": town.guild, "unavailable": True})
    assert await bot.reported("disconnected") == [home]
    assert bot.reports["removed"] == [left]
    await far.gateway.emit("GUILD_CREATE", far.world.guild_create(far.world.guilds[town.guild]))
    await bot.reported("connected", 2)
    await far.remove_bot(town.guild)
    assert await bot.reported("removed", 2) == [left, home]


async def test_a_channel_deleted_during_downtime_is_noticed(far, town, connect):
    hidden, gone = (far.add_channel(town.guild, name) for name in ("hidden", "gone"))
    await far.set_bot_access(hidden, view=False)
    await far.delete_channel(gone)
    bot = await connect(Recorder(known_channels=[town.place(each) for each in (town.general, hidden, gone)]))
    assert await bot.reported("channel_deleted") == [town.place(gone)]


async def test_only_a_fresh_login_needs_a_catch_up(far, town, connect):
    bot = await connect()
    await far.gateway.cut(resumable=True)
    await far.say(town.general, town.aoi, "replayed")
    await bot.reported("receive")
    assert len(bot.reports["connected"]) == 1
    await far.drop_connections()
    await bot.reported("connected", 2)


async def test_a_lost_connection_is_one_line_of_the_log(far, connect, caplog):
    await connect()
    far.server.gateway_down = True
    await far.gateway.cut(resumable=True)
    await eventually(lambda: "Attempting a reconnect" in caplog.text)
    assert "Lost Discord (WSServerHandshakeError)" in caplog.text
    assert "Traceback" not in caplog.text and "ERROR" not in caplog.text


async def test_a_long_outage_is_reported_and_so_is_its_end(far, town, connect, monkeypatch):
    monkeypatch.setattr(presence, "_OUTAGE_SECONDS", 0.05)
    bot = await connect()
    far.server.down = True
    await far.gateway.cut(resumable=True)
    await bot.reported("disconnected")
    far.server.down = False
    await bot.reported("connected", 2)
    assert (far.gateway.logins, bot.reports["removed"]) == (1, [])


@pytest.mark.parametrize("part", ["down", "gateway_down"])
async def test_an_outage_at_start_up_is_outlasted(far, town, serving, caplog, part):
    setattr(far.server, part, True)
    async with serving(bot := Recorder()):
        await eventually(lambda: caplog.text.count("Cannot connect to Discord") >= 2)
        setattr(far.server, part, False)
        await bot.reported("connected")


async def test_logins_slow_down_before_discord_would_reset_the_token(far, town, serving, caplog):
    far.gateway.logins_left = 501
    async with serving(bot := Recorder()):
        await bot.reported("connected")
        await far.drop_connections()
        await eventually(lambda: "Waiting 90 s" in caplog.text)
    assert far.gateway.logins == 1


async def test_a_fatal_login_is_not_tried_again(far, town):
    far.gateway.message_content_allowed = False
    for token, finding in (
        ("wrong", findings.BAD_TOKEN),
        ("two\nlines", findings.BAD_TOKEN),
        (far.gateway.token, findings.NO_MESSAGE_CONTENT),
    ):
        connector = DiscordConnector(DiscordSettings(), token)
        with pytest.raises(LoginError) as error:
            await asyncio.wait_for(connector.serve(Recorder()), 20)
        assert error.value.finding == finding
        assert finding in await connector.check()


async def failures(far, *channels):
    found = await DiscordConnector(DiscordSettings(channels=channels), far.gateway.token).check()
    return [
        " ".join(phrase(language, **each.values or {}) for phrase in (each.what, each.fix) for language in Language)
        for each in found
        if each.fix
    ]


async def test_the_doctor_names_what_is_wrong_with_each_channel(far, town):
    hidden, mute = (far.add_channel(town.guild, name) for name in ("hidden", "mute"))
    await far.set_bot_access(hidden, view=False)
    await far.set_bot_access(mute, react=False)
    category = far.add_channel(town.guild, "category", type=w.CATEGORY)
    causes = ["cannot see", "#mute the bot lacks: Add Reactions", "a category", "no channel 404", "no channel #general"]
    found = await failures(far, town.general, hidden, mute, category, "404", "#general")
    assert all(cause in failure for cause, failure in zip(causes, found, strict=True))
    assert far.gateway.logins == 0


async def test_the_doctor_invites_a_bot_that_is_nowhere_and_names_an_outage(far):
    (failure,) = await failures(far)
    assert invitation_url(far.world.bot.id) in failure
    far.server.down = True
    (failure,) = await failures(far)
    assert "cannot be reached" in failure


def test_the_invitation_needs_only_the_token(far):
    assert application_id_of(f" {far.gateway.token}\n") == far.world.bot.id
    assert [application_id_of(each) for each in ("", "xoxb-1", "a" * 25 + ".b.c", "a" * 24 + ".b.c")] == [None] * 4
    assert invitation_url("1").endswith("client_id=1&scope=bot+applications.commands&permissions=274879040576")


def test_settings_and_invitation_load_no_sdk():
    code = "import sys; from yoriai.adapters.discord import invitation, settings; sys.exit('discord' in sys.modules)"
    assert subprocess.run([sys.executable, "-I", "-c", code], check=False).returncode == 0
