"""What the answers to one question come to."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from yoriai.bot.digest.contents import Quote
from yoriai.bot.domain.messages import Message


class Answer(NamedTuple):
    quote: Quote
    """The sentences of it that belong where it is listed."""
    votes: tuple[int, int] | None
    """For and against, where statements were put to the vote."""


@dataclass(frozen=True, slots=True)
class Theme:
    name: str
    """Empty for the answers that fit no theme."""
    people: frozenset[str]
    answers: tuple[Answer, ...]
    """The most typical first."""
    typical: tuple[Answer, ...]
    """Up to three sentences by different people, requests first."""


@dataclass(frozen=True, slots=True)
class Segment:
    """The people who gave one value in a column."""

    value: str | None
    """Empty for those who gave none, and None for all the rarer values together."""
    people: frozenset[str]

    def among(self, theme: Theme) -> int:
        return len(self.people & theme.people)


@dataclass(frozen=True, slots=True)
class Breakdown:
    column: str
    segments: tuple[Segment, ...]


@dataclass(frozen=True, slots=True)
class Survey:
    question: str
    people: frozenset[str]
    """Those who said something."""
    answers: int
    """Less the blank ones."""
    blank: int
    themes: tuple[Theme, ...]
    """The most widely raised first."""
    rest: Theme
    voted: bool = False
    breakdowns: tuple[Breakdown, ...] = ()


def person_of(answer: Message) -> str:
    """Each anonymous answer is taken for a person of its own."""
    return f"by {answer.author}" if answer.author else f"in {answer.id}"


def people_of(answers: Iterable[Message]) -> frozenset[str]:
    return frozenset(map(person_of, answers))


def respondents(surveys: Iterable[Survey]) -> frozenset[str]:
    """Each once, however many of a form's questions they answered."""
    return frozenset().union(*(survey.people for survey in surveys))
