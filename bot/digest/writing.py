"""Writes each entry of a digest as an item of a view."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Protocol

from yoriai.bot.digest.contents import Entry, Quote, Side
from yoriai.bot.digest.dates import age, short_date
from yoriai.bot.domain.discussion import OUTCOMES, SETTLING, Mark, Marking
from yoriai.bot.domain.emojis import LABEL_EMOJIS, THUMBS_DOWN, THUMBS_UP
from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.quotes import ENTRY_LIMIT, shortened
from yoriai.bot.domain.views import Item, Line, Text
from yoriai.bot.wording import Language, Phrase
from yoriai.bot.wording import digest as words
from yoriai.classifier.corpus.pages import Claims
from yoriai.classifier.labels import ItemKind, Label

MAX_NAME = 32
SUBJECT_LIMIT, REPLY_LIMIT = 70, 140
_MARKS = {
    ItemKind.QUESTION: LABEL_EMOJIS[Label.QUESTION],
    ItemKind.PROPOSAL: LABEL_EMOJIS[Label.SUGGESTION],
    ItemKind.NEWS: "📌",
}


def claims_of(entry: Entry) -> Claims:
    """What `EntryWriter` says of an entry, for programs and for scoring."""
    said = (entry.ref.id, entry.quote.text, entry.kind, entry.waiting)
    if entry.decision:
        return Claims(*said, outcome=entry.outcome.ref.id if entry.outcome else None)
    backers, objectors = (tuple(quote.ref.id for quote in side.counted) for side in (entry.support, entry.opposition))
    return Claims(*said, entry.answer.ref.id if entry.answer else None, None, backers, objectors)


class Frame(Protocol):
    """What a page is of. A `Digest` is one."""

    @property
    def channels(self) -> tuple[str, ...]: ...

    @property
    def since(self) -> datetime | None: ...

    @property
    def until(self) -> datetime | None: ...


class EntryWriter:
    """Writes one page, and keeps track of every message that it has drawn on."""

    def __init__(self, frame: Frame, language: Language, dates: bool, entries: Iterable[Entry] = ()) -> None:
        """`entries` are those of the page, which are not quoted again under one another."""
        self._frame, self._language, self._dates = frame, language, dates
        self._standing_alone = {entry.ref for entry in entries}
        self.quoted: set[MessageRef] = set()

    def items(self, entries: Sequence[Entry], by_channel: bool = False) -> tuple[Item, ...]:
        """One section. Without `by_channel`, its heading says what the entries are and not where they are from."""
        items, subject = [], None
        for entry in entries:
            details = [*self._verdicts(entry)]
            if not entry.decision:  # It outranks whatever was said before.
                details += [*self._tally(entry), *self._voices(entry)]
            if entry.subject and entry.subject.ref != subject:
                self.quoted.add(entry.subject.ref)
                lead_in = words.IN_THREAD if entry.ref.place.thread else words.IN_REPLY
                details.insert(0, (Text(lead_in(self._language) + self._words(entry.subject, SUBJECT_LIMIT)),))
            subject = entry.subject.ref if entry.subject else entry.ref
            items.append(Item(self._headline(entry, by_channel), tuple(details)))
        return tuple(items)

    def _headline(self, entry: Entry, by_channel: bool) -> Line:
        seen = entry.reception
        says_kind = by_channel or not (entry.kind is ItemKind.NEWS or entry.decision)
        replies = self._say(words.ONE_REPLY if seen.replies == 1 else words.REPLIES, seen.replies)
        notes = [
            "" if by_channel or self._frame.channels == (entry.quote.channel,) else entry.quote.channel,
            self._say(words.FIRST_POST, entry.first_post),
            self.age(entry.quote.time) if entry.waiting else "" if entry.voted else self.date(entry.quote.time),
            self._say(words.NO_REPLY_FOUND, entry.waiting and by_channel),
            words.BUT_NO_ANSWER(self._language, replies=replies) if replies and entry.waiting else replies,
            self._say(words.ONE_PERSON if seen.repliers == 1 else words.PEOPLE, seen.repliers * (seen.replies > 1)),
            self._say(words.REACTORS, seen.reactors * (seen.reactors > sum(self._thumbs(entry)))),
            self._say(words.SAME_QUESTION if entry.kind is ItemKind.QUESTION else words.SAME_WORDS, entry.repeats),
        ]
        mark = _MARKS.get(entry.kind, "") * says_kind
        return self.line(mark + words.GAP(self._language) * bool(mark), entry.quote, notes, ENTRY_LIMIT)

    def verdict(self, mark: Mark, marking: Marking, who: str, outcome: Quote | None = None) -> Line:
        """What a person has said of a message, with the result where they gave one."""
        language, gap = self._language, words.GAP(self._language)
        about = words.DOT(language).join(filter(None, (who, self.date(marking.at))))
        line: Line = (Text(words.VERDICT(language, verdict=words.VERDICTS[mark](language), about=about), bold=True),)
        if marking.words:
            line += (Text(gap + words.QUOTED(language, text=marking.words)),)
        return line + self.line(gap, outcome._replace(author_name=""), limit=ENTRY_LIMIT) if outcome else line

    def _verdicts(self, entry: Entry) -> Iterator[Line]:
        for mark in (mark for mark in SETTLING if mark in entry.marks):
            marking, who = entry.marks[mark], words.BY_A_MODERATOR
            if mark not in OUTCOMES and marking.member in {entry.author, marking.owner} - {""}:
                who = words.BY_ITS_WRITER if marking.member == entry.author else words.BY_ITS_OWNER
            yield self.verdict(mark, marking, who(self._language), entry.outcome if mark in OUTCOMES else None)

    def _tally(self, entry: Entry) -> Iterator[Line]:
        """A side with nobody is left out: a zero would claim that nobody holds it."""
        if entry.voted:
            counts = [self._say(words.FOR, entry.support.people), self._say(words.AGAINST, entry.opposition.people)]
        elif Mark.MISCOUNTED in entry.marks:
            counts = [words.MISCOUNTED(self._language)]
        else:
            thumbs = zip((THUMBS_UP, THUMBS_DOWN), self._thumbs(entry), strict=True)
            counts = [f"{emoji} {count:,}" for emoji, count in thumbs if count]
        if any(counts):
            yield (Text(words.DOT(self._language).join(filter(None, counts)), bold=entry.voted),)

    def _thumbs(self, entry: Entry) -> tuple[int, int]:
        """Elsewhere than on a proposal they are reactions like any other."""
        seen = entry.reception
        return (seen.thumbs_up, seen.thumbs_down) if entry.likely_kind is ItemKind.PROPOSAL else (0, 0)

    def _voices(self, entry: Entry) -> Iterator[Line]:
        """Support and objection are shown alike. Beside any support goes a reply that may object."""
        if entry.answer:
            yield self.line(words.ANSWER(self._language), entry.answer)
        yield from self._side(words.BACKING, entry.support)
        yield from self._side(words.OBJECTING, entry.opposition)
        supported = entry.support.counted or self._thumbs(entry)[0]
        doubts = () if entry.opposition.counted or not supported else entry.opposition.likely
        if reply := self._fresh(doubts) or self._fresh([entry.likely_answer] if entry.likely_answer else ()):
            yield self.line(words.REPLY(self._language), reply)

    def _side(self, lead_in: Phrase, side: Side) -> Iterator[Line]:
        if side.counted:
            # The fullest of those that fit says more than a bare 「賛成です」.
            quote = self._fresh(sorted(side.counted, key=lambda each: -min(len(each.text), 30))) or side.counted[0]
            yield self.line(lead_in(self._language), quote, [self._say(words.AND_OTHERS, len(side.counted) - 1)])

    def _fresh(self, quotes: Iterable[Quote]) -> Quote | None:
        return next(
            (each for each in quotes if each.ref not in self._standing_alone and each.ref not in self.quoted), None
        )

    def line(self, lead_in: str, quote: Quote, notes: Sequence[str] = (), limit: int = REPLY_LIMIT) -> Line:
        self.quoted.add(quote.ref)
        name = quote.author_name if len(quote.author_name) <= MAX_NAME else quote.author_name[: MAX_NAME - 1] + "…"
        about = words.DOT(self._language).join(note for note in (name, *notes) if note)
        link = [Text(" "), Text(words.LINK, quote.url)] if quote.url else []
        return (Text(lead_in + self._words(quote, limit)), *([Text(f" {about}")] if about else []), *link)

    def _words(self, quote: Quote, limit: int) -> str:
        return words.QUOTED(self._language, text=shortened(quote.text, limit, from_start=limit == REPLY_LIMIT))

    def _say(self, phrase: Phrase, count: int) -> str:
        return phrase(self._language, count=count) if count else ""

    def age(self, time: datetime | None) -> str:
        now = self._frame.until
        return age(time, now, self._language) if time and now and not self._dates else self.date(time)

    def date(self, time: datetime | None) -> str:
        now = self._frame.until
        if time is None or now is None:
            return ""
        local = time.astimezone(now.tzinfo)
        # A file is read long after, so where it spans two years no date goes without its own.
        since = self._frame.since if self._dates else None
        return short_date(local, self._language, year={local.year, (since or now).year} != {now.year})
