import asyncio

import pytest
from typer.testing import CliRunner

from tests.bot.conftest import unstarted, village  # noqa: F401
from yoriai.adapters.cli.main import app


@pytest.fixture
def yoriai(tmp_path):
    """Runs a command on the village's data, or on another folder's, and returns all that it printed."""

    async def run(*arguments, data_dir="data", settings=""):
        config = tmp_path / f"{data_dir}.toml"
        config.write_text(f'data_dir = "{data_dir}"\n{settings}')
        command = [*map(str, arguments), "--config", str(config)]
        result = await asyncio.to_thread(CliRunner().invoke, app, command, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    return run
