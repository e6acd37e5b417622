import pytest

from tests.learning.lessons import Literal


@pytest.fixture(scope="session")
def base():
    return Literal()
