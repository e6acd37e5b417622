"""Divides a survey's people by another column of the sheet, such as age or district."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from yoriai.bot.domain.messages import Message
from yoriai.bot.survey.contents import Breakdown, Segment, Survey, person_of
from yoriai.classifier.errors import YoriaiError

_MAX_SEGMENTS = 12
_NUMBER = re.compile(r"(\d{1,3}) ?[歳才]?")


def broken_down(survey: Survey, column: str, cells: Iterable[tuple[Message, str]]) -> Survey:
    """`cells` gives each answer with its row's cell in the column."""
    values = {person_of(answer): _plain(cell) for answer, cell in cells if person_of(answer) in survey.people}
    distinct = set(values.values()) - {""}
    banded = len(distinct) > _MAX_SEGMENTS and sum(map(_is_number, distinct)) > 0.8 * len(distinct)
    people: defaultdict[str, set[str]] = defaultdict(set)
    for person, value in values.items():
        people[_in_tens(value) if banded and _is_number(value) else value].add(person)
    silent = people.pop("", set())
    if len(people) > max(_MAX_SEGMENTS, (len(values) - len(silent)) / 2):
        raise YoriaiError(
            f"--by {column!r}: most people gave an answer of their own there, so it divides nothing."
            " Name a column with a few values, such as an age group or a district."
        )
    commonest = sorted(people, key=lambda value: (-len(people[value]), value))
    shown = commonest if len(commonest) <= _MAX_SEGMENTS else commonest[: _MAX_SEGMENTS - 1]
    segments = [Segment(value, frozenset(people.pop(value))) for value in sorted(shown, key=_natural_order)]
    segments += [Segment(None, frozenset().union(*people.values())), Segment("", frozenset(silent))]
    breakdown = Breakdown(column, tuple(segment for segment in segments if segment.people))
    return replace(survey, breakdowns=(*survey.breakdowns, breakdown))


def _plain(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).split())


def _is_number(value: str) -> bool:
    return bool(_NUMBER.fullmatch(value))


def _in_tens(value: str) -> str:
    low = int(_NUMBER.sub(r"\1", value)) // 10 * 10
    return f"{low}–{low + 9}"


def _natural_order(value: str) -> tuple[float, bool, str]:
    """By the first number in it, so that "Under 20" stands before "20–29", and that before "100+"."""
    number = re.search(r"\d{1,9}", value)
    below = re.search("(?i)under|below|less|<|未満|以下", value)
    return int(number[0]) if number else float("inf"), not below, value
