import pytest

from yoriai.classifier.encoder import load_encoder


@pytest.fixture(scope="session")
def encoder():
    return load_encoder()
