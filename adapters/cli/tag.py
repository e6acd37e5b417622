"""`yoriai tag`: labels each sentence of an export."""

import io
import os
import sys
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated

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
from yoriai.adapters.cli.terminal import progress_bars
from yoriai.classifier.models import DEFAULT_MODEL, MODEL_HELP
from yoriai.classifier.progress import no_progress


class TagFormat(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    CSV = "csv"


def tag(
    paths: Paths,
    model: Annotated[str, typer.Option(metavar="M", help=MODEL_HELP)] = DEFAULT_MODEL,
    output: Annotated[
        TagFormat, typer.Option("--format", help="text to read, csv for a spreadsheet, jsonl for the corpus format.")
    ] = TagFormat.TEXT,
    channels: Channels = None,
    survey: SurveyOption = None,
    text_columns: TextColumns = None,
    author_column: AuthorColumn = None,
    timezone: Timezone = None,
    date_order: DateOrderOption = None,
    year: Year = None,
    bridges: Bridges = None,
) -> None:
    """Label each sentence of an export."""
    from yoriai.adapters.cli import tag_formats
    from yoriai.adapters.cli.surveys import embedding_for, kinds_of
    from yoriai.bot.analysis.pipeline import analyse, link_messages
    from yoriai.bot.domain.discussion import is_poll
    from yoriai.classifier.models import load_model

    # A bar would rub out what is typed on standard input.
    with nullcontext(no_progress) if Path("-") in paths else progress_bars() as progress:
        exported = read_sources(
            paths, channels, text_columns, author_column, timezone, date_order, year, bridges, progress
        )
    # Plain text shows neither links nor themes.
    conversations, themed = kinds_of(exported, False if output is TagFormat.TEXT else survey)
    with progress_bars() as progress:
        analysed = analyse([each.messages for each in exported], load_model(model, progress), progress, linked=False)
        tagged = {channel.name: messages for channel, messages in zip(exported, analysed, strict=True)}
        for channel in conversations if output is TagFormat.JSONL else ():
            if not is_poll(channel.messages):
                tagged[channel.name] = link_messages(tagged[channel.name], progress)
        groups = {}
        for channel in themed if output is TagFormat.CSV else ():
            from yoriai.bot.survey import themes_of_sentences

            groups[channel.name] = themes_of_sentences(channel.messages, embedding_for(model, progress))
    try:
        if output is TagFormat.JSONL:
            sys.stdout.writelines(tag_formats.corpus_lines(tagged))
        elif output is TagFormat.TEXT:
            sys.stdout.writelines(tag_formats.text_lines(tagged, zone_named(timezone)))
        else:
            from yoriai.adapters.exports.tables import write_csv

            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(newline="")  # Or Windows would double CSV's carriage returns.
            write_csv(sys.stdout, tag_formats.table_rows(tagged, zone_named(timezone), groups, exported))
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
