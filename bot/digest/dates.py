"""Dates and ages as a digest writes them."""

from datetime import date, datetime, timedelta

from yoriai.bot.wording import Language
from yoriai.bot.wording import digest as words


def short_date(time: date, language: Language, year: bool = False) -> str:
    day = words.DATE(language, month=words.MONTHS(language).split()[time.month - 1], day=time.day)
    return words.WITH_YEAR(language, year=time.year, date=day) if year else day


def day_and_time(time: datetime, language: Language) -> str:
    return f"{with_weekday(time, language)} {time.hour}:{time.minute:02}"


def date_range(since: datetime, until: datetime, language: Language, year: bool) -> str:
    # A period that ends at midnight does not include the day that starts then.
    last = until - timedelta(microseconds=1) if until > since else until
    first_day = with_weekday(since, language, year or since.year != last.year)
    if since.date() == last.date():
        return first_day
    return words.RANGE(language, since=first_day, until=with_weekday(last, language, since.year != last.year))


def age(time: datetime, now: datetime, language: Language) -> str:
    minutes = int((now - time).total_seconds() // 60)
    if minutes < 60:
        return words.MINUTES_AGO(language, count=minutes) if minutes > 0 else words.JUST_NOW(language)
    days, hours = divmod(minutes // 60, 24)
    if days == 0:
        return words.HOURS_AGO(language, count=hours)
    return words.A_DAY_AGO(language) if days == 1 else words.DAYS_AGO(language, count=days)


def with_weekday(time: date, language: Language, year: bool = False) -> str:
    weekday = words.WEEKDAYS(language).split()[time.weekday()]
    return words.WITH_WEEKDAY(language, date=short_date(time, language, year), weekday=weekday)
