"""Reads `--since` and `--until` against the dates that an export covers."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta, tzinfo

from yoriai.adapters.cli.terminal import console
from yoriai.adapters.exports.channels import ExportedChannel
from yoriai.adapters.exports.parts import Options
from yoriai.adapters.exports.times import read_times
from yoriai.bot.domain.periods import parse_period
from yoriai.classifier.errors import YoriaiError

_INSTANT = timedelta(microseconds=1)


def file_period(
    exported: Sequence[ExportedChannel], since: str | None, until: str | None, zone: tzinfo
) -> tuple[datetime | None, datetime | None]:
    """Words such as 7d and yesterday count back from the end of the export, or from `until`, not from today."""
    if since is None and until is None:
        return None, None
    times = [message.time for channel in exported for message in channel.messages]
    known = [each.astimezone(zone) for each in times if each]
    if not known:
        raise YoriaiError("The messages have no times, so --since and --until cannot choose among them.")
    end = None if until is None else _bounds("--until", until, max(known), zone)[1]
    start = None if since is None else _bounds("--since", since, end + _INSTANT if end else max(known), zone)[0]
    if start and end and start > end:
        raise YoriaiError(f"--since {since} is later than --until {until}.")
    if not any((start or each) <= each <= (end or each) for each in known):
        console.print(f"No message is in that period. They run from {min(known):%Y-%m-%d} to {max(known):%Y-%m-%d}.")
    if start and len(known) < len(times):
        console.print(f"Messages left out because they have no time: {len(times) - len(known)}.")
    return start, end


def _bounds(option: str, text: str, now: datetime, zone: tzinfo) -> tuple[datetime, datetime]:
    """The first and the last moment that the words name."""
    if re.match(r"\s*(19|2\d)\d\d([-/.年]\d\d?[-/.月]\d|\d{4})", text):
        (moment,) = read_times({option: text}, Options(zone, console.print))
        assert moment
        return moment, moment if re.search(r"[:：時T]", text) else moment + timedelta(days=1) - _INSTANT
    period = parse_period(text, now.astimezone(UTC), zone) if text.strip() else None
    if period is None:
        raise YoriaiError(f"{option}: cannot read {text!r}. Write it like 2026-04-06, '2026-04-06 09:00' or 7d.")
    first, last = period
    if first.astimezone(zone).time() != time():
        return first, first  # A length, such as 7d, names one moment.
    return first, last if last == now else last - _INSTANT
