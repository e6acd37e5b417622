import socket
import sqlite3
from datetime import timedelta

import aiohttp
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.bot.village import HALL, HOME
from tests.setup.process import free_port
from yoriai.adapters.config import MonitoringSettings
from yoriai.adapters.monitoring import vitals
from yoriai.adapters.monitoring.server import monitoring
from yoriai.bot.domain.activity import Activity
from yoriai.bot.ports.platform import Failure


async def get(village, path):
    settings = MonitoringSettings(port=free_port())
    async with (
        monitoring(settings, village.bot.core, ["Slack"]),
        aiohttp.ClientSession() as http,
        http.get(settings.url + path) as response,
    ):
        await response.read()
        return response


async def problems(village):
    response = await get(village, "/health")
    found = (await response.json())["problems"]
    assert response.status == (503 if found else 200)
    return found


async def metrics(village):
    families = text_string_to_metric_families(await (await get(village, "/metrics")).text())
    return {
        " ".join([sample.name.removeprefix("yoriai_"), *sorted(sample.labels.values())]): sample.value
        for family in families
        for sample in family.samples
    }


def listening():
    return {tuple(each.laddr) for each in psutil.Process().net_connections() if each.status == psutil.CONN_LISTEN}


async def test_nothing_listens_unless_asked_and_then_only_on_loopback(village):
    before, port = listening(), free_port()
    async with monitoring(MonitoringSettings(), village.bot.core, ["Slack"]):
        assert listening() == before
    async with monitoring(MonitoringSettings(port=port), village.bot.core, ["Slack"]):
        assert listening() - before == {("127.0.0.1", port)}
    assert listening() == before


async def test_a_taken_port_is_logged_and_stops_nothing(village, caplog):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        async with monitoring(MonitoringSettings(port=taken.getsockname()[1]), village.bot.core, ["Slack"]):
            assert "[monitoring]" in caplog.text


async def test_health_follows_the_connection_and_the_disk(village, monkeypatch):
    assert await problems(village) == []
    await village.bot.disconnected(HOME)
    assert await problems(village) == ["slack_disconnected"]
    await village.bot.connected(HOME, ["hall"])
    await village.settle()
    assert await problems(village) == []
    monkeypatch.setattr(vitals, "free_bytes", lambda _: 0)
    village.bot.health.failed(HALL, Activity.STORING, sqlite3.OperationalError("database or disk is full"))
    assert await problems(village) == ["storing_fails", "disk_nearly_full"]


async def test_a_live_message_that_waits_too_long_is_a_problem(village):
    await village.bot.stop_work()
    await village.bot.receive(await village.say("会議はいつですか？", deliver=False))
    assert await problems(village) == []
    village.time += timedelta(minutes=6)
    assert await problems(village) == ["tagging_stalled"]
    found = await metrics(village)
    assert (found["backlog_messages"], found["healthy"]) == (1, 0)
    assert found["longest_wait_seconds"] == pytest.approx(360, abs=1)


async def test_an_unreadable_database_is_a_problem(village):
    await village.bot.stop_work()
    async with village.bot.core.database.write() as db:
        await db.run("ALTER TABLE posts RENAME TO lost")
    assert await problems(village) == ["database_unreadable"]
    assert (await get(village, "/metrics")).status == 503


async def test_metrics_count_delays_and_errors_and_name_nobody(village):
    assert (await metrics(village))["api_errors_total forbidden slack"] == 0
    await village.say("Is the zebra crossing open?", author="wilhelmina")
    village.platform.failures["set_reaction"] = Failure.FORBIDDEN
    await village.say("And the zebra?", author="wilhelmina")
    found = await metrics(village)
    assert found["api_errors_total forbidden slack"] >= 1
    assert (found["channels_failing reacting"], found["connected slack"], found["backlog_messages"]) == (1, 1, 0)
    assert 0 < found["tagging_delay_seconds median"] <= found["tagging_delay_seconds max"]
    assert found["reaction_delay_seconds p95"] > 0
    text = (await (await get(village, "/metrics")).text()).lower()
    assert not any(word in text for word in ("zebra", "wilhelmina", HALL.channel, HOME.id))


async def test_the_time_of_the_last_digest_outlasts_a_restart(village):
    await village.command("schedule daily 9:00")
    await village.say("会議はいつですか？")
    assert (await metrics(village))["last_digest_timestamp_seconds"] == 0
    await village.wait(days=1)
    posted = village.time.timestamp()
    await village.wait(hours=1)
    await village.restart()
    assert (await metrics(village))["last_digest_timestamp_seconds"] == pytest.approx(posted, abs=1)
