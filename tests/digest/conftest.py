import pytest

from tests.digest.talk import Scripted, Talk


@pytest.fixture
def talk(monkeypatch):
    monkeypatch.setattr("yoriai.bot.digest.timeline.Appraisal", Scripted)
    monkeypatch.setattr(Scripted, "said", {})
    return Talk()
