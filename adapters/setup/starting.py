"""From the settings file to a running bot, and to its clean stop."""

import asyncio
import signal
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from yoriai.adapters.config import Config, env_file, load_config, load_tokens
from yoriai.adapters.connector import Connector, Finding, SetupError
from yoriai.adapters.monitoring.server import monitoring
from yoriai.adapters.serving import serve
from yoriai.adapters.setup import wording as words
from yoriai.adapters.setup.data_folder import is_running, space_finding, storage_obstacle
from yoriai.adapters.setup.model_check import tried_model
from yoriai.adapters.setup.platforms import configured_connectors, first_channel_hint, with_enabled_channels
from yoriai.adapters.setup.tokens import env_file_problems, no_tokens, obstacles, wanted_platforms
from yoriai.bot.app import Bot
from yoriai.bot.ports.health import log
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.models import MODEL_NAMES
from yoriai.classifier.progress import Progress
from yoriai.classifier.reading import Model

_STOP_SIGNALS = signal.SIGTERM, signal.SIGINT


@dataclass(frozen=True, slots=True)
class Prepared:
    config: Config
    wanted: list[str]
    """The platforms that should be served, among them any that lack a token."""
    connectors: dict[str, Connector]
    model: Model


def prepare(path: Path, progress: Progress) -> Prepared:
    """Raises `SetupError` where a later start would fail too. What the bot can run with, it only logs."""
    config, env = load_config(path), env_file(path)
    language, data_dir = config.language, config.data_dir
    tokens = load_tokens(path, language)
    wanted, connectors = wanted_platforms(config, tokens), configured_connectors(config, tokens)
    problems = [finding for platform in wanted for finding in obstacles(platform, config, tokens, env)]
    problems += env_file_problems(env, tokens)
    if not connectors:
        raise SetupError("\n".join(finding(language) for finding in problems or [no_tokens(env)]))
    if obstacle := storage_obstacle(data_dir):
        raise SetupError(obstacle(language))
    if is_running(data_dir):
        raise YoriaiError(Finding(words.ALREADY_RUNNING, words.STOP_THE_OTHER, {"folder": str(data_dir)})(language))
    for finding in (*problems, space_finding(data_dir)):
        if finding.fix:
            log.warning("%s", finding(language))
    model = tried_model(config.model, progress)
    if isinstance(model, Finding):
        # A built-in model's download may work the next time.
        raise (YoriaiError if config.model in MODEL_NAMES else SetupError)(model(language))
    return Prepared(config, wanted, connectors, model)


def run_until_stopped(prepared: Prepared) -> None:
    config = prepared.config
    with_enabled = with_enabled_channels(config)
    for platform in prepared.connectors:
        if not with_enabled.section(platform).channels:
            log.info("%s: %s", platform, first_channel_hint(platform, config)(config.language))
    with suppress(asyncio.CancelledError):
        asyncio.run(_run(prepared))
    log.info("%s", words.STOPPED(config.language))


async def _run(prepared: Prepared) -> None:
    task = asyncio.current_task()
    assert task

    def stop(*_: object) -> None:
        # A second signal ends the process at once, which loses nothing that is stored.
        for each in _STOP_SIGNALS:
            signal.signal(each, signal.SIG_DFL)
        task.get_loop().call_soon_threadsafe(task.cancel)

    for each in _STOP_SIGNALS:
        signal.signal(each, stop)
    config = prepared.config
    async with Bot.open(config, prepared.model) as bot, monitoring(config.monitoring, bot.core, prepared.wanted):
        await serve(bot, prepared.connectors)
