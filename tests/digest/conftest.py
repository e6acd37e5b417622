import pytest

from tests.digest.talk import Talk


@pytest.fixture
def talk():
    return Talk()
