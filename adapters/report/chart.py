"""Counts labelled sentences over time, for the report's chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from math import ceil

from yoriai.adapters.report import wording as words
from yoriai.bot.digest.dates import short_date
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.bot.wording import Language
from yoriai.classifier.labels import LABELS, Label

MAX_BARS, MAX_TICKS = 48, 7
_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Chart:
    caption: str
    steps: list[str]
    """The name of each bar."""
    counts: dict[Label, list[int]]

    @property
    def peak(self) -> int:
        return max(max(row) for row in self.counts.values())

    @property
    def ticks(self) -> dict[int, bool]:
        """The bars that the axis names, and whether a narrow screen has room for each."""
        last = len(self.steps) - 1
        named = range(last + 1) if last < MAX_TICKS else [last * quarter // 4 for quarter in range(5)]
        return {bar: bar in (0, last) or (bar == last // 2 and (last % 2 == 0 or last >= MAX_TICKS)) for bar in named}


def activity_chart(messages: Sequence[TaggedMessage], zone: tzinfo, language: Language) -> Chart | None:
    timed = [(time.astimezone(zone).replace(tzinfo=None), each) for each in messages if (time := each.message.time)]
    if timed:
        caption, steps, positions = _by_time([time for time, _ in timed], language)
        messages = [each for _, each in timed]
    elif messages:
        size = max(5, ceil(len(messages) / MAX_BARS))
        caption = words.SENTENCES_BY["order"](language, step=size)
        steps = [f"{start + 1}–{min(start + size, len(messages))}" for start in range(0, len(messages), size)]
        positions = [index // size for index in range(len(messages))]
    else:
        return None
    counts = {label: [0] * len(steps) for label in LABELS}
    for position, tagged in zip(positions, messages, strict=True):
        for sentence in tagged.sentences:
            for label in sentence.labels:
                counts[label][position] += 1
    # An empty row for disagreement would claim that nobody objects.
    found = {label: row for label, row in counts.items() if any(row)}
    return Chart(caption, steps, found) if found else None


def _by_time(times: list[datetime], language: Language) -> tuple[str, list[str], list[int]]:
    start, last = min(times).replace(minute=0, second=0, microsecond=0), max(times)
    if last - start < MAX_BARS * _HOUR:
        unit, step = "hour", _HOUR
    else:
        start = start.replace(hour=0)
        days = (last - start).days + 1
        unit, step = ("day", _DAY) if days <= MAX_BARS else ("days", 7 * _DAY * ceil(days / 7 / MAX_BARS))
    starts = [start + index * step for index in range((last - start) // step + 1)]
    names = [
        short_date(time, language, year=start.year != last.year) + (f" {time:%H:%M}" if unit == "hour" else "")
        for time in starts
    ]
    return words.SENTENCES_BY[unit](language, step=step.days), names, [(time - start) // step for time in times]
