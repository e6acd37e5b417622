import asyncio
import os
import socket
import sqlite3
from contextlib import closing
from string import Formatter

import pytest

from tests.discourse.server import API_KEY
from tests.live.scripted import ScriptedModel
from tests.slack.server import APP_TOKEN, BOT_TOKEN
from tests.slack.world import TEAM
from yoriai.adapters.config import load_config
from yoriai.adapters.setup import data_folder, platforms
from yoriai.adapters.setup import wording as words
from yoriai.bot.app import Bot
from yoriai.bot.runtime.enabling import enable
from yoriai.bot.store import channels
from yoriai.bot.wording import Phrase

SLACK_TOKENS = {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": APP_TOKEN}


@pytest.fixture
def doctor(yoriai, scripted_model):
    """Its failures, each with its fix. It runs in a thread, as the loopback servers need this event loop."""

    async def doctor(*options):
        result = await asyncio.to_thread(yoriai, "doctor", *options)
        found = [part.split("  OK  ")[0] for part in result.stdout.split("  NG  ")[1:]]
        assert result.exit_code == bool(found)
        assert all("→" in failure for failure in found)
        assert not any(secret in result.output for secret in (BOT_TOKEN, APP_TOKEN, API_KEY, "hunter2"))
        doctor.output = result.stdout
        return found

    return doctor


def assert_names(failures, *causes):
    assert len(failures) == len(causes), failures
    for failure, cause in zip(failures, causes, strict=True):
        assert cause in failure


async def test_three_sound_platforms_pass_and_nothing_is_changed(doctor, configure, home, far, town, slack, forum):
    configure(
        SLACK_TOKENS | {"DISCOURSE_API_KEY": API_KEY},
        discord={"channels": [town.general]},
        slack=slack.settings(),
        discourse=forum.settings() | {"channels": [forum.add_channel(None, "Transport")]},
    )
    assert await doctor() == []
    for expected in ("#general", "Transport", "/invite @Yoriai", "MB free", "yoriai run"):
        assert expected in doctor.output
    assert sorted(os.listdir(home)) == [".env", "config.toml"]  # noqa: PTH208
    assert far.gateway.logins == 0


async def test_each_platforms_failures_are_named_in_the_operators_language(doctor, configure, far, town, slack, forum):
    far.gateway.message_content_allowed = False
    slack.scopes.remove("reactions:write")
    tokens = SLACK_TOKENS | {"DISCOURSE_API_KEY": "hunter2"}
    configure(tokens, language="ja", slack=slack.settings(), discourse=forum.settings())
    assert_names(await doctor(), "Intent が無効", "足りません: reactions:write", "APIキーを受け付けません")
    assert_names(await doctor("--language", "en"), "Intent is off", "lacks these scopes", "refuses the API key")


@pytest.mark.parametrize(
    ("tokens", "settings", "causes"),
    [
        ({}, {}, ["No token is set"]),
        ({"SLACK_BOT_TOKEN": BOT_TOKEN}, {}, ["needs SLACK_APP_TOKEN"]),
        ({}, {"discord": {"channels": [1]}}, ["needs DISCORD_TOKEN"]),
        ({"SLACK_BOT_TOKEN": APP_TOKEN, "SLACK_APP_TOKEN": BOT_TOKEN}, {}, ["like SLACK_BOT", "like SLACK_APP"]),
        ({"DISCORD_TOKEN": BOT_TOKEN}, {}, ["DISCORD_TOKEN holds another kind"]),
        (SLACK_TOKENS | {"SLACK_BOT_TOKEN": "「xoxb-hunter2」"}, {}, ["SLACK_BOT_TOKEN has spaces or other"]),
        ({"DISCOURSE_API_KEY": API_KEY}, {}, ["address is not set"]),
        ({}, {"discourse": {"url": "http://127.0.0.1:0"}}, ["needs DISCOURSE_API_KEY"]),
    ],
)
async def test_a_mistake_in_the_tokens_is_named_before_any_is_sent(doctor, configure, slack, tokens, settings, causes):
    configure(tokens, slack=slack.settings(), **settings)
    assert_names(await doctor(), *causes)
    assert not slack.calls


async def test_the_env_file_is_checked(doctor, configure, home, slack, monkeypatch):
    configure(slack=slack.settings())
    (home / ".env").write_text(f"SLACK_BOT_TOKEN=xoxb-hunter2\r\nexport SLACK_APP_TOKEN='{APP_TOKEN}'", "utf-8-sig")
    (home / ".env").chmod(0o644)
    monkeypatch.setenv("SLACK_BOT_TOKEN", f"{BOT_TOKEN}\n")
    assert_names(await doctor(), "SLACK_BOT_TOKEN in the environment overrides", "chmod 600 .env")
    (home / ".env").write_text("SLACK_BOT_TOKEN=xoxb-hunter2", "utf-16")
    assert_names(await doctor(), ".env is not in UTF-8")


async def test_without_settings_it_speaks_both_languages(doctor):
    (failure,) = await doctor()
    assert "ありません" in failure and "no such file" in failure


async def test_beside_a_running_bot_it_checks_the_channels_enabled_in_chat(doctor, configure, home, far, town):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        configure(monitoring={"port": taken.getsockname()[1]})
        await far.set_bot_access(town.general, react=False)
        async with Bot.open(load_config(home / "config.toml"), ScriptedModel()) as bot:
            async with bot.core.database.write() as db:
                await enable(bot.core, db, await channels.add_channel(db, town.place(town.general)))
            assert_names(await doctor(), "#general the bot lacks: Add Reactions")
        assert_names(await doctor(), "Add Reactions", "Monitoring cannot listen")


async def test_a_platform_that_hangs_is_given_up_on(doctor, configure, monkeypatch):
    monkeypatch.setattr(platforms, "PATIENCE_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        configure(SLACK_TOKENS, slack={"api_url": f"http://127.0.0.1:{silent.getsockname()[1]}/"})
        assert_names(await doctor(), "did not finish (TimeoutError)")


async def test_the_disk_and_the_database_are_checked(doctor, configure, home, slack, monkeypatch):
    slack.add_channel(TEAM, "general")
    configure(SLACK_TOKENS, slack=slack.settings())
    (home / "data").write_text("a file")
    assert_names(await doctor(), "data cannot be written to")
    (home / "data").unlink()
    (home / "data").mkdir()
    with closing(sqlite3.connect(home / "data/yoriai.db")) as database:
        database.execute("PRAGMA user_version = 999")
    assert_names(await doctor(), "newer Yoriai")
    (home / "data/yoriai.db").write_text("not a database" * 100)
    assert_names(await doctor(), "yoriai restore")
    (home / "data/yoriai.db").unlink()
    monkeypatch.setattr(data_folder, "free_bytes", lambda _: 5_000_000)
    assert_names(await doctor(), "only 5 MB free")


@pytest.mark.parametrize(
    ("model", "cause"),
    [("encodr", "no model or folder called encodr"), ("empty", "yoriai train"), ("encoder", "docs/operating.md")],
)
def test_a_model_that_cannot_be_loaded_is_named(yoriai, configure, home, monkeypatch, model, cause):
    (home / "empty").mkdir()
    monkeypatch.setenv("YORIAI_CACHE_DIR", str(home / "cache"))
    monkeypatch.setenv("YORIAI_BASE_MODEL_DIR", str(home / "empty"))
    configure(model=model)
    assert cause in yoriai("doctor").stdout.split("  NG  ")[2]


def test_both_languages_take_the_same_values():
    entries = [each for value in vars(words).values() for each in (value.values() if type(value) is dict else [value])]
    phrases = [each for each in entries if isinstance(each, Phrase)]
    assert phrases
    for phrase in phrases:
        ja, en = ({field for _, field, _, _ in Formatter().parse(text) if field} for text in (phrase.ja, phrase.en))
        assert ja == en, phrase
