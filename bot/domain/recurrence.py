"""When a periodic digest is due."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import accumulate, pairwise
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

WEEKDAYS_JA = "日月火水木金土"
WEEKDAYS_EN = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
DEFAULT_HOUR = 9

_TYPED = re.compile(
    rf"""(?:(?P<daily>daily|every\ day|毎日|毎朝)|(?P<workdays>weekdays|平日)
    |(?P<monthly>monthly|every\ month|毎月)の?\s*(?:on\ )?(?:the\ )?
        (?:(?P<date>\d\d?)(?:st|nd|rd|th|日|(?=\ |$))(?!\ [ap]m)|(?P<last>last(?:\ day)?|月?末日?))?
    |(?P<weekly>weekly|every\ week|every|毎週))?\s*
    (?:(?:on\ )?(?P<en>{"|".join(WEEKDAYS_EN)})[a-z]*|(?P<ja>[{WEEKDAYS_JA}])(?:曜日?)?)?\s*(?:at|の)?\s*
    (?:(?P<before>午前|朝|午後|夜)?(?P<hour>\d\d?)(?:[:時](?P<minute>\d\d?|半)?分?)?\s*(?P<after>am|pm)?)?""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Recurrence:
    cron: str
    zone: ZoneInfo

    def after(self, time: datetime) -> datetime:
        """The next due time. One that the clocks skip or repeat comes once."""
        upcoming = (due.astimezone(UTC) for due in CronSim(self.cron, time.astimezone(self.zone)))
        return next(due for due in upcoming if due > time)

    def latest(self, time: datetime) -> datetime:
        """The last due time that is not after `time`."""
        start = (time + timedelta(hours=3)).astimezone(self.zone)  # Clear of any hour that the clocks repeat.
        past = (due.astimezone(UTC) for due in CronSim(self.cron, start, reverse=True))
        return next(due for due in past if due <= time)

    def shortest_gap(self, time: datetime) -> timedelta:
        """Between the next few due times."""
        times = accumulate(range(8), lambda due, _: self.after(due), initial=self.after(time))
        return min(later - earlier for earlier, later in pairwise(times))


def parse_cron(text: str) -> str | None:
    """The cron line for `daily 9:00`, `毎月1日 9時`, a cron line itself and the like, or None if it cannot be read."""
    words = " ".join(unicodedata.normalize("NFKC", text).lower().removeprefix("cron").strip("`'\" ").split())
    typed = _TYPED.fullmatch(words) if words else None
    cron = _typed_cron(typed) if typed else words
    try:
        next(CronSim(cron, datetime.now(UTC)))
    except (CronSimError, StopIteration):
        return None
    return cron if len(cron.split()) == 5 else None


def _typed_cron(typed: re.Match[str]) -> str:
    hour = int(typed["hour"] or DEFAULT_HOUR)
    if half := typed["before"] or typed["after"]:
        hour = hour if hour > 12 else hour % 12 + (12 if half in ("午後", "夜", "pm") else 0)
    minute = 30 if typed["minute"] == "半" else int(typed["minute"] or 0)
    if typed["monthly"]:
        date = "L" if typed["last"] or typed["date"] == "31" else int(typed["date"] or 1)
        # Cron would pass over the months that lack the date.
        return "" if date in (29, 30) or typed["en"] or typed["ja"] else f"{minute} {hour} {date} * *"
    if typed["en"] or typed["ja"]:
        days = str(WEEKDAYS_EN.index(typed["en"]) if typed["en"] else WEEKDAYS_JA.index(typed["ja"]))
    else:
        days = "1" if typed["weekly"] else "1-5" if typed["workdays"] else "*"
    return f"{minute} {hour} * * {days}"
