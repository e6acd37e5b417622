from contextlib import aclosing
from zoneinfo import ZoneInfo

import pytest

from tests.discourse.far_side import DiscourseFarSide
from tests.discourse.harness import Operator
from tests.discourse.server import API_KEY
from yoriai.adapters.discourse.api import Api
from yoriai.adapters.discourse.forum import Forum, workspace_at
from yoriai.adapters.discourse.platform import DiscoursePlatform
from yoriai.adapters.discourse.reader import DiscourseReader
from yoriai.adapters.discourse.writer import Writer
from yoriai.bot.domain.messages import Place


@pytest.fixture
async def forum(monkeypatch):
    monkeypatch.setattr("yoriai.adapters.discourse.api._FIRST_BACKOFF", 0.001)
    server = DiscourseFarSide()
    await server.start()
    yield server
    await server.stop()
    assert server.violations == []


@pytest.fixture
def aoi(forum):
    return forum.add_member(None, "Aoi")


@pytest.fixture
def ben(forum):
    return forum.add_member(None, "Ben")


@pytest.fixture
def staff(forum):
    return forum.add_member(None, "Mio", moderator=True)


@pytest.fixture
def channel(forum):
    return forum.add_channel(None, "Transport")


@pytest.fixture
def place(forum, channel):
    return Place(workspace_at(forum.url), channel)


@pytest.fixture
def operator(forum, channel, tmp_path):
    return Operator(forum, tmp_path / "data", channel)


@pytest.fixture
async def api(forum):
    async with aclosing(Api(forum.url, "yoriai", API_KEY, 100_000)) as api:
        yield api


@pytest.fixture
def log_in(api):
    """Makes the platform, for a test that first changes the forum."""

    async def log_in(moderators=()):
        site = await Forum.log_in(api)
        return DiscoursePlatform(site, DiscourseReader(site), Writer(site, ZoneInfo("UTC")), moderators)

    return log_in


@pytest.fixture
async def platform(log_in):
    return await log_in()
