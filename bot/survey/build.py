"""Sorts answers into themes, and chooses their quotes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yoriai.bot.digest.contents import Quote
from yoriai.bot.domain.discussion import is_poll
from yoriai.bot.domain.emojis import THUMBS_DOWN, THUMBS_UP
from yoriai.bot.domain.messages import Message
from yoriai.bot.domain.quotes import one_line, without_spoilers
from yoriai.bot.survey.contents import Answer, Survey, Theme, people_of, person_of
from yoriai.classifier.labels import Label
from yoriai.classifier.reading import Model, Passage
from yoriai.classifier.text.sentences import Span, prose, split
from yoriai.classifier.themes import Embed, find_groups, says_nothing

_QUOTES = 3
_CANDIDATES = 12  # Of a theme's most typical sentences. Only these are labelled, which halves the time.
_QUOTABLE = range(8, 161)


class _Sentence(NamedTuple):
    answer: Message
    span: Span
    text: str


def build_survey(question: str, messages: Sequence[Message], model: Model, embed: Embed | None) -> Survey:
    answers = _with_words(messages)
    grouped = _grouped(answers, embed)
    themed = {sentence.answer.id for sentences in grouped.values() for sentence in sentences}
    rest = [sentence for its in answers if its[0].answer.id not in themed for sentence in its]
    voted = is_poll(messages)

    def theme(name: str, sentences: Sequence[_Sentence]) -> Theme:
        by_answer: defaultdict[str, list[_Sentence]] = defaultdict(list)
        for sentence in sentences:
            by_answer[sentence.answer.id].append(sentence)
        return Theme(
            name,
            people_of(sentence.answer for sentence in sentences),
            tuple(_answer(question, its, voted) for its in by_answer.values()),
            tuple(_answer(question, [sentence], voted) for sentence in _typical(sentences, model)),
        )

    themes = (theme(name, sentences) for name, sentences in grouped.items())
    return Survey(
        question,
        people_of(its[0].answer for its in answers),
        len(answers),
        len(messages) - len(answers),
        tuple(sorted(themes, key=lambda each: (-len(each.people), -len(each.answers)))),
        theme("", rest),
        voted,
    )


def themes_of_sentences(messages: Sequence[Message], embed: Embed | None) -> dict[tuple[str, Span], str]:
    """The name of each sentence's theme, where it has one, by its message's id and its span."""
    grouped = _grouped(_with_words(messages), embed)
    return {(each.answer.id, each.span): name for name, sentences in grouped.items() for each in sentences}


def _with_words(messages: Sequence[Message]) -> list[list[_Sentence]]:
    """The sentences of each answer that is not blank."""
    return [
        [
            _Sentence(message, span, one_line(without_spoilers(message.text, span)))
            for span in message.spans or split(message.text) or [Span(0, len(message.text))]
        ]
        for message in messages
        if not says_nothing(message.text)
    ]


def _grouped(answers: Sequence[Sequence[_Sentence]], embed: Embed | None) -> dict[str, list[_Sentence]]:
    groups = find_groups([[prose(sentence.text) for sentence in its] for its in answers], embed)
    return {group.name: [answers[number][index] for number, index in group.sentences] for group in groups}


def _typical(sentences: Sequence[_Sentence], model: Model) -> list[_Sentence]:
    fitting = sorted(sentences, key=lambda each: len(each.text) not in _QUOTABLE)
    candidates = _varied(fitting)[:_CANDIDATES]
    readings = model.read([Passage((prose(each.text),)) for each in candidates])
    requests = [
        each for each, (reading,) in zip(candidates, readings, strict=True) if Label.SUGGESTION in reading.labels
    ]
    return list(dict.fromkeys([*requests, *candidates]))[:_QUOTES]


def _varied(sentences: Iterable[_Sentence]) -> list[_Sentence]:
    """One for each person, and no words twice."""
    kept, people, texts = [], set(), set()
    for sentence in sentences:
        person, text = person_of(sentence.answer), "".join(filter(str.isalnum, sentence.text.casefold()))
        if person not in people and text not in texts:
            kept.append(sentence)
            people.add(person)
            texts.add(text)
    return kept


def _answer(question: str, sentences: Sequence[_Sentence], voted: bool) -> Answer:
    message = sentences[0].answer
    text, end = "", None
    for sentence in sorted(sentences, key=lambda each: each.span.start):
        gap = "" if end is None else message.text[end : sentence.span.start]
        text += (" … " if any(map(str.isalnum, gap)) else " " * bool(gap)) + sentence.text
        end = sentence.span.end
    up, down = (
        sum(each.unnamed + len(each.members) for each in message.reactions if each.emoji == emoji)
        for emoji in (THUMBS_UP, THUMBS_DOWN)
    )
    quote = Quote(message.ref, message.author, message.author_name, text, message.time, message.url, question)
    return Answer(quote, (up, down) if voted else None)
