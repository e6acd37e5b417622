"""What the commands that look after the stored data share."""

import sys
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from yoriai.adapters.cli.terminal import console, printable
from yoriai.classifier.errors import YoriaiError

if TYPE_CHECKING:
    from yoriai.bot.domain.messages import Workspace
    from yoriai.bot.store.database import Database

WorkspaceName = Annotated[
    str | None, typer.Option("--workspace", metavar="ID", help="Which one, as `yoriai corpus stats` lists them.")
]
Confirmed = Annotated[bool, typer.Option("--yes", help="Go ahead without asking.")]

_Result = TypeVar("_Result")


def require_database(data_dir: Path) -> None:
    from yoriai.bot.store.database import DATABASE_NAME

    if not (data_dir / DATABASE_NAME).exists():
        raise YoriaiError(f"{data_dir} holds no database: the bot has not run with these settings.")


def with_database(data_dir: Path, work: "Callable[[Database], Awaitable[_Result]]") -> _Result:
    """The bot may be running: it takes up what changes."""
    import asyncio
    import sqlite3

    from yoriai.bot.store.database import Database

    async def main() -> _Result:
        async with Database.open(data_dir) as database:
            return await work(database)

    try:
        return asyncio.run(main())
    except sqlite3.DatabaseError as error:
        raise YoriaiError(f"{data_dir}: {error}.") from error


def workspaces_named(name: str | None, known: "Sequence[Workspace]") -> "Sequence[Workspace]":
    """All of them where no name is given."""
    found = [each for each in known if name in (None, each.id, str(each))]
    if name is not None and not found:
        raise YoriaiError(f"There is no workspace {name}. {_choices(known)}")
    return found


def one_workspace(name: str | None, known: "Sequence[Workspace]") -> "Workspace":
    found = workspaces_named(name, known)
    if len(found) != 1:
        raise YoriaiError(f"Name one workspace with --workspace, as in slack:T0123. {_choices(known)}")
    return found[0]


def confirm(warning: str, confirmed: bool) -> None:
    if confirmed:
        return
    if not sys.stdin.isatty():
        raise YoriaiError(f"{warning} Add --yes to go ahead.")
    console.print(printable(warning))
    typer.confirm("Go ahead?", abort=True, err=True)


def _choices(known: "Sequence[Workspace]") -> str:
    return f"Stored: {', '.join(map(str, known))}." if known else "None is stored yet."
