import pytest

from tests.bot.village import Village
from tests.live.scripted import without_links
from yoriai.bot.analysis import service
from yoriai.bot.workers import learner, linker


@pytest.fixture
async def unstarted(tmp_path, monkeypatch):
    monkeypatch.setattr(learner, "GATHER_SECONDS", 0)
    monkeypatch.setattr(linker, "GATHER_SECONDS", 0)
    monkeypatch.setattr(service, "link_messages", without_links)
    village = Village(tmp_path / "data")
    yield village
    await village.stop()


@pytest.fixture
async def village(unstarted):
    await unstarted.start(learning=False)
    return unstarted
