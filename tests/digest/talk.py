"""Builds tagged discussions by hand, so that the digest's rules are tested apart from any model."""

from datetime import UTC, datetime, timedelta
from typing import ClassVar

import numpy as np

from yoriai.adapters.report.text import as_text
from yoriai.bot.digest import build_digest, digest_page
from yoriai.bot.digest.entries import QUIET
from yoriai.bot.domain.discussion import Discussion, Marking
from yoriai.bot.domain.messages import Message, Origin, Place, Reaction, Workspace
from yoriai.bot.domain.tagged import TaggedMessage, TaggedSentence
from yoriai.bot.wording import Language
from yoriai.classifier.items.appraisal import Appraisal, Chances
from yoriai.classifier.items.remarks import Lead
from yoriai.classifier.labels import LABELS, LinkKind
from yoriai.classifier.text.sentences import split

NOW = datetime(2026, 1, 11, tzinfo=UTC)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
WEEK_AGO = NOW - 7 * DAY
CODES = {label[0].upper(): label for label in LABELS}


def thumbs(*members, emoji="👍", unnamed=0):
    return Reaction(emoji, members, unnamed)


def item(kind, needed=0.5, chance=0.9, waits=0.0):
    return {kind: chance, "worth_a_line": 0.9, "needed": needed, "waits": waits}


class Scripted(Appraisal):
    """Takes each post's chances from what the test said of its text."""

    said: ClassVar = {}

    def __init__(self, remarks, parameters):
        super().__init__(remarks, parameters)
        by_sentences = {
            tuple(text[each.start : each.end] for each in split(text)): its for text, its in self.said.items()
        }
        said = (by_sentences.get(tuple(remark.sentences), {}) for remark in remarks)
        self.table = np.array([[its.get(name, 0.001) for name in Chances._fields] for its in said])


class Talk:
    def __init__(self, name="#town"):
        self.name = name
        self.messages = []
        self.marks = {}
        self.clock = NOW - 3 * DAY

    def say(
        self,
        author,
        text,
        labels="",
        *,
        at=None,
        chance=0.95,
        model=None,
        thread=None,
        reply_to=None,
        reactions=(),
        **links,
    ):
        """`labels` has a word of label codes for each sentence, as in "A - OE".

        A lead is given as `supports=id`, with its `chance`. `model` has the `Chances` that `Scripted` gives the post.
        """
        self.clock = at or (self.clock and self.clock + timedelta(minutes=1))
        id = str(len(self.messages) + 1)
        place = Place(Workspace(Origin.FILE, "w"), self.name, thread)
        url = f"https://chat.example/{id}"
        message = Message(
            place, id, author, author, text, self.clock, reply_to=reply_to or thread, reactions=reactions, url=url
        )
        codes = iter(labels.split())
        sentences = []
        for span in split(text):
            its = tuple(CODES[code] for code in next(codes, "-").strip("-"))
            scores = tuple(0.9 if label in its else 0.01 for label in LABELS)
            sentences.append(TaggedSentence(span, text[span.start : span.end], its, its, scores))
        leads = tuple(Lead(to, *(chance * (kind == each) for each in LinkKind)) for kind, to in links.items())
        self.messages.append(TaggedMessage(message, tuple(sentences), leads=leads))
        Scripted.said[text] = model or {}
        return id

    def chatter(self):
        """Makes it a busy channel, where only the model says what reaches the page."""
        for number in range(QUIET + 1):
            self.say(f"常連{number}", "こんにちは。")

    def mark(self, id, mark, at=NOW - HOUR, **said):
        self.marks.setdefault(id, {})[mark] = Marking(at, **said)

    def discussion(self, **known):
        return Discussion(self.name, self.messages, self.marks, **known)

    def digest(self, since=WEEK_AGO, until=NOW, **known):
        return build_digest([self.discussion(**known)], since, until, UTC)

    def screen(self, language=Language.JA, **options):
        return as_text(digest_page(self.digest(**options), language).view)
