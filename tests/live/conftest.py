"""Every scenario runs on each platform, and ends by checking the platform's rules and the log."""

import logging

import pytest

from tests.discord.redirect import redirect, stop_heartbeats
from tests.live.launch import InProcess, Installation
from tests.live.scripted import without_links
from tests.live.town import FAR_SIDES, Town
from tests.live.waiting import eventually
from yoriai.bot.analysis import service
from yoriai.bot.workers import crew, lanes, learner, linker


def on(*platforms):
    """Limits a scenario to the platforms that have what it needs."""
    return pytest.mark.parametrize("town", platforms, indirect=True)


with_buttons = on("discord", "slack")


@pytest.fixture(params=FAR_SIDES)
async def town(request):
    far = FAR_SIDES[request.param]()
    await far.start()
    yield Town(far)
    await far.stop()
    assert far.violations == []


@pytest.fixture
def installation(town, tmp_path):
    return Installation(tmp_path, {town.far: [town.hall]})


@pytest.fixture
def store(installation):
    return installation.store


@pytest.fixture
async def yoriai(town, installation, monkeypatch, caplog):
    for name, value in installation.environment().items():
        monkeypatch.setenv(name, value)
    redirect(monkeypatch.setattr)
    monkeypatch.setattr(service, "link_messages", without_links)
    monkeypatch.setattr(crew, "TICK_SECONDS", 0.1)
    monkeypatch.setattr(lanes, "LAST_RETRY_SECONDS", 0.5)
    monkeypatch.setattr(learner, "GATHER_SECONDS", 0)
    monkeypatch.setattr(linker, "GATHER_SECONDS", 0)
    caplog.set_level(logging.DEBUG)
    running = InProcess(installation)
    try:
        await running.start()
        await eventually(lambda: town.notices() and not running.bot.health.behind)
        yield running
    finally:
        await running.stop()
        stop_heartbeats()
    records = caplog.get_records("setup") + caplog.get_records("call")
    log = "\n".join(map(logging.Formatter().format, records))
    assert [secret for secret in town.secrets() if secret in log] == []
    assert [each.getMessage() for each in records if each.levelno >= logging.ERROR and each.name == "yoriai"] == []
