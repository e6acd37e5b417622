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
from yoriai.adapters.report.transcript import anchors_of, rows
from yoriai.bot.digest import build_digest, digest_page
from yoriai.bot.digest.dates import date_range, short_date
from yoriai.bot.digest.items import ItemWriter
from yoriai.bot.digest.model import Caveat, Digest, Standing
from yoriai.bot.digest.pages import channel_names, headings, question_heading
from yoriai.bot.digest.period import Period
from yoriai.bot.domain.discussion import Discussion
from yoriai.bot.domain.emojis import LABEL_EMOJIS
from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.bot.wording import Language, Phrase, digest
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
) -> str:
    """Its links lead to the discussion further down the page, so it needs no access to the chat."""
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
        label_names={label: name(language) for label, name in LABEL_NAMES.items()},
        label_meanings=LABEL_MEANINGS,
        emojis=LABEL_EMOJIS,
        date=lambda time: short_date(time.astimezone(zone), language, year=True),
        several=len(discussions) > 1,
    )
    writer = ItemWriter(summary, language, dates=True)
    proposals = [each for each in summary.proposals if not each.in_passing]
    groups = headings(summary) | {Standing.REPORTED: report.REPORTED_ON, Standing.DECIDED: report.DECIDED}
    return environment.get_template("report.html").render(
        digest=summary,
        title=title or channel_names(summary, language),
        dates=summary.since and summary.until and date_range(summary.since, summary.until, language, year=True),
        view=digest_page(summary, language, dates=True).view,
        chart=activity_chart(current, zone, language),
        figures=_figures(summary, len(proposals)),
        proposals_name=report.STATEMENTS if Caveat.VOTES in summary.caveats else report.PROPOSALS,
        groups=[(name, [each for each in proposals if each.standing is key]) for key, name in groups.items()],
        passing_proposals=[each for each in summary.proposals if each.in_passing],
        question_heading=question_heading(summary),
        questions=[writer.item(each) for each in summary.open_questions if each.front],
        passing_questions=[writer.item(each) for each in summary.open_questions if not each.front],
        news=[writer.item(each) for each in summary.news],
        channels=[(name, list(rows(messages, anchors, zone))) for name, messages in listed],
        in_period=period.covers,
        pseudonyms=pseudonyms,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _figures(summary: Digest, proposals: int) -> list[tuple[Phrase, int]]:
    """A poll's file names those who wrote, and not the many more who voted."""
    messages, people = summary.activity.messages, summary.activity.people
    if Caveat.VOTES in summary.caveats:
        return [(report.STATEMENTS, messages), (report.WRITERS, people)]
    questions = sum(question.front for question in summary.open_questions)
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
    quotes = [quote for each in summary.open_questions for quote in (each.quote, each.sequel)]
    for each in summary.proposals:
        quotes += [each.quote, each.report, *each.evidence, *each.replies]
        quotes += [quote for side in (each.support, each.opposition) for quote in side.counted + side.likely]
    return {quote.ref for quote in quotes if quote}
