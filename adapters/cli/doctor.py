"""`yoriai doctor`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from yoriai.adapters.cli.run import DEFAULT_CONFIG, ConfigPath, command_line
from yoriai.adapters.cli.terminal import printable, progress_bars
from yoriai.adapters.connector import Finding, SetupError
from yoriai.adapters.setup import wording as words
from yoriai.bot.wording import Language

if TYPE_CHECKING:
    from yoriai.adapters.config import Config, PlatformTokens


def doctor(
    config: ConfigPath = DEFAULT_CONFIG,
    language: Annotated[Language | None, typer.Option(help="By default, that of the settings.")] = None,
) -> None:
    """Check the settings, tokens, permissions, disk and model. Safe while the bot runs."""
    from yoriai.adapters.config import load_config, load_tokens

    try:
        settings = load_config(config, language)
        language = language or settings.language
        tokens = load_tokens(config, language)
    except SetupError as error:
        _show(str(error), failed=True)
        raise typer.Exit(1) from None
    failures = 0
    for heading, findings in _examine(config, settings, tokens, language):
        typer.secho(heading, bold=True)
        for finding in findings:
            _show(finding(language).removeprefix(f"{heading}: "), failed=bool(finding.fix))
            failures += bool(finding.fix)
    if failures:
        typer.echo(f"\n{words.PROBLEMS(language, count=failures)}")
        raise typer.Exit(1)
    typer.echo(f"\n{words.ALL_WELL(language, run=command_line('run', config))}")


def _examine(
    path: Path, config: "Config", tokens: "PlatformTokens", language: Language
) -> Iterator[tuple[str, list[Finding]]]:
    """The model comes last, as its first download takes minutes."""
    import asyncio

    from yoriai.adapters.config import env_file
    from yoriai.adapters.setup.platforms import check_platforms
    from yoriai.adapters.setup.tokens import env_file_problems, no_tokens, wanted_platforms

    env = env_file(path)
    findings = [Finding(words.SETTINGS_WORK, values={"path": str(path)}), *env_file_problems(env, tokens)]
    yield words.SETTINGS(language), findings if wanted_platforms(config, tokens) else [*findings, no_tokens(env)]
    yield from asyncio.run(check_platforms(config, tokens, env)).items()
    yield words.MACHINE(language), _machine(config)


def _machine(config: "Config") -> list[Finding]:
    from yoriai.adapters.monitoring.server import listening, port_finding
    from yoriai.adapters.setup.data_folder import is_running, space_finding, storage_obstacle
    from yoriai.adapters.setup.model_check import tried_model

    obstacle = storage_obstacle(config.data_dir)
    findings = [obstacle or space_finding(config.data_dir)]
    if config.monitoring.port:
        port = port_finding(config.monitoring)
        is_the_bots = port.fix and not obstacle and is_running(config.data_dir)
        findings.append(listening(config.monitoring) if is_the_bots else port)
    with progress_bars() as progress:
        model = tried_model(config.model, progress)
    works = Finding(words.MODEL_WORKS, values={"model": config.model})
    return [*findings, model if isinstance(model, Finding) else works]


def _show(text: str, failed: bool) -> None:
    mark = typer.style("NG", fg="red", bold=True) if failed else typer.style("OK", fg="green")
    typer.echo(f"  {mark}  " + printable(text).replace("\n", "\n      "))
