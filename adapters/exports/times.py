"""Reads a column of times, as spreadsheets and people write them. What one cell leaves open, the others may settle."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from itertools import accumulate, pairwise

from dateutil import parser

from yoriai.adapters.exports.parts import DateOrder, Options
from yoriai.adapters.exports.zones import zone_abbreviated
from yoriai.classifier.errors import YoriaiError

_ERAS = {"令和": 2018, "R": 2018, "平成": 1988, "H": 1988}
_ERA = re.compile(r"^(令和|平成|R|H)\s*(\d+)")
_NO_YEAR = 4
"""Stands in until the year is known. It is a leap year."""
_WEEKDAYS = ["月", "火", "水", "木", "金", "土", "日", "mon", "tue", "wed", "thu", "fri", "sat", "sun"]
_WEEKDAY = re.compile(r"\(([月火水木金土日])|([月火水木金土日])曜|\b((?i:mon|tue|wed|thu|fri|sat|sun))")
_SPELLINGS = (
    (re.compile(r"\([^()]*\)|[月火水木金土日]曜日?|\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*\b\.?,?"), " "),
    (re.compile(r"(\d+)\s*年\s*(\d+)\s*月\s*(\d+)\s*日"), r"\1/\2/\3 "),
    (re.compile(r"^\s*(\d+)\s*月\s*(\d+)\s*日"), rf"{_NO_YEAR:04}/\1/\2 "),
    (re.compile(r"(\d+)時(?:\s*(\d+)分)?(?:\s*(\d+)秒)?"), lambda match: ":".join(match.groups("00"))),
    (re.compile(r"(午前|午後)\s*(\d[\d:]*)"), r" \2 \1"),
    (re.compile("午前"), "AM"),
    (re.compile("午後"), "PM"),
    # dateutil reads GMT+9 as POSIX does, nine hours west.
    (re.compile(r"(?:GMT|UTC)(?=[+-]\d)"), ""),
    (re.compile(r"^\s*(\d\d)(\d\d)(\d\d)(?=\s|$)"), r"\1/\2/\3"),
)
_PLAIN = re.compile(r"(\d{4})[/.\-](\d\d?)[/.\-](\d\d?)(?:\s+(\d\d?):(\d\d)(?::(\d\d))?)?")
_SHORT_DATE = re.compile(
    r"(?<![\d:/.\-])(\d\d?)([/.\-])(\d\d?)\2(\d{4}|\d\d?)(?![\d:])|^(\d\d?)[/\-](\d\d?)(?=[\s,]|$)"
)
_LATE_HOUR = re.compile(r"(?<=[\sT])(2[4-9])(?=:\d\d)")
_ZONE = re.compile(r"(?<![A-Za-z])(?![AP]M|JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)([A-Z]{3,5})(?= \d{4}$|$)")
_ROUNDED = re.compile(r"\d(?:[.,]\d{1,5})?E\+(?:09|1\d)")
_EXCEL_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001
_LONGEST = 100
_DAY = timedelta(days=1)
_HALF_A_YEAR = timedelta(days=183)


@dataclass(frozen=True, slots=True)
class _Written:
    where: str
    cell: str
    time: datetime
    """On the day that is written, which may be in `_NO_YEAR`."""
    late_hour: int | None
    """Its hour, if that was 24 or more."""


def read_times(cells: Mapping[str, str], options: Options) -> list[datetime | None]:
    """A time for each cell, keyed by its place. A cell without a digit, such as 不明, has none."""
    cells = {where: cell[:_LONGEST] for where, cell in cells.items()}
    spelt = {where: _respelt(cell) for where, cell in cells.items() if re.search(r"\d", cell)}
    order = options.date_order or _date_order(spelt, cells)
    zones = _zones(spelt, options)
    written = []
    for where, text in spelt.items():
        with _reading(where, cells[where]):
            late = _LATE_HOUR.search(text)
            text = _LATE_HOUR.sub(f"{int(late[1]) - 24:02}", text, count=1) if late else text
            time = _time(text, order, zones, options.timezone)
            written.append(_Written(where, cells[where], time, late and int(late[1])))
    times = _past_midnight(_with_years(written, options), options)
    return [times.get(where) for where in cells]


def with_zone(time: datetime, zone: tzinfo) -> datetime:
    if not 1900 <= time.year < 9000:
        raise ValueError(f"the year {time.year} is out of range")
    return time if time.tzinfo else time.replace(tzinfo=zone)


@contextmanager
def _reading(where: str, cell: str) -> Iterator[None]:
    if _ROUNDED.fullmatch(cell):
        raise YoriaiError(
            f"{where}: a spreadsheet has rounded the time to {cell}."
            " Use the file as it was exported, or delete the column."
        )
    try:
        yield
    except (ValueError, OverflowError, OSError) as error:
        raise YoriaiError(f"{where}: cannot read {cell!r} as a time. Write it like 2026-04-06 09:47.") from error


def _respelt(cell: str) -> str:
    if _PLAIN.fullmatch(cell):
        return cell
    text = unicodedata.normalize("NFKC", cell).replace("元年", "1年").lstrip("'")
    text = _ERA.sub(lambda match: str(_ERAS[match[1]] + int(match[2])), text)
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    return text.strip()


def _date_order(spelt: Mapping[str, str], cells: Mapping[str, str]) -> DateOrder:
    """The one order that every date of the column fits, or any if they all give the same dates."""
    dates = {
        match[0]: (where, match) for where, text in reversed(list(spelt.items())) if (match := _SHORT_DATE.search(text))
    }
    firsts = list(reversed(dates.values()))
    orders = list(DateOrder)
    # Japanese puts the month before the day, and so does a column whose full dates start with the year.
    if all(match[5] for _, match in firsts) and any(
        not cell.isascii() or _PLAIN.match(cell) for cell in cells.values()
    ):
        return DateOrder.YMD
    for _, match in firsts:
        # A date that fits none of them is reported when it is read.
        orders = [order for order in orders if _short_date(match, order)] or orders
    for where, match in firsts:
        # A weekday that is written beside the date rules out the readings that fall on another.
        if (weekday := _weekday(cells[where])) is not None and not match[5]:
            orders = [
                order for order in orders if (day := _short_date(match, order)) and day.weekday() == weekday
            ] or orders
    for where, match in firsts:
        readings = {day: order for order in orders if (day := _short_date(match, order))}
        if len(readings) > 1:
            shown = {order: f"{day:%d %B}".lstrip("0") if match[5] else day for day, order in readings.items()}
            choices = " or ".join(f"--date-order {order} for {day}" for order, day in shown.items())
            raise YoriaiError(f"{where}: the date {cells[where]} is ambiguous. Give {choices}.")
    return orders[0]


def _short_date(match: re.Match[str], order: DateOrder) -> date | None:
    with suppress(ValueError):
        if match[5]:
            fields = dict(zip(order.replace("y", ""), (match[5], match[6]), strict=True))
            return date(_NO_YEAR, int(fields["m"]), int(fields["d"]))
        fields = dict(zip(order, (match[1], match[3], match[4]), strict=True))
        if len(fields["y"]) > 1:
            year = int(fields["y"])
            return date(year + 2000 if year < 100 else year, int(fields["m"]), int(fields["d"]))
    return None


def _weekday(cell: str) -> int | None:
    match = _WEEKDAY.search(unicodedata.normalize("NFKC", cell))
    return _WEEKDAYS.index(match[match.lastindex or 0].lower()) % 7 if match else None


def _zones(spelt: Mapping[str, str], options: Options) -> dict[str, tzinfo]:
    places = {match[1]: where for where, text in spelt.items() if (match := _ZONE.search(text))}
    zones = {}
    for name, where in places.items():
        if (zone := zone_abbreviated(name, places, options.timezone)) is None:
            raise YoriaiError(
                f"{where}: cannot tell which time zone {name} is. Give --timezone one that goes by that name,"
                " such as America/Chicago for CST, or write the offset, such as +08:00."
            )
        zones[name] = zone
    return zones


def _time(text: str, order: DateOrder, zones: Mapping[str, tzinfo], zone: tzinfo) -> datetime:
    if re.fullmatch(r"\d{5}(\.\d+)?", text):
        return with_zone(_EXCEL_EPOCH + timedelta(seconds=round(float(text) * 86_400)), zone)
    if re.fullmatch(r"(\d{9,10}|\d{13})(\.\d+)?", text):
        return datetime.fromtimestamp(float(text) / (1000 if float(text) > 1e11 else 1), UTC)
    if named := _ZONE.search(text):
        text, zone = (text[: named.start()] + text[named.end() :]).strip(), zones[named[1]]
    if match := _SHORT_DATE.search(text):
        if (day := _short_date(match, order)) is None:
            raise ValueError("no such date")
        text = text.replace(match[0], day.isoformat(), 1)
    time = _parsed(text)
    time.utcoffset()  # Raises for an offset of a day or more.
    return time.replace(tzinfo=time.tzinfo or zone) if time.year == _NO_YEAR else with_zone(time, zone)


def _parsed(text: str) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    if plain := _PLAIN.fullmatch(text):
        year, month, day, hour, minute, second = map(int, plain.groups("0"))
        return datetime(year, month, day, hour, minute, second)  # noqa: DTZ001
    # dateutil would read the stand-in year as 2004.
    yearless = text.startswith(f"{_NO_YEAR:04}")
    time = parser.parse(f"2{text[1:]}" if yearless else text, default=datetime(_NO_YEAR, 1, 1), tzinfos=_offset)  # noqa: DTZ001
    if time.year == _NO_YEAR and not re.search(r"(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", text):
        raise ValueError("no month")
    return time.replace(year=_NO_YEAR) if yearless else time


def _offset(name: str | None, seconds: int | None) -> tzinfo | None:
    if seconds is None and name is not None:
        raise ValueError("unknown time zone")
    return None if seconds is None else timezone(timedelta(seconds=seconds))


def _with_years(written: Sequence[_Written], options: Options) -> Sequence[_Written]:
    first = next((each for each in written if each.time.year == _NO_YEAR), None)
    if first is None:
        return written
    laps = _laps([each.time.date().replace(year=_NO_YEAR) for each in written])
    stated = {each.time.year - lap for each, lap in zip(written, laps, strict=True) if each.time.year != _NO_YEAR}
    year = options.year or (stated.pop() if len(stated) == 1 else None)
    if year is None and not stated and (year := _year_by_weekdays(written, laps)):
        options.note(
            f"{first.where}: dates have no year. Took {year}, the latest that fits their weekdays; --year overrules it."
        )
    if year is None:
        raise YoriaiError(f"{first.where}: {first.cell!r} has no year. Give the year of the oldest date with --year.")
    dated = []
    for each, lap in zip(written, laps, strict=True):
        with _reading(each.where, each.cell):
            dated.append(replace(each, time=each.time.replace(year=year + lap)) if each.time.year == _NO_YEAR else each)
    return dated


def _laps(days: Sequence[date]) -> list[int]:
    """How many New Years lie between the oldest date and each, where the column runs in order. Otherwise none."""
    orderly = []
    for direction in 1, -1:
        steps = [later - earlier for earlier, later in pairwise(days[::direction])]
        slips = [step for step in steps if -_HALF_A_YEAR <= step < timedelta()]
        # Rows may be a few days out of order.
        if all(slip >= -7 * _DAY for slip in slips):
            laps = list(accumulate((step < -_HALF_A_YEAR for step in steps), initial=0))
            if not (laps[-1] and max(steps) > _HALF_A_YEAR):
                orderly.append((len(slips), laps[::direction]))
    return min(orderly, key=lambda each: each[0])[1] if orderly else [0] * len(days)


def _year_by_weekdays(written: Sequence[_Written], laps: Sequence[int]) -> int | None:
    days = {(each.time.date(), lap, _weekday(each.cell)) for each, lap in zip(written, laps, strict=True)}
    known = [each for each in days if each[2] is not None]
    latest = datetime.now(UTC).year - max(laps)
    for year in range(latest, latest - 6, -1) if known else ():
        with suppress(ValueError):
            if all(day.replace(year=year + lap).weekday() == weekday for day, lap, weekday in known):
                return year
    return None


def _past_midnight(written: Sequence[_Written], options: Options) -> dict[str, datetime]:
    """People mean the next morning by 24:30. Some programs write it for 0:30 of the day itself."""
    late = [each for each in written if each.late_hour]
    next_day = {each.where: each.time + _DAY if each.late_hour else each.time for each in written}
    if not late or any(each.late_hour != 24 if each.late_hour else each.time.hour == 0 for each in written):
        return next_day
    same_day = {each.where: each.time for each in written}
    if _disorder(list(same_day.values())) < _disorder(list(next_day.values())):
        return same_day
    options.note(f"{late[0].where}: took {late[0].cell!r} and the like for the small hours of the next day.")
    return next_day


def _disorder(times: Sequence[datetime]) -> int:
    """How many steps go against the column's direction."""
    return min(sum(a < b for a, b in pairwise(times)), sum(a > b for a, b in pairwise(times)))
