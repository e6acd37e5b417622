"""The date by which a message says that something will be done.

dateparser reads the dates. Its own search also takes "may", "sat" and 「1日かかる」 for dates, so a pattern picks
the words.
"""

import re
import unicodedata
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from dateutil.relativedelta import SU, relativedelta

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_NTH = r"\d\d?(?:st|nd|rd|th)"
_DATE = re.compile(
    rf"""(?P<by>\b(?:by|before|until|due)\ )?(?:
    (?:(?P<week>[今来]週|再来週)の?|\b(?P<next>next)\ |\bthis\ )?
        (?P<weekday>[月火水木金土日]曜|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b)日?
    |(?P<day>(?<![\d/])(?:20\d\d[-/年])?\d\d?月の?\d\d?日|(?<![\d/])20\d\d-\d\d-\d\d
        |(?<![\d/.])(?:20\d\d/)?(?:1[0-2]|0?[1-9])/\d\d?(?![\d/]|\ of\b)
        |\b{_MONTH}\ (?:{_NTH}|\d\d?)\b|\b(?:{_NTH}|\d\d?)\ (?!(?-i:may)){_MONTH}(?![a-z])
        |今日|明後日|明日|\b(?:today|tomorrow)\b|\d\d?(?:日|週間)後|\bin\ \d\d?\ (?:day|week)s?\b)
    |(?P<later_month>来月の?)?(?P<of_month>\d\d?日(?=まで|に|中)|(?(by)the\ {_NTH}\b|(?!)))
    |(?P<end>[今来][週月](?:中|末|いっぱい)|(?P<month>\d\d?)月(?:中|末|いっぱい)|月末|週末
        |\b(?:(?:the\ )?end\ of\ (?:the|this|next)|this|next)\ (?:weekend|week|month)\b)
    )(?P<made>まで|中)?""",
    re.VERBOSE | re.IGNORECASE,
)
_WEEKS_AHEAD = {"今週": 0, "来週": 1, "再来週": 2}


class Deadline(NamedTuple):
    day: date
    words: str
    """What it was read from."""


def deadline_in(text: str, written: datetime) -> Deadline | None:
    """`written` is in local time. Of several dates, one with "by" or 「まで」 is taken, or else the first."""
    found = sorted(_DATE.finditer(unicodedata.normalize("NFKC", text)), key=lambda it: not (it["by"] or it["made"]))
    days = ((_day(match, written.date()), match[0]) for match in found)
    return next((Deadline(day, words) for day, words in days if day), None)


def _day(match: re.Match[str], today: date) -> date | None:
    if end := (match["end"] or "").lower():
        ahead = int("来" in end or "next" in end)
        if match["month"]:
            ahead = (int(match["month"]) - today.month) % 12
        if "月" in end or "month" in end:
            return today + relativedelta(months=ahead, day=31)
        return today + relativedelta(weeks=ahead, weekday=SU)
    if match["of_month"]:
        number = int(re.sub(r"\D", "", match["of_month"]))
        ahead = int(bool(match["later_month"]) or number < today.day)
        return today + relativedelta(months=ahead, day=number) if 1 <= number <= 31 else None
    if match["week"] or match["next"]:
        monday = today + timedelta(weeks=_WEEKS_AHEAD.get(match["week"], 1), days=-today.weekday())
        return _read(match["weekday"], monday - timedelta(days=1))
    if match["weekday"]:
        return _read(match["weekday"], today)
    day = _read(match["day"].replace("の", ""), today)
    if day is None or re.match(r"20\d\d", match["day"]) or day - today <= timedelta(days=300):
        return day
    # A date that has just passed is not next year's, and 2/30 is not in 2030.
    return day - relativedelta(years=1) if day - today <= timedelta(days=366) else None


def _read(words: str, today: date) -> date | None:
    found = (
        _parser(today, "en" if words.isascii() else "ja").get_date_data(words + "日" * words.endswith("曜")).date_obj
    )
    return found.date() if found else None


@lru_cache
def _parser(today: date, language: str) -> "DateDataParser":
    from dateparser.date import DateDataParser  # It takes a while, and few commands need it.

    base = datetime.combine(today, datetime.min.time())
    return DateDataParser([language], settings={"RELATIVE_BASE": base, "PREFER_DATES_FROM": "future"})
