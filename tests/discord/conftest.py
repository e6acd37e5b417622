import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from tests.discord.far_side import DiscordFarSide
from tests.discord.recorder import Recorder
from tests.discord.redirect import redirect, stop_heartbeats
from tests.live.waiting import eventually
from yoriai.adapters.discord.connector import DiscordConnector
from yoriai.adapters.discord.directory import workspace_of
from yoriai.adapters.discord.settings import DiscordSettings
from yoriai.bot.domain.messages import Place


@pytest.fixture
async def far(monkeypatch):
    far = DiscordFarSide()
    await far.start()
    for name, value in far.environment().items():
        monkeypatch.setenv(name, value)
    redirect(monkeypatch.setattr)
    yield far
    await far.stop()
    stop_heartbeats()
    assert far.violations == []


@pytest.fixture
def town(far):
    """A server with one channel, a member and a moderator, all invented."""
    guild = far.add_workspace()
    return SimpleNamespace(
        guild=guild,
        general=far.add_channel(guild, "general"),
        aoi=far.add_member(guild, "aoi"),
        mod=far.add_member(guild, "mod", moderator=True, locale="en"),
        place=lambda channel, thread=None: Place(workspace_of(guild), channel, thread),
    )


@pytest.fixture
def serving(far):
    @asynccontextmanager
    async def serving(bot, **settings):
        task = asyncio.create_task(DiscordConnector(DiscordSettings(**settings), far.gateway.token).serve(bot))
        try:
            yield task
        finally:
            task.cancel()
            await asyncio.wait([task])

    return serving


@pytest.fixture
async def connect(far, serving):
    """Connects the real adapter to a bot that only records."""
    running = []

    async def connect(bot=None, **settings):
        bot, logins = bot or Recorder(), far.gateway.logins
        running.append(serving(bot, **settings))
        await running[-1].__aenter__()
        await eventually(lambda: far.gateway.logins > logins)
        await asyncio.wait_for(far.connected(), 20)
        return bot

    yield connect
    for each in running:
        await each.__aexit__(None, None, None)
