"""Finds the surveys among an export's channels, and sorts their answers."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from yoriai.adapters.cli.terminal import console, printable
from yoriai.adapters.exports.channels import ExportedChannel
from yoriai.adapters.exports.tables import column_key
from yoriai.bot.domain.discussion import are_separate_answers, is_poll
from yoriai.bot.domain.periods import Period
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.models import load_model, recipe_of
from yoriai.classifier.progress import Progress
from yoriai.classifier.themes import Embed

if TYPE_CHECKING:
    from yoriai.adapters.report.pseudonyms import Pseudonyms
    from yoriai.bot.survey import Survey


class Kinds(NamedTuple):
    """A poll is both: it keeps its statements and votes, and gets themes beside them."""

    conversations: list[ExportedChannel]
    themed: list[ExportedChannel]


def kinds_of(exported: Sequence[ExportedChannel], survey: bool | None) -> Kinds:
    """`survey` is the user's word, if any."""
    if survey is False:
        return Kinds(list(exported), [])
    polls = {each.name for each in exported if is_poll(each.messages)}
    others = [each for each in exported if each.name not in polls]
    surveys = [each.name for each in others] if survey else _likely_surveys(others)
    if surveys and not survey:
        which = printable(", ".join(repr(name[:40]) for name in surveys))
        console.print(
            f"Read as a survey, as nobody replies and nearly everyone writes once: {which}."
            " If it is a conversation, add --no-survey."
        )
    return Kinds(
        [each for each in exported if each.name not in surveys],
        [each for each in exported if each.name in surveys or each.name in polls],
    )


def embedding_for(model: str, progress: Progress) -> Embed | None:
    """None for the forest models, which are chosen to need no download."""
    if recipe_of(model):
        return None
    from yoriai.classifier.themes.meaning import meanings

    return partial(meanings, progress=progress)


def columns_named(names: Sequence[str], channels: Sequence[ExportedChannel]) -> list[str]:
    """A form's headers are whole questions, so any part that only one of them has will do."""
    if names and not channels:
        raise YoriaiError("--by breaks down a survey's themes, and this is no survey. If it is one, add --survey.")
    headers = list(dict.fromkeys(header for channel in channels for header in headers_of(channel)))
    found = []
    for name in names:
        key = column_key(name)
        matches = [each for each in headers if column_key(each) == key]
        matches = matches or [each for each in headers if key and key in column_key(each)]
        if len(matches) != 1:
            problem = "several columns match" if matches else "there is no such column"
            listing = ", ".join(repr(each[:60]) for each in (matches or headers)[:30]) or "none in this file"
            raise YoriaiError(f"--by {name!r}: {problem}. The columns to choose from are: {listing}.")
        found += matches
    return list(dict.fromkeys(found))


def headers_of(channel: ExportedChannel) -> list[str]:
    return list(dict.fromkeys(header for row in channel.other_columns.values() for header in row))


def surveys_of(
    channels: Sequence[ExportedChannel],
    period: Period,
    columns: Sequence[str],
    model: str,
    pseudonyms: "Pseudonyms | None",
    progress: Progress,
) -> "list[Survey]":
    """Names go before the sorting, so that none can name a theme."""
    from yoriai.bot.survey import broken_down, build_survey

    labeller, embed = load_model(model, progress), embedding_for(model, progress)
    masked = pseudonyms.text if pseudonyms else str
    surveys = []
    for channel in channels:
        answers = [each for each in channel.messages if period.covers(each.time)]
        answers = list(map(pseudonyms.message, answers)) if pseudonyms else answers
        survey = build_survey(masked(channel.name), answers, labeller, embed)
        for column in filter(headers_of(channel).__contains__, columns):
            cells = [(each, masked(channel.other_columns.get(each.id, {}).get(column, ""))) for each in answers]
            survey = broken_down(survey, masked(column), cells)
        surveys.append(survey)
    return surveys


def _likely_surveys(channels: Sequence[ExportedChannel]) -> list[str]:
    """A quiet channel in a log of conversations is no survey, which shows in its writers talking elsewhere."""
    separate = {
        each.name: each.messages for each in channels if not each.from_chat and are_separate_answers(each.messages)
    }
    talkers = {message.author for each in channels if each.name not in separate for message in each.messages} - {""}
    return [name for name, its in separate.items() if sum(each.author in talkers for each in its) * 2 < len(its)]
