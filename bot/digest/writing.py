"""Writes each entry of a digest as an item of a view."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from yoriai.bot.digest.dates import age, short_date
from yoriai.bot.digest.model import Digest, Entry, Quote, Side
from yoriai.bot.domain.discussion import Mark
from yoriai.bot.domain.emojis import LABEL_EMOJIS, THUMBS_DOWN, THUMBS_UP
from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.quotes import ENTRY_LIMIT, QUOTE_LIMIT, shortened
from yoriai.bot.domain.views import Item, Line, Text
from yoriai.bot.wording import Language, Phrase
from yoriai.bot.wording import digest as words
from yoriai.classifier.corpus.pages import Claims
from yoriai.classifier.labels import ItemKind, Label

MAX_NAME = 32
SUBJECT_LIMIT = 70
_MARKS = {
    ItemKind.QUESTION: LABEL_EMOJIS[Label.QUESTION],
    ItemKind.PROPOSAL: LABEL_EMOJIS[Label.SUGGESTION],
    ItemKind.NEWS: "📌",
}


def claims_of(entry: Entry) -> Claims:
    """What `EntryWriter` says of an entry, for programs and for scoring."""
    backers, objectors = (tuple(quote.ref.id for quote in side.counted) for side in (entry.support, entry.opposition))
    answer = entry.answer.ref.id if entry.answer else None
    return Claims(entry.ref.id, entry.quote.text, entry.kind, entry.waiting, answer, None, backers, objectors)


class EntryWriter:
    """Writes one page, and keeps track of every message that it has drawn on."""

    def __init__(self, digest: Digest, language: Language, dates: bool, entries: Iterable[Entry] = ()) -> None:
        """`entries` are those of the page, which are not quoted again under one another."""
        self._digest, self._language, self._dates = digest, language, dates
        self._standing_alone = {entry.ref for entry in entries}
        self.quoted: set[MessageRef] = set()

    def items(self, entries: Sequence[Entry], by_channel: bool = False) -> tuple[Item, ...]:
        """One section. Without `by_channel`, its heading says what the entries are and not where they are from."""
        items, subject = [], None
        for entry in entries:
            details = [*self._verdicts(entry), *self._tally(entry), *self._voices(entry)]
            if entry.subject and entry.subject.ref != subject:
                self.quoted.add(entry.subject.ref)
                lead_in = words.IN_THREAD if entry.ref.place.thread else words.IN_REPLY
                details.insert(0, (Text(lead_in(self._language) + self._words(entry.subject, SUBJECT_LIMIT)),))
            subject = entry.subject.ref if entry.subject else entry.ref
            items.append(Item(self._headline(entry, by_channel), tuple(details)))
        return tuple(items)

    def _headline(self, entry: Entry, by_channel: bool) -> Line:
        seen = entry.reception
        says_kind = by_channel or not (entry.kind is ItemKind.NEWS or Mark.DECIDED in entry.marks)
        notes = [
            "" if by_channel or len(self._digest.channels) == 1 else entry.quote.channel,
            self._say(words.FIRST_POST, entry.first_post),
            self._age(entry.quote.time) if entry.waiting else "" if entry.voted else self._date(entry.quote.time),
            self._say(words.NO_REPLY_FOUND, entry.waiting and by_channel),
            self._say(words.ONE_REPLY if seen.replies == 1 else words.REPLIES, seen.replies),
            self._say(words.ONE_PERSON if seen.repliers == 1 else words.PEOPLE, seen.repliers * (seen.replies > 1)),
            self._say(words.REACTORS, seen.reactors * (seen.reactors > sum(self._thumbs(entry)))),
            self._say(words.SAME_QUESTION if entry.kind is ItemKind.QUESTION else words.SAME_WORDS, entry.repeats),
        ]
        mark = _MARKS.get(entry.kind, "") * says_kind
        return self._line(mark + words.GAP(self._language) * bool(mark), entry.quote, notes, ENTRY_LIMIT)

    def _verdicts(self, entry: Entry) -> Iterator[Line]:
        for mark, phrase in ((Mark.DECIDED, words.DECIDED), (Mark.RESOLVED, words.RESOLVED)):
            if mark in entry.marks:
                yield (Text(phrase(self._language, date=self._date(entry.marks[mark])), bold=True),)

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
            yield self._line(words.ANSWER(self._language), entry.answer)
        yield from self._side(words.BACKING, entry.support)
        yield from self._side(words.OBJECTING, entry.opposition)
        supported = entry.support.counted or self._thumbs(entry)[0]
        doubts = () if entry.opposition.counted or not supported else entry.opposition.likely
        if reply := self._fresh(doubts) or self._fresh([entry.likely_answer] if entry.likely_answer else ()):
            yield self._line(words.REPLY(self._language), reply)

    def _side(self, lead_in: Phrase, side: Side) -> Iterator[Line]:
        if side.counted:
            # The fullest of those that fit says more than a bare 「賛成です」.
            quote = self._fresh(sorted(side.counted, key=lambda each: -min(len(each.text), 30))) or side.counted[0]
            yield self._line(lead_in(self._language), quote, [self._say(words.AND_OTHERS, len(side.counted) - 1)])

    def _fresh(self, quotes: Iterable[Quote]) -> Quote | None:
        return next(
            (each for each in quotes if each.ref not in self._standing_alone and each.ref not in self.quoted), None
        )

    def _line(self, lead_in: str, quote: Quote, notes: Sequence[str] = (), limit: int = QUOTE_LIMIT) -> Line:
        self.quoted.add(quote.ref)
        name = quote.author_name if len(quote.author_name) <= MAX_NAME else quote.author_name[: MAX_NAME - 1] + "…"
        about = words.DOT(self._language).join(note for note in (name, *notes) if note)
        link = [Text(" "), Text(words.LINK, quote.url)] if quote.url else []
        return (Text(lead_in + self._words(quote, limit)), *([Text(f" {about}")] if about else []), *link)

    def _words(self, quote: Quote, limit: int) -> str:
        return words.QUOTED(self._language, text=shortened(quote.text, limit))

    def _say(self, phrase: Phrase, count: int) -> str:
        return phrase(self._language, count=count) if count else ""

    def _age(self, time: datetime | None) -> str:
        now = self._digest.until
        return age(time, now, self._language) if time and now and not self._dates else self._date(time)

    def _date(self, time: datetime | None) -> str:
        now = self._digest.until
        if time is None or now is None:
            return ""
        local = time.astimezone(now.tzinfo)
        return short_date(local, self._language, year=local.year != now.year)
