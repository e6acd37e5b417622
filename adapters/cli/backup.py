"""`yoriai backup` and `yoriai restore`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from yoriai.adapters.cli import stored
from yoriai.adapters.cli.run import DEFAULT_CONFIG, ConfigPath
from yoriai.adapters.cli.terminal import console
from yoriai.classifier.errors import YoriaiError

_NO_RECORD = (
    "There is no readable record of erasures in data_dir, so opt-outs, `yoriai forget` and deletions since the backup "
    "cannot be applied again. The bot finds the deletions by itself, and asks members in each channel to opt out "
    "again before it reads on. Repeat `yoriai forget`."
)


def backup(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A new file, or a folder. Unless given, the present folder.")
    ] = None,
    config: ConfigPath = DEFAULT_CONFIG,
) -> None:
    """Copy all stored data to one file. The bot may be running."""
    from yoriai.adapters.config import load_config
    from yoriai.bot.store.backup import back_up

    settings = load_config(config)
    stored.require_database(settings.data_dir)
    destination = file or Path()
    if destination.is_dir():
        destination /= f"yoriai-{datetime.now(settings.timezone):%Y%m%d-%H%M%S}.db"
    back_up(settings.data_dir, destination)
    print(destination)
    console.print("It holds members' text, and later deletions do not reach it. Keep it private, and not for long.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What `yoriai backup` wrote.")],
    yes: stored.Confirmed = False,
    config: ConfigPath = DEFAULT_CONFIG,
) -> None:
    """Replace the stored data with a backup, and erase again what was erased since. Stop the bot first."""
    import asyncio

    from yoriai.adapters.config import load_config
    from yoriai.bot.store.database import DATABASE_NAME
    from yoriai.bot.store.restoring import restoring

    data_dir = load_config(config).data_dir
    if not file.is_file():
        raise YoriaiError(f"{file}: no such file.")

    async def main() -> None:
        async with restoring(file, data_dir, datetime.now(UTC)) as restored:
            if restored.erasures is None:
                console.print(_NO_RECORD)
            if (data_dir / DATABASE_NAME).exists():
                stored.confirm(f"This replaces {data_dir}: corrections and settings since the backup are lost.", yes)
        print(f"Restored {file}. Messages: {restored.messages:,}. Corrections: {restored.corrections:,}.")
        if restored.erasures is not None:
            print(f"Erasures since the backup, applied again: {restored.erasures:,}.")

    asyncio.run(main())
