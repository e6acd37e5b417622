"""How the running bot is doing, at one moment."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from yoriai.adapters.setup.data_folder import LOW_BYTES, free_bytes
from yoriai.bot.domain.activity import Activity
from yoriai.bot.runtime.core import Core
from yoriai.bot.store import outbox, tagging

STALLED_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Vitals:
    connected: dict[str, bool]
    """By platform."""
    backlog: int
    longest_wait: float
    """Seconds, of the live messages that still have no labels. History may rightly wait much longer."""
    last_digest: datetime | None
    free_bytes: int
    storing_fails: bool

    @property
    def problems(self) -> list[str]:
        """Those that are the operator's to mend. A channel's missing permission is its moderators'."""
        conditions = {f"{platform}_disconnected": not connected for platform, connected in self.connected.items()} | {
            "storing_fails": self.storing_fails,
            "disk_nearly_full": self.free_bytes < LOW_BYTES,
            "tagging_stalled": self.longest_wait > STALLED_SECONDS,
        }
        return [problem for problem, applies in conditions.items() if applies]


async def read_vitals(core: Core, platforms: Collection[str]) -> Vitals:
    async with core.database.read() as db:
        backlog = await tagging.backlog(db)
        waiting_since = await tagging.live_waiting_since(db)
        last_digest = await outbox.last_digest_at(db)
    online = {workspace.platform for workspace, connected in core.health.connected.items() if connected}
    return Vitals(
        connected={platform: platform in online for platform in map(str.lower, platforms)},
        backlog=backlog,
        longest_wait=(core.now() - waiting_since).total_seconds() if waiting_since else 0,
        last_digest=last_digest,
        free_bytes=await asyncio.to_thread(free_bytes, core.settings.data_dir),
        storing_fails=any(activity is Activity.STORING for _, activity in core.health.problems),
    )
