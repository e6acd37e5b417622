import base64
import json
import os
import pty
import select
import subprocess
import sys
import termios
import time

import pytest

from yoriai.adapters.config import Config, load_config, load_tokens
from yoriai.adapters.discord.invitation import invitation_url
from yoriai.adapters.slack.manifest import manifest
from yoriai.bot.wording import Language
from yoriai.classifier.errors import YoriaiError

APPLICATION = "1300000000000000001"
TOKEN = f"{base64.b64encode(APPLICATION.encode()).decode().rstrip('=')}.invented.hunter2"
KEY = "0123456789abcdef" * 4


def mode(path):
    return path.stat().st_mode & 0o777


def test_in_a_terminal_a_token_is_stored_and_never_shown(home):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", "from yoriai.adapters.cli.main import main; main()", "init"]
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True)
    screen = b""

    def wait_for(text):
        nonlocal screen
        deadline = time.monotonic() + 120
        while text.encode() not in screen:
            assert time.monotonic() < deadline, screen.decode()
            screen += os.read(ours, 4096) if select.select([ours], [], [], 0.1)[0] else b""

    try:
        for question, answer in (("Language", ""), ("Discourse", "１"), ("Asia/Tokyo", "")):
            wait_for(question)
            os.write(ours, f"{answer}\n".encode())
        wait_for("DISCORD_TOKEN")
        deadline = time.monotonic() + 60
        while termios.tcgetattr(ours)[3] & termios.ECHO and time.monotonic() < deadline:
            time.sleep(0.01)
        time.sleep(0.1)
        os.write(ours, f"{TOKEN}\n".encode())
        wait_for("/summary")
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    assert invitation_url(APPLICATION) in screen.decode()
    assert "hunter2" not in screen.decode() + (home / "config.toml").read_text()
    assert load_tokens(home / "config.toml").value("DISCORD_TOKEN") == TOKEN
    assert mode(home / ".env") == 0o600
    assert load_config(home / "config.toml") == Config(data_dir=home / "data")


@pytest.mark.parametrize("language", Language)
def test_options_alone_write_settings_that_load(yoriai, home, language):
    result = yoriai(
        *("init", "--config", "my bot/bot.toml", "--language", language, "--timezone", "Europe/Paris"),
        *("--platform", "slack", "--platform", "discord", "--url", "forum.example.org/", "--username", "よりあい"),
    )
    config = load_config(home / "my bot/bot.toml")
    assert (config.language, config.timezone.key) == (language, "Europe/Paris")
    assert (config.discourse.url, config.discourse.username) == ("https://forum.example.org", "よりあい")
    assert json.loads(result.stdout) == manifest(language)
    assert "yoriai doctor --config 'my bot/bot.toml'" in result.stderr
    assert "@よりあい enable" in result.stderr
    assert mode(home / "my bot/.env") == 0o600


def test_a_token_in_the_environment_gives_the_link_and_is_not_copied(yoriai, home, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert yoriai("init", "--platform", "discord").stdout.strip() == invitation_url(APPLICATION)
    assert not any(TOKEN in file.read_text() for file in home.iterdir())


def test_wrong_answers_are_asked_again(yoriai, home):
    answers = ["9", "English?", "2", "3", "Tokyo", "Asia", "UTC", "ftp://x", "f.example", "@bot", "", KEY[1:], KEY]
    result = yoriai("init", stdin="\n".join(answers) + "\n")
    assert result.exit_code == 0
    assert load_config(home / "config.toml").discourse.url == "https://f.example"
    assert load_tokens(home / "config.toml").value("DISCOURSE_API_KEY") == KEY
    assert KEY[1:] not in result.output


def test_slacks_tokens_cannot_be_swapped_or_pasted_twice(yoriai, home):
    result = yoriai("init", stdin='en\nslack\nUTC\nxoxb-1\nxapp-2xapp-2\n "xapp-2" \nxoxb-1\n')
    assert result.output.count("does not look like SLACK_APP_TOKEN") == 2
    assert (home / ".env").read_text().endswith("\nSLACK_APP_TOKEN=xapp-2\nSLACK_BOT_TOKEN=xoxb-1\n")


def test_a_second_run_changes_only_the_token_that_is_pasted(yoriai, home):
    settings, env = home / "config.toml", home / ".env"
    settings.write_text('language = "en"\nretention_days = 365\n')
    env.write_text("# mine\nOTHER='a b'\nSLACK_APP_TOKEN=xapp-old\nSLACK_BOT_TOKEN=xoxb-old")
    env.chmod(0o644)
    assert "already set" in yoriai("init", stdin="2\n\nxoxb-new\n").output
    assert settings.read_text() == 'language = "en"\nretention_days = 365\n'
    assert env.read_text() == "# mine\nOTHER='a b'\nSLACK_APP_TOKEN=xapp-old\nSLACK_BOT_TOKEN=xoxb-new\n"
    assert mode(env) == 0o600


def test_only_force_replaces_settings_and_it_keeps_the_tokens(yoriai, home):
    (home / "config.toml").write_text("broken")
    (home / ".env").write_text("SLACK_BOT_TOKEN=xoxb-old\n")
    with pytest.raises(YoriaiError, match="--force"):
        yoriai("init", "--platform", "slack")
    assert (home / "config.toml").read_text() == "broken"
    yoriai("init", "--platform", "slack", "--force")
    assert load_config(home / "config.toml").language is Language.JA
    assert (home / ".env").read_text() == "SLACK_BOT_TOKEN=xoxb-old\n"


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (["--no-input"], "--platform"),
        (["--platform", "discourse"], "--url"),
        (["--platform", "slack", "--timezone", "JST"], "--timezone"),
        (["--platform", "discourse", "--url", "https://me:hunter2@f.example"], "--url"),
    ],
)
def test_a_missing_or_wrong_option_is_named_and_nothing_is_written(yoriai, home, options, named):
    with pytest.raises(YoriaiError, match=named) as caught:
        yoriai("init", *options)
    assert "hunter2" not in str(caught.value)
    assert list(home.iterdir()) == []


def test_help_loads_nothing_heavy():
    heavy = "aiohttp", "discord", "onnxruntime", "prometheus_client", "pydantic_settings", "slack_sdk", "spacy"
    code = f"import sys, yoriai.adapters.cli.main; print(*set({heavy}) & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"
