import asyncio
import signal
from configparser import ConfigParser
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from tests.discourse.server import API_KEY
from tests.setup.process import ended, free_port, started
from tests.slack.server import APP_TOKEN, BOT_TOKEN
from yoriai.adapters.cli.run import EX_CONFIG
from yoriai.adapters.serving import serve
from yoriai.classifier.errors import YoriaiError


async def test_a_refused_login_is_tried_once_and_ends_the_process(configure, far, town, slack, forum):
    far.gateway.message_content_allowed = False
    tokens = {"SLACK_BOT_TOKEN": "xoxb-hunter2", "SLACK_APP_TOKEN": APP_TOKEN, "DISCOURSE_API_KEY": "hunter2"}
    configure(tokens, language="ja", slack=slack.settings(), discourse=forum.settings())
    async with started("run") as process:
        status, log = await ended(process)
    assert status == EX_CONFIG
    for cause in ("Intent が無効", "SLACK_BOT_TOKEN を受け付けません", "APIキーを受け付けません", "yoriai doctor"):
        assert cause in log
    assert "Traceback" not in log and "hunter2" not in log
    assert slack.calls["auth.test"] == 1


async def test_it_serves_what_it_can_refuses_a_twin_and_stops_cleanly(configure, yoriai, home, forum):
    port, channel = free_port(), forum.add_channel(None, "Transport")
    configure(
        {"DISCOURSE_API_KEY": API_KEY, "SLACK_BOT_TOKEN": BOT_TOKEN},
        discourse=forum.settings() | {"channels": [channel]},
        monitoring={"port": port},
    )
    async with started("run") as process:
        await forum.connected()
        async with aiohttp.ClientSession() as http, http.get(f"http://127.0.0.1:{port}/health") as response:
            assert (await response.json())["problems"] == ["slack_disconnected"]
        with pytest.raises(YoriaiError, match="already running"):
            await asyncio.to_thread(yoriai, "run")
        process.send_signal(signal.SIGTERM)
        status, log = await ended(process)
    assert status == 0
    assert "needs SLACK_APP_TOKEN" in log and log.endswith("Stopped.\n") and "Traceback" not in log
    assert not (home / "data/yoriai.db-wal").exists()


@pytest.mark.parametrize(
    ("tokens", "settings", "cause"),
    [
        ({}, {}, "No token is set"),
        ({"SLACK_APP_TOKEN": APP_TOKEN}, {}, "needs SLACK_BOT_TOKEN"),
        ({}, {"retention_days": 0}, "retention_days"),
        ({"DISCORD_TOKEN": "x"}, {"model": "encodr"}, "no model or folder"),
        ({"DISCORD_TOKEN": "x"}, {"data_dir": "config.toml/data"}, "cannot be written to"),
    ],
)
def test_a_mistake_in_the_set_up_has_its_own_exit_status(yoriai, configure, tokens, settings, cause):
    configure(tokens, **settings)
    result = yoriai("run")
    assert result.exit_code == EX_CONFIG
    assert cause in result.stderr and "→" in result.stderr


def test_systemd_does_not_restart_on_that_status():
    unit = ConfigParser(strict=False)
    unit.read(Path(__file__).parents[2] / "deploy/yoriai.service")
    assert unit.getint("Service", "RestartPreventExitStatus") == EX_CONFIG


async def test_on_a_stop_the_workers_end_before_the_connections_that_they_use(village, monkeypatch):
    monkeypatch.setattr("gc.freeze", lambda: None)
    monkeypatch.setattr("sys.setswitchinterval", lambda _: None)
    reacting, ended_in_order = asyncio.Event(), []

    async def until_cancelled(name):
        try:
            await asyncio.Future()
        finally:
            ended_in_order.append(name)

    async def set_reaction(*_):
        reacting.set()
        await until_cancelled("worker")

    village.platform.set_reaction = set_reaction
    connector = SimpleNamespace(serve=lambda _: until_cancelled("connection"))
    serving = asyncio.create_task(serve(village.bot, {"Slack": connector}))
    await village.bot.receive(await village.say("会議はいつですか？", deliver=False))
    await asyncio.wait_for(reacting.wait(), 60)
    serving.cancel()
    await asyncio.wait([serving])
    assert ended_in_order == ["worker", "connection"]
