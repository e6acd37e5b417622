"""Slack's clock, which dates messages. A command carries no time, but every answer of the API has one."""

import time
from collections import deque
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime


class Clock:
    def __init__(self) -> None:
        self._leads: deque[tuple[float, float]] = deque(maxlen=50)
        """For each recent call, the least and the most by which Slack can be ahead of us."""

    def note(self, date: str, asked: float) -> None:
        """`date` is the answer's Date header, which is cut to the second. `asked` is when the call began."""
        seconds = parsedate_to_datetime(date).timestamp()
        self._leads.appendleft((seconds - time.time(), seconds + 1 - asked))

    def between(self, ours: float) -> tuple[datetime, datetime]:
        """The earliest and the latest that a time of ours can be on Slack. Ours stands until it is shown wrong."""
        least, most = float("-inf"), float("inf")
        for low, high in self._leads:
            if low > most or high < least:  # A clock has been set since.
                break
            least, most = max(least, low), min(most, high)
        if least <= 0 <= most:
            least = most = 0
        return datetime.fromtimestamp(ours + least, UTC), datetime.fromtimestamp(ours + most, UTC)
