"""Reads a column of times, as spreadsheets and people write them."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo

from dateutil import parser, tz

from yoriai.adapters.exports.parts import DateOrder, Options
from yoriai.classifier.errors import YoriaiError

_ERAS = {"令和": 2018, "R": 2018, "平成": 1988, "H": 1988}
_ZONE_HOURS = {"UTC": 0, "GMT": 0, "Z": 0, "JST": 9, "KST": 9, "CET": 1, "CEST": 2}
_ZONE_HOURS |= {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_SPELLINGS = (
    (r"\([^()]*\)|[月火水木金土日]曜日?", " "),
    (r"(\d+)\s*年\s*(\d+)\s*月\s*(\d+)\s*日", r"\1/\2/\3 "),
    (r"(\d+)時(?:\s*(\d+)分)?(?:\s*(\d+)秒)?", lambda match: ":".join(match.groups("00"))),
    (r"(午前|午後)\s*(\d[\d:]*)", r"\2 \1"),
    ("午前", "AM"),
    ("午後", "PM"),
    # dateutil reads GMT+9 as POSIX does, nine hours west.
    (r"(?:GMT|UTC)(?=[+-]\d)", ""),
)
_SHORT_DATE = re.compile(r"(?<![\d:/.\-])(\d\d?)([/.\-])(\d\d?)\2(\d{4}|\d\d?)(?![\d:])")
_EXCEL_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001
_NO_YEAR = datetime(4, 1, 1)  # noqa: DTZ001
_LONGEST = 100


def read_times(cells: Mapping[str, str], options: Options) -> list[datetime | None]:
    """A time for each cell, keyed by its place. A cell without a digit, such as 不明, has none."""
    spelt = {where: _respelt(cell[:_LONGEST]) for where, cell in cells.items()}
    order = options.date_order or _date_order(spelt)
    times = []
    for where, text in spelt.items():
        try:
            times.append(_time(text, order, options.timezone) if re.search(r"\d", text) else None)
        except (ValueError, OverflowError, OSError) as error:
            raise YoriaiError(
                f"{where}: cannot read {cells[where][:_LONGEST]!r} as a time. Write it like 2026-04-06 09:47."
            ) from error
    return times


def with_zone(time: datetime, zone: tzinfo) -> datetime:
    if not 1900 <= time.year < 9000:
        raise ValueError(f"the year {time.year} is out of range")
    return time if time.tzinfo else time.replace(tzinfo=zone)


def _respelt(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).replace("元年", "1年").lstrip("'")
    text = re.sub(r"^(令和|平成|R|H)\s*(\d+)", lambda match: str(_ERAS[match[1]] + int(match[2])), text)
    for pattern, replacement in _SPELLINGS:
        text = re.sub(pattern, replacement, text)
    return text.strip()


def _date_order(cells: Mapping[str, str]) -> DateOrder:
    """The one order that every date of the column fits, or any if they all give the same dates."""
    dates = {where: match for where, text in cells.items() if (match := _SHORT_DATE.search(text))}
    orders = list(DateOrder)
    for match in dates.values():
        # A date that fits none of them is reported when it is read.
        orders = [order for order in orders if _short_date(match, order)] or orders
    for where, match in dates.items():
        readings = {order: day for order in orders if (day := _short_date(match, order))}
        if len(set(readings.values())) > 1:
            choices = " or ".join(f"--date-order {order} for {day}" for order, day in readings.items())
            raise YoriaiError(f"{where}: the date {match[0]} is ambiguous. Give {choices}.")
    return orders[0]


def _short_date(match: re.Match[str], order: DateOrder) -> date | None:
    fields = dict(zip(order, (match[1], match[3], match[4]), strict=True))
    if len(fields["y"]) > 1:
        year = int(fields["y"])
        with suppress(ValueError):
            return date(year + 2000 if year < 100 else year, int(fields["m"]), int(fields["d"]))
    return None


def _time(text: str, order: DateOrder, zone: tzinfo) -> datetime:
    if re.fullmatch(r"\d{5}(\.\d+)?", text):
        return with_zone(_EXCEL_EPOCH + timedelta(seconds=round(float(text) * 86_400)), zone)
    if re.fullmatch(r"(\d{9,10}|\d{13})(\.\d+)?", text):
        return datetime.fromtimestamp(float(text) / (1000 if float(text) > 1e11 else 1), UTC)
    with suppress(ValueError):
        return with_zone(datetime.fromisoformat(text), zone)
    if match := _SHORT_DATE.search(text):
        if (day := _short_date(match, order)) is None:
            raise ValueError("no such date")
        text = text.replace(match[0], day.isoformat())
    time = parser.parse(text, default=_NO_YEAR, tzinfos=_zone)
    time.utcoffset()  # Raises for an offset of a day or more.
    return with_zone(time, zone)


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is None and name is not None:
        if name not in _ZONE_HOURS:
            raise ValueError("unknown time zone")
        offset = _ZONE_HOURS[name] * 3600
    return None if offset is None else tz.tzoffset(None, offset)
