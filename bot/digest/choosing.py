"""Chooses the first page: by learned worth, across all sections and channels, and never padded."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum

from yoriai.bot.digest.contents import Entry
from yoriai.bot.digest.entries import Found
from yoriai.bot.domain.periods import Period
from yoriai.classifier.labels import ItemKind

USUAL, MOST, MOST_WAITING = 8, 10, 3
A_PLACE, AN_EXTRA_PLACE = 0.7, 1.1
"""The least rank for one of the usual places, and for one beyond them."""
WAITING_BONUS = 0.5
SAME_RUN, THIRD_OF_A_CONVERSATION, SAME_CHANNEL, SAME_PART = 0.7, 0.8, 0.93, 0.93
"""What each entry that is already on the page leaves of the rank of one like it."""
_CONTENDERS = 200


class Part(IntEnum):
    """The sections of the first page, in order."""

    NEWS = 0
    TALK = 1
    WAITING = 2

    @classmethod
    def of(cls, entry: Entry) -> "Part":
        if entry.kind is ItemKind.NEWS or entry.decision:
            return cls.NEWS
        return cls.WAITING if entry.waiting else cls.TALK


def first_page(found: Sequence[Found], period: Period) -> tuple[Entry, ...]:
    left = sorted((each for each in found if each.entry.worth_a_line), key=lambda each: -_rank(each))[:_CONTENDERS]
    page: list[Found] = []
    runs, conversations, channels, parts = (Counter[object]() for _ in range(4))

    def merit(each: Found) -> float:
        crowding = SAME_RUN ** runs[each.run] * THIRD_OF_A_CONVERSATION ** max(conversations[each.conversation] - 1, 0)
        return _rank(each) * (1 if each.chance == 1 else crowding)

    def variety(entry: Entry) -> float:
        """Only decides among those that have earned a place. In a long week busy threads would take them all."""
        return SAME_CHANNEL ** channels[entry.quote.channel] * SAME_PART ** parts[Part.of(entry)]

    while len(page) < MOST:
        least = A_PLACE if len(page) < USUAL else AN_EXTRA_PLACE
        if not (left := [each for each in left if each.chance == 1 or merit(each) >= least]):
            break
        best = max(left, key=lambda each: merit(each) * variety(each.entry))
        page.append(best)
        runs[best.run] += 1
        conversations[best.conversation] += 1
        channels[best.entry.quote.channel] += 1
        parts[Part.of(best.entry)] += 1
        answer = best.entry.answer
        left = [each for each in left if each is not best and not (answer and answer.ref == each.entry.ref)]
        if sum(each.entry.waiting for each in page) == MOST_WAITING:
            # The rest compete as what they are, with no claim that they wait.
            left = [
                each._replace(entry=replace(each.entry, waiting=False))
                for each in left
                if not each.entry.waiting or period.holds(each.entry.quote.time)
            ]
    return _in_order(page)


def _rank(found: Found) -> float:
    return found.entry.rank + WAITING_BONUS * found.entry.waiting


def _in_order(page: Sequence[Found]) -> tuple[Entry, ...]:
    """By section and rank, with the entries of one conversation together and in the order of time."""
    places = {(Part.of(each.entry), each.conversation): place for place, each in reversed(list(enumerate(page)))}
    ordered = sorted(page, key=lambda it: (Part.of(it.entry), places[Part.of(it.entry), it.conversation], it.run))
    shown = {each.entry.ref for each in page}
    # An answer that won a place of its own first is not quoted twice.
    return tuple(replace(it, answer=None) if it.answer and it.answer.ref in shown else it for it, *_ in ordered)
