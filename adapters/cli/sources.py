"""The arguments and options of every command that reads exports."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import typer
from tzlocal import get_localzone

from yoriai.adapters.cli.terminal import console, printable
from yoriai.adapters.exports.parts import DateOrder
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.progress import Progress, no_progress

if TYPE_CHECKING:
    from yoriai.adapters.exports.channels import ExportedChannel

Paths = Annotated[
    list[Path],
    typer.Argument(
        metavar="PATH",
        help="Exports from Slack, Discord, Discourse, LINE, Zoom, Polis or Decidim; CSV, TSV, xlsx, text or"
        " corpus files; folders of them; or - for one message a line on standard input.",
        show_default=False,
    ),
]
Channels = Annotated[
    list[str] | None,
    typer.Option("--channel", metavar="NAME", help="Read only this channel, even a private one. May be repeated."),
]
TextColumns = Annotated[
    list[str] | None,
    typer.Option("--text-column", metavar="NAME", help="A column of a table that holds text. May be repeated."),
]
AuthorColumn = Annotated[
    str | None, typer.Option("--author-column", metavar="NAME", help="The column of a table that names the writer.")
]
Timezone = Annotated[
    str | None,
    typer.Option("--timezone", metavar="ZONE", help="A time zone such as Asia/Tokyo. By default, this computer's."),
]
DateOrderOption = Annotated[
    DateOrder | None, typer.Option("--date-order", help="How to read a date such as 04/06/2026 in a table.")
]
Year = Annotated[
    int | None,
    typer.Option(
        "--year", metavar="YEAR", min=1900, max=8000, help="The year of the oldest date, where dates have none."
    ),
]
Bridges = Annotated[
    list[str] | None,
    typer.Option(
        "--bridge", metavar="ID", help="Read the people who post through this bot or webhook. May be repeated."
    ),
]
SurveyOption = Annotated[
    bool | None,
    typer.Option(
        "--survey/--no-survey",
        help="Whether these are separate answers, to be sorted into themes. By default, judged from the file.",
        show_default=False,
    ),
]


def zone_named(name: str | None) -> ZoneInfo:
    try:
        return get_localzone() if name is None else ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        problem = "Cannot tell this computer's time zone" if name is None else f"There is no time zone {name!r}"
        raise YoriaiError(f"{problem}. Give --timezone a name such as Asia/Tokyo or UTC.") from error


def read_sources(
    paths: list[Path],
    channels: list[str] | None,
    text_columns: list[str] | None,
    author_column: str | None,
    timezone: str | None,
    date_order: DateOrder | None,
    year: int | None,
    bridges: list[str] | None,
    progress: Progress = no_progress,
) -> "list[ExportedChannel]":
    from yoriai.adapters.exports.channels import read_exports

    return read_exports(
        paths,
        channels=channels or (),
        text_columns=text_columns or (),
        author_column=author_column,
        timezone=zone_named(timezone),
        date_order=date_order,
        year=year,
        bridges=bridges or (),
        note=lambda text: console.print(printable(text)),
        progress=progress,
    )
