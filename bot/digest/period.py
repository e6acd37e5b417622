"""The stretch of time that a digest covers, and the rules that depend on age."""

from dataclasses import dataclass
from datetime import datetime, timedelta

CARRY_OVER = timedelta(days=14)
DAY = timedelta(days=1)
JUST_NOW = timedelta(hours=1)
KNOWN_HISTORY = timedelta(days=30)
"""With less history than this, everyone looks new."""


def lookback(since: datetime, until: datetime) -> datetime:
    """How far back messages must be supplied: for what is carried over, and for the period before."""
    return since - max(CARRY_OVER, until - since)


@dataclass(frozen=True, slots=True)
class Period:
    since: datetime | None
    """None for a whole file."""
    now: datetime | None
    """None where no message has a time."""

    def holds(self, time: datetime | None, grace: timedelta = timedelta()) -> bool:
        """Whether it is no earlier than the start, give or take `grace`."""
        return self.since is None or (time is not None and self.since - time <= grace)

    def covers(self, time: datetime | None) -> bool:
        return self.holds(time) and not self.is_future(time)

    def is_future(self, time: datetime | None) -> bool:
        return time is not None and self.now is not None and time > self.now

    def within(self, time: datetime | None, age: timedelta) -> bool:
        return time is not None and self.now is not None and self.now - time < age
