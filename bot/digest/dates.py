"""Dates and ages as a digest writes them."""

from datetime import datetime, timedelta

from yoriai.bot.wording import Language
from yoriai.bot.wording import digest as words


def short_date(time: datetime, language: Language, year: bool = False) -> str:
    date = words.DATE(language, month=words.MONTHS(language).split()[time.month - 1], day=time.day)
    return words.WITH_YEAR(language, year=time.year, date=date) if year else date


def date_range(since: datetime, until: datetime, language: Language, year: bool) -> str:
    # A period that ends at midnight does not include the day that starts then.
    last = until - timedelta(microseconds=1) if until > since else until
    first_day = _with_weekday(since, language, year or since.year != last.year)
    if since.date() == last.date():
        return first_day
    return words.RANGE(language, since=first_day, until=_with_weekday(last, language, since.year != last.year))


def age(time: datetime, now: datetime, language: Language) -> str:
    minutes = int((now - time).total_seconds() // 60)
    if minutes < 60:
        return words.MINUTES_AGO(language, count=minutes) if minutes > 0 else words.JUST_NOW(language)
    days, hours = divmod(minutes // 60, 24)
    if days == 0:
        return words.HOURS_AGO(language, count=hours)
    return words.A_DAY_AGO(language) if days == 1 else words.DAYS_AGO(language, count=days)


def _with_weekday(time: datetime, language: Language, year: bool) -> str:
    weekday = words.WEEKDAYS(language).split()[time.weekday()]
    return words.WITH_WEEKDAY(language, date=short_date(time, language, year), weekday=weekday)
