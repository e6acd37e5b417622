import json

import pytest
from typer.testing import CliRunner

from tests.bot.conftest import unstarted as unstarted
from tests.bot.conftest import village as village
from tests.discord.conftest import far as far
from tests.discord.conftest import town as town
from tests.discord.redirect import ADDRESS, redirect
from tests.discourse.conftest import forum as forum
from tests.live.scripted import ScriptedModel
from tests.slack.conftest import slack as slack
from yoriai.adapters.cli.main import app
from yoriai.adapters.config import PlatformTokens


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty folder, without the developer's own tokens, and with no way to the real Discord."""
    monkeypatch.chdir(tmp_path)
    for name in (*PlatformTokens.model_fields, ADDRESS):
        monkeypatch.delenv(name.upper(), raising=False)
    redirect(monkeypatch.setattr)
    return tmp_path


@pytest.fixture
def scripted_model(monkeypatch):
    monkeypatch.setattr("yoriai.classifier.models.load_model", lambda *_: ScriptedModel())


@pytest.fixture
def configure(home):
    """Writes settings, in which Slack is a loopback server or nowhere, and a private .env."""

    def configure(tokens=None, **settings):
        settings = {"language": "en", "slack": {"api_url": "http://127.0.0.1:0/"}} | settings
        lines = [
            f"{path} = {json.dumps(value)}"
            for name, entry in settings.items()
            for path, value in (
                {f"{name}.{key}": each for key, each in entry.items()} if isinstance(entry, dict) else {name: entry}
            ).items()
        ]
        (home / "config.toml").write_text("\n".join(lines))
        (home / ".env").touch(0o600)
        (home / ".env").write_text("".join(f"{name}={token}\n" for name, token in (tokens or {}).items()), "utf-8")

    return configure


@pytest.fixture
def yoriai():
    return lambda *arguments, stdin=None: CliRunner().invoke(app, arguments, stdin, catch_exceptions=False)
