import pytest

from tests.slack.far_side import PROXY_VARIABLES, SlackFarSide
from tests.slack.harness import Recorder, serving
from tests.slack.server import BOT_TOKEN
from tests.slack.world import TEAM
from yoriai.adapters.slack.api import SlackApi, open_session
from yoriai.adapters.slack.login import log_in
from yoriai.adapters.slack.platform import SlackPlatform


@pytest.fixture
async def slack(monkeypatch):
    for variable in PROXY_VARIABLES:
        monkeypatch.delenv(variable, raising=False)
    server = SlackFarSide()
    await server.start()
    yield server
    await server.stop()
    assert server.violations == []


@pytest.fixture
def aoi(slack):
    return slack.add_member(TEAM, "あおい")


@pytest.fixture
def channel(slack, aoi):
    return slack.add_channel(TEAM, "general")


@pytest.fixture
async def platform(slack):
    async with open_session() as session:
        api = SlackApi(session, slack.settings()["api_url"], BOT_TOKEN)
        yield SlackPlatform(api, await log_in(api), moderators=("U0LISTED",))


@pytest.fixture
async def heard(slack, channel):
    """What a connected adapter tells the bot."""
    recorder = Recorder()
    async with serving(slack, recorder, channels=[channel]):
        await recorder.next("connected")
        yield recorder
