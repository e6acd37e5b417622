"""Time zones by their abbreviations, several of which mean more than one."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

# The commonest spare a search of every zone. PST is also Manila's, which --timezone says.
_HOURS = {"UTC": 0, "GMT": 0, "Z": 0, "JST": 9, "KST": 9, "CET": 1, "CEST": 2, "EST": -5, "EDT": -4, "MST": -7}
_HOURS |= {"MDT": -6, "PST": -8, "PDT": -7, "CDT": -5}


def zone_abbreviated(name: str, beside: Collection[str], chosen: tzinfo) -> tzinfo | None:
    """What the chosen zone means by it, or else the one thing that it means beside the column's other abbreviations."""
    if name in (own := _offsets(chosen)):
        return timezone(own[name])
    if name in _HOURS:
        return timezone(timedelta(hours=_HOURS[name]))
    users = [offsets for offsets in _every_zone() if name in offsets]
    for zones in users, [offsets for offsets in users if offsets.keys() >= {*beside}]:
        # Havana too has CST and CDT.
        meanings = {offsets[name] for offsets in zones if all(_agrees(each, offsets) for each in beside)}
        if len(meanings) == 1:
            return timezone(meanings.pop())
    return None


def _agrees(name: str, offsets: dict[str, timedelta]) -> bool:
    return name not in _HOURS or name not in offsets or offsets[name] == timedelta(hours=_HOURS[name])


@cache
def _every_zone() -> list[dict[str, timedelta]]:
    return [_offsets(ZoneInfo(name)) for name in available_timezones()]


def _offsets(zone: tzinfo) -> dict[str, timedelta]:
    seasons = (datetime(datetime.now(UTC).year, month, 15, tzinfo=zone) for month in (1, 7))
    return {each.tzname() or "": each.utcoffset() or timedelta() for each in seasons}
