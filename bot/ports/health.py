"""How the bot is doing, for status and for monitoring. It holds no text, and starts afresh with the process."""

import logging
import sqlite3
import traceback
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from yoriai.bot.domain.activity import Activity
from yoriai.bot.domain.messages import Place, Workspace
from yoriai.bot.ports.platform import PlatformError

log = logging.getLogger("yoriai")


@dataclass(slots=True)
class Health:
    connected: dict[Workspace, bool] = field(default_factory=dict)
    behind: set[Place] = field(default_factory=set)
    """Channels that have not caught up since they were enabled or last connected."""
    polled_until: dict[Workspace, datetime] = field(default_factory=dict)
    """When the last complete poll began, on platforms that send no events."""
    learning: set[Workspace] = field(default_factory=set)
    """Workspaces whose layer does not yet reflect their corpus."""
    problems: dict[tuple[Place, Activity], Exception | None] = field(default_factory=dict)
    """What failed the last time that it was tried in a channel, and why."""
    tagging_failed_at: dict[Place, datetime] = field(default_factory=dict)
    api_errors: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By platform and kind of failure."""
    dropped_reactions: int = 0
    tagging_delays: deque[float] = field(default_factory=lambda: deque(maxlen=1000))
    """Seconds from arrival to labels, for the latest live messages."""
    reaction_delays: deque[float] = field(default_factory=lambda: deque(maxlen=1000))

    def failed(self, place: Place, activity: Activity, error: Exception | None = None) -> None:
        key = (place.whole_channel, activity)
        if key not in self.problems:
            where = f"{place.workspace.platform} channel {place.channel}"
            log.warning("Trouble with %s in %s%s", activity, where, f": {cause(error)}" if error else "")
        # A copy, because an exception's traceback would keep members' text in memory.
        self.problems[key] = error and (
            PlatformError(error.failure, error.detail) if isinstance(error, PlatformError) else Exception(cause(error))
        )
        if isinstance(error, PlatformError):
            self.api_errors[place.workspace.platform, error.failure] += 1

    def worked(self, place: Place, activity: Activity) -> None:
        self.problems.pop((place.whole_channel, activity), None)

    def could_not_tag(self, channel: Place, error: Exception, now: datetime) -> None:
        """The message is not tried again, so no success would ever clear this."""
        self.failed(channel, Activity.TAGGING, error)
        self.tagging_failed_at[channel] = now

    def expire_tagging_failures(self, before: datetime) -> None:
        for channel in [channel for channel, at in self.tagging_failed_at.items() if at < before]:
            del self.tagging_failed_at[channel]
            self.worked(channel, Activity.TAGGING)

    @contextmanager
    def watching(self, place: Place, activity: Activity) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.failed(place, activity, error)
            raise
        self.worked(place, activity)


def cause(error: Exception) -> str:
    """An error's own message could hold a member's text, so only the kinds that never do are quoted."""
    return str(error) if isinstance(error, PlatformError | sqlite3.OperationalError) else type(error).__name__


def log_failure(task: str, error: Exception) -> None:
    if isinstance(error, PlatformError):
        log.info("%s failed: %s", task, cause(error))
    elif isinstance(error, sqlite3.OperationalError):
        log.error("%s failed: %s", task, cause(error))
    else:
        log.error("%s failed: %s\n%s", task, cause(error), "".join(traceback.format_tb(error.__traceback__)))
