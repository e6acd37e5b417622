import asyncio
import re
from contextlib import asynccontextmanager

import pytest
from slack_bolt.adapter.socket_mode.async_handler import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

from tests.live.scripted import ScriptedModel
from tests.live.waiting import eventually
from tests.slack.server import APP_TOKEN, BOT_TOKEN
from tests.slack.world import TEAM
from yoriai.adapters.slack.host import add_yoriai


@pytest.fixture
def hosting(slack, channel, tmp_path, monkeypatch):
    """Runs a host with catch-all listeners, some added before Yoriai and some after, and yields what they took."""
    monkeypatch.setattr("yoriai.bot.app.load_model", lambda *_: ScriptedModel())
    (tmp_path / "config.toml").write_text(f'[slack]\nchannels = ["{channel}"]')

    @asynccontextmanager
    async def run():
        app, taken = AsyncApp(client=AsyncWebClient(BOT_TOKEN, slack.settings()["api_url"])), []

        @app.action(re.compile(""))
        async def on_action(ack, action):
            await ack()
            taken.append(action["action_id"])

        handler = AsyncSocketModeHandler(app, APP_TOKEN)
        async with add_yoriai(handler, tmp_path / "config.toml"):

            @app.message("")
            async def on_message(message):
                taken.append(message["text"])

            @app.command("/summary")
            async def on_summary(ack):
                await ack()
                taken.append("/summary")

            await handler.connect_async()
            await eventually(lambda: slack.posts(channel))
            await slack.connected()
            try:
                yield taken
            finally:
                await handler.close_async()

    return run


async def test_the_host_keeps_its_listeners_and_yoriai_works_beside_them(slack, channel, aoi, hosting):
    async with hosting() as taken:
        ts = await slack.say(channel, aoi, "鍵はどこですか？")
        await eventually(lambda: slack.bot_reactions(channel, ts) == {"❓"})
        digest = await slack.command(channel, aoi, "SUMMARY")  # Sent as `/yoriai SUMMARY`.
        await slack.press(digest, aoi, digest.buttons[0])
        await eventually(lambda: slack.posts(channel)[1:])

        member = {"team": {"id": TEAM}, "user": {"id": aoi}}
        await slack.deliver("interactive", {"type": "block_actions", "actions": [{"action_id": "vote"}], **member})
        await slack.deliver("slash_commands", {"command": "/summary", "team_id": TEAM, "user_id": aoi})
        await slack.delete(channel, ts)
        await eventually(lambda: not slack.unacknowledged)
        assert taken == ["鍵はどこですか？", "vote", "/summary"]


async def test_the_hosts_reconnection_starts_a_catch_up(slack, channel, aoi, hosting):
    async with hosting(), asyncio.timeout(20):
        await slack.say(channel, aoi, "鍵はどこですか？", deliver=False)
        slack.send({"type": "disconnect", "reason": "refresh_requested"})
        await eventually(lambda: slack.calls["apps.connections.open"] == 2 and slack.calls["users.info"])
        while "鍵はどこ" not in (await slack.command(channel, aoi, "SUMMARY")).text:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
