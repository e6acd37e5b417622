"""Writes each entry of a digest as an item of a view."""

from collections.abc import Sequence

from yoriai.bot.digest.dates import age, short_date
from yoriai.bot.digest.model import Digest, Entry, News, Proposal, Question, Quote, Side, Standing, Topic
from yoriai.bot.domain.emojis import THUMBS_DOWN, THUMBS_UP
from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.views import Item, Line, Text
from yoriai.bot.wording import Language, Phrase
from yoriai.bot.wording import digest as words

MAX_NAME = 32


class ItemWriter:
    """Keeps track of every message that it has drawn on."""

    def __init__(self, digest: Digest, language: Language, dates: bool) -> None:
        self._digest = digest
        self._language = language
        self._dates = dates
        self.quoted: set[MessageRef] = set()

    def item(self, entry: Entry) -> Item:
        if isinstance(entry, Question):
            return self._question(entry)
        if isinstance(entry, Proposal):
            return self._proposal(entry)
        assert isinstance(entry, News)
        return self._news(entry)

    def topics(self, topics: Sequence[Topic]) -> Item:
        line: list[Text] = []
        for topic in topics:
            self.quoted.update(topic.messages)
            before = (words.DOT if line else words.TOPICS)(self._language)
            line += [Text(before + words.TOPIC(self._language, phrase=topic.phrase, count=len(topic.messages)))]
            line += _link(topic.url)
        return Item(tuple(line))

    def _question(self, question: Question) -> Item:
        notes = [
            self._say(words.FIRST_POST, question.first_post),
            self._when(question.quote),
            self._say(words.SAME_QUESTION, question.also_asking),
            self._say(words.MAYBE_UNREAD, question.unread_since),
        ]
        return Item(self._headline(question.quote, notes), self._detail(words.SEQUEL, question.sequel))

    def _news(self, news: News) -> Item:
        notes = [words.DECIDED(self._language) if news.decided else self._when(news.quote)]
        return Item(self._headline(news.quote, notes), self._detail(words.ITS_PROPOSAL, news.proposal))

    def _proposal(self, proposal: Proposal) -> Item:
        waits = proposal.standing in (Standing.OPEN, Standing.SILENT)
        notes = [
            self._say(words.FIRST_POST, proposal.first_post),
            self._when(proposal.quote) if waits else "",
            self._say(words.SAME_PROPOSAL, proposal.also_proposing),
        ]
        details = self._tally(proposal) + self._voices(proposal) + self._detail(words.REPORT, proposal.report)
        return Item(self._headline(proposal.quote, notes), details)

    def _voices(self, proposal: Proposal) -> tuple[Line, ...]:
        """An objection is always shown where one was found. At most one more voice follows."""
        opposition = proposal.opposition
        if opposition.counted:
            unanswered = self._say(words.NO_REPLY, proposal.objection_unanswered)
            objection = self._detail(words.OBJECTION, opposition.counted[0], unanswered)
        else:
            objection = self._detail(words.LIKELY_OBJECTION, next(iter(opposition.likely), None))
        if proposal.standing is Standing.DIVIDED:
            shown = (opposition.counted or opposition.likely)[:1]
            return objection + self._detail(
                words.EXPERIENCE, next((q for q in proposal.evidence if q not in shown), None)
            )
        following = proposal.support.likely or (
            proposal.replies if proposal.standing is Standing.OPEN and not objection else ()
        )
        return objection + self._detail(words.FOLLOWED_BY, next(iter(following), None))

    def _tally(self, proposal: Proposal) -> tuple[Line, ...]:
        """A side with nobody counted is left out: a zero would claim that nobody holds it."""
        if proposal.miscounted:
            return ((Text(words.MISCOUNTED(self._language)),),)
        line: list[Text] = []
        for side, phrase, emoji in (
            (proposal.support, words.FOR, THUMBS_UP),
            (proposal.opposition, words.AGAINST, THUMBS_DOWN),
        ):
            if side.people:
                line += [Text(words.DOT(self._language))] if line else []
                line += [Text(phrase(self._language, count=side.people), bold=True)]
                line += [] if proposal.voted else self._sources(side, emoji)
        return (tuple(line),) if line else ()

    def _sources(self, side: Side, emoji: str) -> list[Text]:
        language = self._language
        parts = []
        if side.counted:
            self.quoted.add(side.counted[0].ref)
            parts += [Text(words.BY_REPLY(language, count=side.by_reply)), *_link(side.counted[0].url)]
        if side.by_reaction:
            dot = words.DOT(language) if parts else ""
            parts.append(Text(dot + words.BY_REACTION(language, emoji=emoji, count=side.by_reaction)))
        return [Text(words.OPENING(language)), *parts, Text(words.CLOSING(language))]

    def _headline(self, quote: Quote, notes: Sequence[str]) -> Line:
        return self._line("", quote, [*notes, quote.channel if len(self._digest.channels) > 1 else ""])

    def _detail(self, lead_in: Phrase, quote: Quote | None, after: str = "") -> tuple[Line, ...]:
        if quote is None:
            return ()
        return (self._line(lead_in(self._language), quote, []) + ((Text(after),) if after else ()),)

    def _line(self, lead_in: str, quote: Quote, notes: Sequence[str]) -> Line:
        self.quoted.add(quote.ref)
        name = quote.author_name if len(quote.author_name) <= MAX_NAME else quote.author_name[: MAX_NAME - 1] + "…"
        about = words.DOT(self._language).join(note for note in (name, *notes) if note)
        quoted = Text(lead_in + words.QUOTED(self._language, text=quote.text))
        return (quoted, *([Text(f" {about}")] if about else []), *_link(quote.url))

    def _say(self, phrase: Phrase, count: int) -> str:
        return phrase(self._language, count=count) if count else ""

    def _when(self, quote: Quote) -> str:
        now = self._digest.until
        if quote.time is None or now is None:
            return ""
        if not self._dates:
            return age(quote.time, now, self._language)
        time = quote.time.astimezone(now.tzinfo)
        return short_date(time, self._language, year=time.year != now.year)


def _link(url: str | None) -> list[Text]:
    return [Text(" "), Text(words.LINK, url)] if url else []
