"""The report: one self-contained HTML page."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, tzinfo
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from yoriai.adapters.report import wording as report
from yoriai.adapters.report.chart import activity_chart
from yoriai.adapters.report.lists import EntryGroup, Listing, listings, lists_behind
from yoriai.adapters.report.text import web_address
from yoriai.adapters.report.themes import survey_report, themes_section
from yoriai.adapters.report.transcript import anchors_of, rows
from yoriai.bot.digest import build_digest, digest_page
from yoriai.bot.digest.contents import Caveat, Digest
from yoriai.bot.digest.dates import date_range, short_date
from yoriai.bot.digest.pages import Page, channel_names
from yoriai.bot.domain.discussion import Discussion
from yoriai.bot.domain.emojis import LABEL_EMOJIS
from yoriai.bot.domain.messages import Message
from yoriai.bot.domain.periods import Period
from yoriai.bot.domain.quotes import with_link_marks
from yoriai.bot.domain.views import Section
from yoriai.bot.survey import Survey
from yoriai.bot.wording import Language, Phrase, digest, survey
from yoriai.bot.wording.labels import LABEL_MEANINGS, LABEL_NAMES

_TEMPLATES = Path(__file__).parent / "templates"


def as_html(
    discussions: Sequence[Discussion],
    since: datetime | None,
    until: datetime | None,
    zone: tzinfo,
    language: Language,
    pseudonyms: bool,
    title: str | None = None,
    surveys: Sequence[Survey] = (),
    *,
    short: bool = False,
    everything: bool = False,
) -> str:
    """Its links lead to the transcript further down the page, so it needs no access to the chat.

    A `short` one has no transcript, and links to the originals. It abridges its lists, unless told `everything`.
    """
    environment = _environment(zone, language)
    if not discussions:
        return survey_report(environment, surveys, language, pseudonyms, title, whole=not short)
    anchors, period = anchors_of(discussions), Period(since, until)

    def link_to(message: Message) -> str | None:
        return web_address(message.url) if short else f"#{anchors[message.ref]}"

    summary = build_digest([_linked(each, link_to) for each in discussions], since, until, zone)
    page, lists = digest_page(summary, language, dates=True), listings(summary, language, short and not everything)
    quoted = page.quoted.union(*(each.quoted for it in lists for group in it.groups for each in group.shown))
    transcribed = [
        (each.name, [it for it in each.messages if period.covers(it.message.time) or it.message.ref in quoted])
        for each in (() if short else discussions)
    ]
    current = [tagged for each in discussions for tagged in each.messages if period.covers(tagged.message.time)]
    script = (_TEMPLATES / "report.js").read_text(encoding="utf-8")
    return environment.get_template("report.html").render(
        kind=report.SHORT_KIND if short else report.KIND,
        title=title or channel_names(summary, language),
        dates=summary.since and summary.until and date_range(summary.since, summary.until, language, year=True),
        figures=_figures(summary, lists),
        # Otherwise it says no more than the cover.
        lead=page.view.lead if summary.previous or not summary.first_page or not current else "",
        cards=list(_cards(page, lists)),
        footer=page.view.footer,
        themes=surveys and themes_section(environment, surveys, language, whole=not short),
        lists=lists,
        chart=None if _is_poll(summary) else activity_chart(current, zone, language),
        channels=[(name, list(rows(messages, anchors, zone))) for name, messages in transcribed if messages],
        in_period=period.covers,
        pseudonyms=pseudonyms,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _environment(zone: tzinfo, language: Language) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        language=language,
        say=lambda phrase, **values: phrase(language, **values),
        words=report,
        with_link_marks=with_link_marks,
        digest_words=digest,
        survey_words=survey,
        label_names={label: name(language) for label, name in LABEL_NAMES.items()},
        label_meanings=LABEL_MEANINGS,
        emojis=LABEL_EMOJIS,
        date=lambda time: short_date(time.astimezone(zone), language, year=True),
    )
    return environment


def _is_poll(summary: Digest) -> bool:
    return Caveat.VOTES in summary.caveats and all(entry.voted for entry in summary.entries)


def _figures(summary: Digest, lists: Sequence[Listing]) -> list[tuple[Phrase, int]]:
    """Each kind has the number of its list. A poll's messages are its statements, and need no second one."""
    messages, people = summary.turnout
    turnout = [(report.MESSAGES, 0 if _is_poll(summary) else messages), (report.PEOPLE, people)]
    return turnout + [(each.heading, each.count) for each in lists if each.anchor != "talk"]


def _cards(page: Page, lists: Sequence[Listing]) -> Iterator[tuple[Section, list[Listing | EntryGroup]]]:
    start = 0
    for section in page.view.sections:
        yield section, lists_behind(page.entries[start], lists)
        start += len(section.items)


def _linked(discussion: Discussion, link_to: Callable[[Message], str | None]) -> Discussion:
    linked = [replace(each, message=replace(each.message, url=link_to(each.message))) for each in discussion.messages]
    return replace(discussion, messages=linked)
