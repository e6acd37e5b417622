"""The report: one self-contained HTML page."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, tzinfo
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from yoriai.adapters.report import wording as report
from yoriai.adapters.report.chart import activity_chart
from yoriai.adapters.report.themes import survey_report, themes_section
from yoriai.adapters.report.transcript import anchors_of, rows
from yoriai.bot.digest import build_digest, digest_page
from yoriai.bot.digest.dates import date_range, short_date
from yoriai.bot.digest.model import Caveat, Digest
from yoriai.bot.digest.pages import channel_names
from yoriai.bot.digest.writing import EntryWriter
from yoriai.bot.domain.discussion import Discussion
from yoriai.bot.domain.emojis import LABEL_EMOJIS
from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.periods import Period
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.bot.survey import Survey
from yoriai.bot.wording import Language, Phrase, digest, survey
from yoriai.bot.wording.labels import LABEL_MEANINGS, LABEL_NAMES
from yoriai.classifier.labels import ItemKind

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
) -> str:
    """Its links lead to the discussion further down the page, so it needs no access to the chat."""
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
        digest_words=digest,
        survey_words=survey,
        label_names={label: name(language) for label, name in LABEL_NAMES.items()},
        label_meanings=LABEL_MEANINGS,
        emojis=LABEL_EMOJIS,
        date=lambda time: short_date(time.astimezone(zone), language, year=True),
        several=len(discussions) > 1,
    )
    if not discussions:
        return survey_report(environment, surveys, language, pseudonyms, title)
    anchors = anchors_of(discussions)
    summary = build_digest([_linked_within(each, anchors) for each in discussions], since, until, zone)
    period = Period(since, until)
    drawn_on = _drawn_on(summary)
    listed = [
        (each.name, [m for m in each.messages if period.covers(m.message.time) or m.message.ref in drawn_on])
        for each in discussions
    ]
    current = [tagged for _, messages in listed for tagged in messages if period.covers(tagged.message.time)]
    script = (_TEMPLATES / "report.js").read_text(encoding="utf-8")
    writer = EntryWriter(summary, language, dates=True)
    proposals = [each for each in summary.likely(ItemKind.PROPOSAL) if each.worth_a_line]
    questions = [each for each in summary.likely(ItemKind.QUESTION) if each.waiting]
    groups = digest.POLL_STANDINGS if Caveat.VOTES in summary.caveats else report.STANDINGS
    return environment.get_template("report.html").render(
        digest=summary,
        title=title or channel_names(summary, language),
        dates=summary.since and summary.until and date_range(summary.since, summary.until, language, year=True),
        view=digest_page(summary, language, dates=True).view,
        chart=activity_chart(current, zone, language),
        figures=_figures(summary, len(proposals), len(questions)),
        proposals_name=report.STATEMENTS if Caveat.VOTES in summary.caveats else report.PROPOSALS,
        groups=[(name, [each for each in proposals if each.standing == key]) for key, name in groups.items()],
        proposals=proposals,
        questions=writer.items(questions),
        news=writer.items([each for each in summary.likely(ItemKind.NEWS, ItemKind.DECISION) if each.worth_a_line]),
        channels=[(name, list(rows(messages, anchors, zone))) for name, messages in listed],
        in_period=period.covers,
        themes=surveys and themes_section(environment, surveys, language),
        pseudonyms=pseudonyms,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _figures(summary: Digest, proposals: int, questions: int) -> list[tuple[Phrase, int]]:
    """A poll's file names those who wrote, and not the many more who voted."""
    messages, people = summary.turnout
    if Caveat.VOTES in summary.caveats:
        return [(report.STATEMENTS, messages), (report.WRITERS, people)]
    return [
        (report.MESSAGES, messages),
        (report.PEOPLE, people),
        (report.PROPOSALS, proposals),
        (report.OPEN_QUESTIONS, questions),
    ]


def _linked_within(discussion: Discussion, anchors: dict[MessageRef, str]) -> Discussion:
    def linked(tagged: TaggedMessage) -> TaggedMessage:
        return replace(tagged, message=replace(tagged.message, url=f"#{anchors[tagged.message.ref]}"))

    return replace(discussion, messages=[linked(tagged) for tagged in discussion.messages])


def _drawn_on(summary: Digest) -> set[MessageRef]:
    """The messages that the report quotes. Some are older than its period."""
    quotes = []
    for each in summary.entries:
        quotes += [each.quote, each.subject, each.answer, each.likely_answer, each.report, *each.evidence, *each.others]
        quotes += [quote for side in (each.support, each.opposition) for quote in side.counted + side.likely]
    return {quote.ref for quote in quotes if quote}
