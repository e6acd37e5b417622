import pytest
from typer.testing import CliRunner

from yoriai.adapters.cli.main import app


@pytest.fixture
def yoriai():
    return lambda *arguments: CliRunner().invoke(app, arguments, catch_exceptions=False)
