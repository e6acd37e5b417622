import asyncio

import pytest

from tests.live.waiting import eventually
from tests.slack.harness import WORKSPACE, Recorder, connector, serving
from tests.slack.server import APP_TOKEN, BOT_TOKEN
from tests.slack.world import TEAM
from yoriai.adapters.connector import LoginError
from yoriai.bot.wording import Language


def problems(findings):
    for finding in findings:
        for phrase in filter(None, (finding.what, finding.fix)):
            assert phrase(Language.JA, **finding.values or {}) != phrase(Language.EN, **finding.values or {})
    return [finding.what(Language.EN, **finding.values or {}) for finding in findings if finding.fix]


async def test_a_sound_setup_has_no_problems(slack, channel, aoi):
    findings = await connector(slack, channels=[channel], moderators=[aoi]).check()
    assert (problems(findings), len(findings)) == ([], 4)


async def test_each_problem_is_named(slack, channel):
    archived = slack.add_channel(TEAM, "old")
    slack.channels[archived].flags["is_archived"] = True
    await slack.set_bot_access(channel, read=False)
    slack.scopes.remove("reactions:write")
    checked = connector(slack, app_token="xapp-wrong", channels=[channel, "general", archived], moderators=["aoi"])
    assert problems(await checked.check()) == [
        "Slack: the app lacks these scopes: reactions:write",
        f"Slack: the bot cannot read the channel {channel} (not_in_channel)",
        "Slack: the bot cannot read the channel general (channel_not_found)",
        "Slack: #old is archived",
        "Slack: aoi under moderators is no member's ID",
        "Slack refuses SLACK_APP_TOKEN (invalid_auth)",
    ]


async def test_an_install_for_a_whole_organisation_is_refused(slack):
    slack.org_wide = True
    (problem,) = problems(await connector(slack).check())
    assert "whole Enterprise Grid organisation" in problem
    with pytest.raises(LoginError):
        await connector(slack).serve(Recorder())


async def test_swapped_tokens_and_an_outage_are_named(slack):
    assert len(problems(await connector(slack, APP_TOKEN, BOT_TOKEN).check())) == 2
    slack.down = True
    assert problems(await connector(slack).check()) == [f"Slack cannot be reached at {slack.url}/api/ (HTTP 500)"]


@pytest.mark.parametrize(("token", "method"), [("bot_token", "auth.test"), ("app_token", "apps.connections.open")])
async def test_a_wrong_token_is_tried_once_and_is_no_removal(slack, token, method):
    bot = Recorder(known=[WORKSPACE])
    with pytest.raises(LoginError, match=f"SLACK_{token.upper()}"):
        await connector(slack, **{token: "wrong"}).serve(bot)
    assert (slack.calls[method], bot.count("removed")) == (1, 0)


async def test_an_outage_at_the_start_is_outlasted(slack):
    bot, slack.down = Recorder(known=[WORKSPACE]), True
    async with serving(slack, bot):
        await eventually(lambda: slack.calls["auth.test"] > 3)
        slack.down = False
        await bot.next("connected")
    assert bot.count("removed") == 0


@pytest.mark.parametrize("asked", [False, True])
async def test_every_new_socket_starts_a_catch_up(slack, channel, aoi, heard, asked):
    if asked:
        slack.send({"type": "disconnect", "reason": "refresh_requested"})
    else:
        await slack.drop_connections()
    assert await heard.next("disconnected") == WORKSPACE
    assert await heard.next("connected") == (WORKSPACE, (channel,))
    await slack.say(channel, aoi, "back")
    assert (await heard.next("receive")).text == "back"
    assert (slack.calls["apps.connections.open"], heard.count("removed")) == (2, 0)


@pytest.mark.parametrize("when", ["running", "stopped"])
async def test_after_a_removal_it_stays_up_for_the_erasure(slack, when, caplog):
    bot = Recorder(known=[WORKSPACE])
    if when == "stopped":
        await slack.remove_bot(TEAM)
    async with serving(slack, bot) as task:
        if when == "running":
            await bot.next("connected")
            await slack.remove_bot(TEAM)
        assert await bot.next("removed") == WORKSPACE
        await eventually(lambda: "7日後" in caplog.text)
        assert not (await asyncio.wait([task], timeout=0.1))[0]


async def test_a_removal_whose_event_was_missed_is_noticed_at_the_next_call(slack, channel, aoi, heard):
    slack.bot_token_error = "token_revoked"
    await slack.say(channel, aoi, "text")
    assert await heard.next("removed") == WORKSPACE


async def test_a_revoked_token_with_nothing_to_erase_is_a_login_error(slack):
    await slack.remove_bot(TEAM)
    with pytest.raises(LoginError, match="removed"):
        await connector(slack).serve(Recorder())
