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
    SurveyOption,
    TextColumns,
    Timezone,
    Year,
    read_sources,
    zone_named,
)
from yoriai.adapters.cli.terminal import console, printable, progress_bars
from yoriai.bot.wording import Language, Phrase
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.models import DEFAULT_MODEL, MODEL_HELP

if TYPE_CHECKING:
    from yoriai.bot.domain.discussion import Discussion
    from yoriai.bot.survey import Survey

_THERE_IS_MORE = Phrase(
    "続きがあります。--all ですべての項目を、--format html で報告書を出力します。",
    "There is more: add --all for every item, or --format html for a full report.",
)
_MAY_BE_NAMES = Phrase(
    "次の語は名前かもしれませんが、そのまま残っています。伏せるには --mask 語 を付けてください。",
    "These words may be names, and were left as they are. To hide one, add --mask WORD.",
)


class DigestFormat(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    JSON = "json"


FormatOption = Annotated[
    DigestFormat,
    typer.Option("--format", help="text or markdown for one screen, html for a full report, json for programs."),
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
    output: FormatOption = DigestFormat.TEXT,
    everything: Annotated[bool, typer.Option("--all", help="List every item, and not only one screen.")] = False,
    pseudonyms: Annotated[
        bool, typer.Option("--pseudonyms", help="Replace names, also inside text, and remove links and addresses.")
    ] = False,
    mask: Annotated[
        list[str] | None, typer.Option(metavar="WORD", help="Hide this too. Implies --pseudonyms. May be repeated.")
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="WORD", help="With --pseudonyms, leave this as it is. May be repeated.")
    ] = None,
    survey: SurveyOption = None,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="Break a survey's themes down by this column. May be repeated."),
    ] = None,
    title: Annotated[str | None, typer.Option(help="The HTML report's title. By default, the channel's name.")] = None,
    short: Annotated[
        bool, typer.Option("--short", help="An HTML report of a few pages, with only the messages that it quotes.")
    ] = False,
    model: ModelOption = DEFAULT_MODEL,
    text_columns: TextColumns = None,
    author_column: AuthorColumn = None,
    timezone: Timezone = None,
    date_order: DateOrderOption = None,
    year: Year = None,
    bridges: Bridges = None,
) -> None:
    """Digest an export: its news, what people talked about, and what waits for an answer. Or a survey's themes."""
    from yoriai.adapters.cli.discussions import discussions_of, main_language
    from yoriai.adapters.cli.since_until import file_period
    from yoriai.adapters.cli.surveys import columns_named, kinds_of, surveys_of
    from yoriai.adapters.report.pseudonyms import Pseudonyms
    from yoriai.bot.domain.periods import Period

    if short and output is not DigestFormat.HTML:
        raise YoriaiError("--short is a form of the HTML report. Add --format html.")
    zone = zone_named(timezone)
    exported = read_sources(paths, channels, text_columns, author_column, timezone, date_order, year, bridges)
    start, end = file_period(exported, since, until, zone)
    language = language or main_language(exported)
    conversations, themed = kinds_of(exported, survey)
    columns = columns_named(by or (), themed)
    masks = None
    if pseudonyms or mask:
        every = [message for channel in exported for message in channel.messages]
        masks = Pseudonyms(every, language, exported[0].roster, mask or (), keep or ())
    with progress_bars() as progress:
        # The whole JSON lists the waiting questions however old they are.
        needed_since = None if output is DigestFormat.JSON and everything else start
        discussions = discussions_of(conversations, needed_since, end, model, progress) if conversations else []
        discussions = list(map(masks.discussion, discussions)) if masks else discussions
        surveys = surveys_of(themed, Period(start, end), columns, model, masks, progress) if themed else []
    if print_digest(
        discussions,
        start,
        end,
        zone,
        language,
        output,
        surveys=surveys,
        everything=everything,
        pseudonyms=bool(masks),
        title=title,
        short=short,
    ):
        console.print(f"\n{_THERE_IS_MORE(language)}")
    if masks and masks.left:
        console.print(f"\n{_MAY_BE_NAMES(language)}\n{printable(', '.join(masks.left))}")


def print_digest(
    discussions: "Sequence[Discussion]",
    since: datetime | None,
    until: datetime | None,
    zone: tzinfo,
    language: Language,
    output: DigestFormat,
    *,
    surveys: "Sequence[Survey]" = (),
    everything: bool = False,
    pseudonyms: bool = False,
    title: str | None = None,
    short: bool = False,
) -> bool:
    """Returns whether any item was left out."""
    from yoriai.adapters.report.data import as_json
    from yoriai.adapters.report.page import as_html
    from yoriai.adapters.report.text import as_markdown, as_text
    from yoriai.adapters.report.topics import find_topics
    from yoriai.bot.digest import build_digest, digest_page, whole_digest
    from yoriai.bot.domain.periods import Period
    from yoriai.bot.survey import survey_page

    if output is DigestFormat.HTML:
        report = as_html(
            discussions, since, until, zone, language, pseudonyms, title, surveys, short=short, everything=everything
        )
        sys.stdout.write(report)
        return False
    summary = build_digest(discussions, since, until, zone)
    if output is DigestFormat.JSON:
        sys.stdout.write(as_json(summary, find_topics(discussions, Period(since, until)), surveys))
        return False
    page = digest_page(summary, language, dates=True)
    views = [whole_digest(summary, language) if everything else page.view] if discussions else []
    themes = [survey_page(each, language, everything) for each in surveys]
    views += [each.view for each in themes]
    print("\n".join(map(as_markdown if output is DigestFormat.MARKDOWN else as_text, views)), end="", flush=True)
    return (page.has_more and not everything) or any(each.has_more for each in themes)
