"""Periods, also as people type them: 24h, 3日, 今週, yesterday, 4/1, 4/1〜4/7."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

DEFAULT_PERIOD = timedelta(days=7)

_UNITS = {
    "m|mins?|minutes?|分": timedelta(minutes=1),
    "h|hrs?|hours?|時間": timedelta(hours=1),
    "d|days?|日": timedelta(days=1),
    "w|weeks?|週": timedelta(weeks=1),
    "months?|[かヶケカヵ]月": timedelta(days=30),
}
_KANJI_DIGITS = str.maketrans("一二三四五六七八九", "123456789")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = f"({'|'.join(_MONTHS)})[a-z]*\\.?"
_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Period:
    """The stretch of time that a digest covers."""

    since: datetime | None
    """None for a whole file."""
    now: datetime | None
    """None where no message has a time."""

    def holds(self, time: datetime | None) -> bool:
        """Whether it is no earlier than the start."""
        return self.since is None or (time is not None and time >= self.since)

    def covers(self, time: datetime | None) -> bool:
        return self.holds(time) and not self.is_future(time)

    def is_future(self, time: datetime | None) -> bool:
        return time is not None and self.now is not None and time > self.now

    def within(self, time: datetime | None, age: timedelta) -> bool:
        return time is not None and self.now is not None and self.now - time < age


def parse_period(text: str, now: datetime, zone: tzinfo) -> tuple[datetime, datetime] | None:
    """From when to when, never past `now`, or None if it cannot be read. A date alone means that day."""
    words = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if not words:
        return now - DEFAULT_PERIOD, now
    if length := parse_length(words):
        return now - length, now
    days = _days(words, now.astimezone(zone).date())
    if days is None:
        return None
    since, until = (datetime.combine(day, time(), zone).astimezone(UTC) for day in (days[0], days[1] + _DAY))
    return (since, min(until, now)) if since < min(until, now) else None


def parse_length(words: str) -> timedelta | None:
    """Of `3h`, `2週間` and the like, in lower case."""
    for unit, length in _UNITS.items():
        pattern = rf"(?:last |past |過去|直近|この|ここ)?(\d{{1,4}}) ?(?:{unit})間?(?:分|前から)?"
        if match := re.fullmatch(pattern, words.translate(_KANJI_DIGITS)):
            return int(match[1]) * length
    return None


def _days(words: str, today: date) -> tuple[date, date] | None:
    """The first and the last day."""
    if named := _named_days(words, today):
        return named
    start, *rest = re.split(r"[~〜]|\.\.|から|以降| to | - |(?<=/\d)-|(?<=/\d\d)-", words, maxsplit=1)
    first = _named_days(re.sub("^(since|from) ", "", start).strip(), today)
    end = rest[0].removesuffix("まで").strip() if rest else ""
    last = _named_days(end, today, not_before=first[0]) if first and end else (today, today)
    return (first[0], last[1]) if first and last else None


def _named_days(words: str, today: date, not_before: date | None = None) -> tuple[date, date] | None:
    monday, first = today - today.weekday() * _DAY, today.replace(day=1)
    match words:
        case "today" | "今日" | "本日" | "きょう":
            return today, today
        case "yesterday" | "昨日" | "きのう":
            return today - _DAY, today - _DAY
        case "一昨日" | "おととい":
            return today - 2 * _DAY, today - 2 * _DAY
        case "this week" | "week" | "今週":
            return monday, today
        case "last week" | "先週":
            return monday - 7 * _DAY, monday - _DAY
        case "this month" | "month" | "今月":
            return first, today
        case "last month" | "先月":
            return (first - _DAY).replace(day=1), first - _DAY
    day = _date(words, today, not_before)
    return (day, day) if day else None


def _date(words: str, today: date, not_before: date | None) -> date | None:
    """The month comes before the day. With no year, it is the latest such date, or the first that ends a range."""
    year = None
    if match := re.fullmatch(r"(?:(20\d\d)[-/.年])?(\d\d?)[-/月](\d\d?)日?", words):
        year, month, day = match[1], int(match[2]), int(match[3])
    elif match := re.fullmatch(rf"{_MONTH} (\d\d?)(?:st|nd|rd|th)?", words):
        month, day = _MONTHS.index(match[1]) + 1, int(match[2])
    elif match := re.fullmatch(rf"(\d\d?)(?:st|nd|rd|th)? {_MONTH}", words):
        month, day = _MONTHS.index(match[2]) + 1, int(match[1])
    else:
        return None
    if year is None and not_before:
        year = not_before.year + ((month, day) < (not_before.month, not_before.day))
    try:
        return date(int(year or today.year - ((month, day) > (today.month, today.day))), month, day)
    except ValueError:
        return None
