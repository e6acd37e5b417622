"""Lays a digest out: one screen first, and the rest on later pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby

from yoriai.bot.digest.choosing import Part
from yoriai.bot.digest.contents import Digest, Entry, Turnout
from yoriai.bot.digest.dates import date_range
from yoriai.bot.digest.polls import STANDINGS
from yoriai.bot.digest.writing import EntryWriter
from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.views import Section, View
from yoriai.bot.wording import Language
from yoriai.bot.wording import digest as words
from yoriai.classifier.labels import ItemKind

LATER_PAGE_ENTRIES = 8
_NAMED_CHANNELS = 2
_HEADINGS = {Part.NEWS: words.NEWS, Part.TALK: words.TALK, Part.WAITING: words.WAITING}


@dataclass(frozen=True, slots=True)
class Page:
    view: View
    entries: tuple[Entry, ...]
    has_more: bool
    quoted: frozenset[MessageRef]
    """Every message whose words or author's name appear."""

    def markable(self, kind: ItemKind) -> list[Entry]:
        """Its likely questions or proposals that nobody has marked resolved or decided."""
        return [entry for entry in self.entries if entry.likely_kind is kind and not entry.is_settled]


def digest_page(digest: Digest, language: Language, page: int = 0, dates: bool = False) -> Page:
    """Page 0 is the digest itself, and a page past the end is the last. `dates` replaces "5 days ago", for a file."""
    later = later_entries(digest)
    last_page = -(-len(later) // LATER_PAGE_ENTRIES)
    page = min(page, last_page)
    title, lead = _title(digest, language, dates), "" if page else _lead(digest, language)
    entries = later[(page - 1) * LATER_PAGE_ENTRIES : page * LATER_PAGE_ENTRIES] if page else digest.first_page
    title += words.CONTINUED(language, page=page, pages=last_page) if page else ""
    writer = EntryWriter(digest, language, dates, entries)
    view = View(
        title, lead, _sections(entries, writer, language, by_channel=page > 0), _footer(digest, entries, language)
    )
    return Page(view, tuple(entries), page < last_page, frozenset(writer.quoted))


def whole_digest(digest: Digest, language: Language) -> View:
    """Every page at once, with dates, for a file."""
    first, later = digest_page(digest, language, dates=True).view, later_entries(digest)
    sections = _sections(later, EntryWriter(digest, language, True, later), language, by_channel=True)
    return View(
        first.title, first.lead, first.sections + sections, _footer(digest, [*digest.first_page, *later], language)
    )


def later_entries(digest: Digest) -> list[Entry]:
    """What else is worth a line, channel by channel."""
    shown = {quote.ref for entry in digest.first_page for quote in (entry.quote, entry.answer) if quote}
    later = [entry for entry in digest.entries if entry.worth_a_line and entry.ref not in shown]
    order = {channel: place for place, channel in enumerate(digest.channels)}
    return sorted(later, key=lambda it: (order[it.quote.channel], STANDINGS.index(it.standing) if it.voted else 0))


def _sections(
    entries: Sequence[Entry], writer: EntryWriter, language: Language, by_channel: bool
) -> tuple[Section, ...]:
    def heading(entry: Entry) -> str:
        if entry.voted:
            return words.POLL_STANDINGS[entry.standing](language)
        return entry.quote.channel if by_channel else _HEADINGS[Part.of(entry)](language)

    return tuple(Section(name, writer.items(list(group), by_channel)) for name, group in groupby(entries, heading))


def channel_names(digest: Digest, language: Language) -> str:
    named = words.DOT(language).join(digest.channels[:_NAMED_CHANNELS])
    others = len(digest.channels) - _NAMED_CHANNELS
    return words.MORE_CHANNELS(language, channels=named, count=others) if others > 0 else named


def _title(digest: Digest, language: Language, dates: bool) -> str:
    title = words.TITLE(language, channels=channel_names(digest, language))
    if digest.since is None or digest.until is None:
        return title
    return f"{title}  {date_range(digest.since, digest.until, language, year=dates)}"


def _lead(digest: Digest, language: Language) -> str:
    if not digest.turnout.messages:
        return words.NO_MESSAGES(language)
    if digest.entries and all(entry.voted for entry in digest.entries) and digest.turnout.people > 1:
        return words.POLL_ACTIVITY(language, statements=digest.turnout.messages, writers=digest.turnout.people)
    lead = _turnout(digest.turnout, language)
    if digest.previous and digest.since and digest.until:
        weekly = abs(digest.until - digest.since - timedelta(days=7)) <= timedelta(hours=1)
        lead += (words.WEEK_BEFORE if weekly else words.PERIOD_BEFORE)(
            language, activity=_turnout(digest.previous, language)
        )
    return lead if digest.first_page else f"{lead}\n{words.NO_ITEMS(language)}"


def _turnout(turnout: Turnout, language: Language) -> str:
    messages = (words.ONE_MESSAGE if turnout.messages == 1 else words.MESSAGES)(language, count=turnout.messages)
    people = (words.ONE_PERSON if turnout.people == 1 else words.PEOPLE)(language, count=turnout.people)
    return messages + words.DOT(language) + people if turnout.people else messages


def _footer(digest: Digest, entries: Sequence[Entry], language: Language) -> str:
    counts = any(not it.voted and (it.support.people or it.opposition.people or any(it.reception)) for it in entries)
    notes = [words.NOT_A_VOTE] * counts + [words.CAVEATS[caveat] for caveat in digest.caveats]
    return "\n".join(note(language) for note in notes)
