"""`yoriai run`."""

import logging
import shlex
from pathlib import Path
from typing import Annotated

import typer

from yoriai.adapters.cli.terminal import console, printable, progress_bars
from yoriai.adapters.connector import SetupError

ConfigPath = Annotated[Path, typer.Option("--config", metavar="FILE", help="The settings file.")]
DEFAULT_CONFIG = Path("config.toml")

EX_CONFIG = 78
"""The exit status that tells a service manager not to start it again."""


def command_line(command: str, config: Path) -> str:
    """What to type for another command on the same settings."""
    return shlex.join(["yoriai", command, *([] if config == DEFAULT_CONFIG else ["--config", str(config)])])


def run(config: ConfigPath = DEFAULT_CONFIG) -> None:
    """Run the bot on every platform that has a token."""
    from yoriai.adapters.setup.starting import prepare, run_until_stopped

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("yoriai").setLevel(logging.INFO)
    try:
        with progress_bars() as progress:
            prepared = prepare(config, progress)
        run_until_stopped(prepared)
    except SetupError as error:
        console.print(printable(f"yoriai: {error}"))
        raise typer.Exit(EX_CONFIG) from None
