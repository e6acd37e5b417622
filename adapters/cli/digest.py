"""`yoriai digest`: shows where the discussion in an export stands."""

import sys
from collections.abc import Sequence
from datetime import datetime, tzinfo
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from yoriai.adapters.cli.sources import (
    AuthorColumn,
    Bridges,
    Channels,
    DateOrderOption,
    Paths,
    TextColumns,
    Timezone,
    Year,
    read_sources,
    zone_named,
)
from yoriai.adapters.cli.terminal import console, progress_bars
from yoriai.bot.wording import Language, Phrase
from yoriai.classifier.models import DEFAULT_MODEL, MODEL_HELP

if TYPE_CHECKING:
    from yoriai.bot.domain.discussion import Discussion

_THERE_IS_MORE = Phrase(
    "続きがあります。--all ですべての項目を、--format html で報告書を出力します。",
    "There is more: add --all for every item, or --format html for a full report.",
)


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    JSON = "json"


FormatOption = Annotated[
    Format, typer.Option("--format", help="text or markdown for one screen, html for a full report, json for programs.")
]
ModelOption = Annotated[str, typer.Option(metavar="M", help=MODEL_HELP)]


def digest(
    paths: Paths,
    channels: Channels = None,
    since: Annotated[
        str | None,
        typer.Option(metavar="T", help="A date or time such as 2026-04-01, or 7d for the last seven days covered."),
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="T", help="A time, or a date, which is included.")] = None,
    language: Annotated[Language | None, typer.Option(help="By default, the discussion's own.")] = None,
    output: FormatOption = Format.TEXT,
    everything: Annotated[bool, typer.Option("--all", help="List every item, and not only one screen.")] = False,
    pseudonyms: Annotated[
        bool, typer.Option("--pseudonyms", help="Replace names, also inside text, and remove links and addresses.")
    ] = False,
    title: Annotated[str | None, typer.Option(help="The HTML report's title. By default, the channel's name.")] = None,
    model: ModelOption = DEFAULT_MODEL,
    text_columns: TextColumns = None,
    author_column: AuthorColumn = None,
    timezone: Timezone = None,
    date_order: DateOrderOption = None,
    year: Year = None,
    bridges: Bridges = None,
) -> None:
    """Digest an export: its news, what people talked about, and what waits for an answer."""
    from yoriai.adapters.cli.discussions import discussions_of, main_language
    from yoriai.adapters.cli.since_until import file_period

    zone = zone_named(timezone)
    exported = read_sources(paths, channels, text_columns, author_column, timezone, date_order, year, bridges)
    start, end = file_period(exported, since, until, zone)
    language = language or main_language(exported)
    with progress_bars() as progress:
        # The whole JSON lists the waiting questions however old they are.
        needed_since = None if output is Format.JSON and everything else start
        discussions = discussions_of(exported, needed_since, end, model, language if pseudonyms else None, progress)
    if print_digest(
        discussions, start, end, zone, language, output, everything=everything, pseudonyms=pseudonyms, title=title
    ):
        console.print(f"\n{_THERE_IS_MORE(language)}")


def print_digest(
    discussions: "Sequence[Discussion]",
    since: datetime | None,
    until: datetime | None,
    zone: tzinfo,
    language: Language,
    output: Format,
    *,
    everything: bool = False,
    pseudonyms: bool = False,
    title: str | None = None,
) -> bool:
    """Returns whether any item was left out."""
    from yoriai.adapters.report.data import as_json
    from yoriai.adapters.report.page import as_html
    from yoriai.adapters.report.text import as_markdown, as_text
    from yoriai.adapters.report.topics import find_topics
    from yoriai.bot.digest import build_digest, digest_page, whole_digest
    from yoriai.bot.domain.periods import Period

    if output is Format.HTML:
        sys.stdout.write(as_html(discussions, since, until, zone, language, pseudonyms, title))
        return False
    summary = build_digest(discussions, since, until, zone)
    if output is Format.JSON:
        sys.stdout.write(as_json(summary, find_topics(discussions, Period(since, until))))
        return False
    page = digest_page(summary, language, dates=True)
    view = whole_digest(summary, language) if everything else page.view
    print(as_markdown(view) if output is Format.MARKDOWN else as_text(view), end="", flush=True)
    return page.has_more and not everything
