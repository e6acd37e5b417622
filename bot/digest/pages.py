"""Lays a digest out: one screen first, and the rest on later pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby

from yoriai.bot.digest.dates import date_range
from yoriai.bot.digest.items import ItemWriter
from yoriai.bot.digest.model import Activity, Caveat, Digest, Entry, Standing
from yoriai.bot.digest.questions import SHOWN
from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.views import Section, View
from yoriai.bot.wording import Language, Phrase
from yoriai.bot.wording import digest as words

LATER_PAGE_ITEMS = 8
_NAMED_CHANNELS = 3


@dataclass(frozen=True, slots=True)
class Page:
    view: View
    has_more: bool
    quoted: frozenset[MessageRef]
    """Every message whose words, topic or author's name appear."""


@dataclass(frozen=True, slots=True)
class _Part:
    heading: Phrase
    first: list[Entry]
    rest: list[Entry]


def digest_page(digest: Digest, language: Language, page: int = 0, dates: bool = False) -> Page:
    """Page 0 is the digest itself, and a page past the end is the last. `dates` replaces "5 days ago", for a file."""
    parts = _parts(digest)
    later = [(part.heading, entry) for part in parts for entry in part.rest]
    last_page = -(-len(later) // LATER_PAGE_ITEMS)
    page = min(page, last_page)
    writer = ItemWriter(digest, language, dates)
    title = _title(digest, language, dates)
    footer = _footer(digest, language)
    if page == 0:
        sections = [_first_section(part, writer, language) for part in parts if part.first]
        lead = _lead(digest, language, empty=not sections)
        if sections and parts[0].rest and not parts[0].first:
            # A missing section would suggest that nobody is waiting.
            footer = f"{words.MINOR_QUESTIONS(language, count=len(parts[0].rest))}\n{footer}".strip()
        sections += [Section("", (writer.topics(digest.topics[:SHOWN]),))] if digest.topics else []
    else:
        on_page = later[(page - 1) * LATER_PAGE_ITEMS : page * LATER_PAGE_ITEMS]
        sections = [
            Section(heading(language), tuple(writer.item(entry) for _, entry in pairs))
            for heading, pairs in groupby(on_page, key=lambda pair: pair[0])
        ]
        title, lead = title + words.CONTINUED(language, page=page, pages=last_page), ""
    view = View(title, lead, tuple(sections), footer)
    return Page(view, page < last_page, frozenset(writer.quoted))


def whole_digest(digest: Digest, language: Language) -> View:
    """Every item at once, with dates, for a file."""
    writer = ItemWriter(digest, language, dates=True)
    sections = [
        Section(part.heading(language), tuple(map(writer.item, entries)))
        for part in _parts(digest)
        if (entries := part.first + part.rest)
    ]
    lead = _lead(digest, language, empty=not sections)
    sections += [Section("", (writer.topics(digest.topics),))] if digest.topics else []
    return View(_title(digest, language, dates=True), lead, tuple(sections), _footer(digest, language))


def headings(digest: Digest) -> dict[Standing, Phrase]:
    """The sections that list proposals, in order."""
    if all(proposal.voted for proposal in digest.proposals):
        return {
            Standing.SUPPORTED: words.POLL_SUPPORTED,
            Standing.DIVIDED: words.POLL_DIVIDED,
            Standing.OPPOSED: words.POLL_OPPOSED,
            Standing.OPEN: words.POLL_OPEN,
        }
    unclear = words.UNDATED if {Caveat.NO_TIMES, Caveat.NO_AUTHORS} & set(digest.caveats) else words.OPEN
    return {
        Standing.SUPPORTED: words.SUPPORTED,
        Standing.DIVIDED: words.DIVIDED,
        Standing.OPPOSED: words.POLL_OPPOSED,
        Standing.OPEN: unclear,
        Standing.SILENT: words.SILENT,
    }


def question_heading(digest: Digest) -> Phrase:
    """Nobody can answer in a poll, so its questions are not said to lack an answer."""
    return words.POLL_QUESTIONS if Caveat.VOTES in digest.caveats else words.QUESTIONS


def _parts(digest: Digest) -> list[_Part]:
    proposals = [
        _part(heading, [proposal for proposal in digest.proposals if proposal.standing is standing])
        for standing, heading in headings(digest).items()
    ]
    return [_part(question_heading(digest), digest.open_questions), *proposals, _part(words.NEWS, digest.news)]


def _part(heading: Phrase, entries: Sequence[Entry]) -> _Part:
    first = [entry for entry in entries[:SHOWN] if entry.front]
    return _Part(heading, first, list(entries[len(first) :]))


def _first_section(part: _Part, writer: ItemWriter, language: Language) -> Section:
    shown = len(part.first)
    some_of = words.SOME_OF(language, shown=shown, total=shown + len(part.rest)) if part.rest else ""
    return Section(part.heading(language) + some_of, tuple(writer.item(entry) for entry in part.first))


def channel_names(digest: Digest, language: Language) -> str:
    named = words.DOT(language).join(digest.channels[:_NAMED_CHANNELS])
    others = len(digest.channels) - _NAMED_CHANNELS
    return words.MORE_CHANNELS(language, channels=named, count=others) if others > 0 else named


def _title(digest: Digest, language: Language, dates: bool) -> str:
    title = words.TITLE(language, channels=channel_names(digest, language))
    if digest.since is None or digest.until is None:
        return title
    return f"{title}  {date_range(digest.since, digest.until, language, year=dates)}"


def _lead(digest: Digest, language: Language, empty: bool) -> str:
    if not digest.activity.messages:
        return words.NO_MESSAGES(language)
    if Caveat.VOTES in digest.caveats and digest.activity.people > 1:
        return words.POLL_ACTIVITY(language, statements=digest.activity.messages, writers=digest.activity.people)
    lead = _activity(digest.activity, language)
    if digest.previous and digest.since and digest.until:
        weekly = abs(digest.until - digest.since - timedelta(days=7)) <= timedelta(hours=1)
        lead += (words.WEEK_BEFORE if weekly else words.PERIOD_BEFORE)(
            language, activity=_activity(digest.previous, language)
        )
    if not empty:
        return lead
    minor = len(digest.open_questions) + len(digest.proposals)
    return f"{lead}\n{(words.ONLY_MINOR_ITEMS if minor else words.NO_ITEMS)(language, count=minor)}"


def _activity(activity: Activity, language: Language) -> str:
    messages = (words.ONE_MESSAGE if activity.messages == 1 else words.MESSAGES)(language, count=activity.messages)
    people = (words.ONE_PERSON if activity.people == 1 else words.PEOPLE)(language, count=activity.people)
    return messages + words.DOT(language) + people if activity.people else messages


def _footer(digest: Digest, language: Language) -> str:
    first = ""
    if digest.threads:
        first += (words.ONE_THREAD if digest.threads == 1 else words.THREADS)(language, count=digest.threads)
    if any(not each.voted and (each.support.people or each.opposition.people) for each in digest.proposals):
        first += words.NOT_A_VOTE(language)
    lines = [first.strip(), *(words.CAVEATS[caveat](language) for caveat in digest.caveats)]
    return "\n".join(line for line in lines if line)
