"""What the workers and the chat handlers share."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from cachetools import LRUCache

from yoriai.bot.analysis.service import ClassifierService
from yoriai.bot.domain.messages import MessageRef, Origin, Place, Workspace
from yoriai.bot.ports.health import Health
from yoriai.bot.ports.platform import Platforms
from yoriai.bot.ports.settings import Settings
from yoriai.bot.runtime.heard_names import HeardNames
from yoriai.bot.runtime.retractions import Retractions
from yoriai.bot.store import schedules, workspaces
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import READERS, Database
from yoriai.bot.wording import Language


@dataclass(slots=True)
class Watch:
    """A channel since the last gap in its events. Each gap, and each restart, begins a new one."""

    checked_from: datetime | None = None
    """Every stored message posted since then has been seen since the gap."""


@dataclass(slots=True)
class Core:
    settings: Settings
    database: Database
    classifier: ClassifierService
    now: Callable[[], datetime]
    platforms: Platforms = field(default_factory=Platforms)
    health: Health = field(default_factory=Health)
    new_work: asyncio.Event = field(default_factory=asyncio.Event)
    """Set after writing work to the store, so that it is taken up now rather than at the next tick."""
    to_catch_up: set[Place] = field(default_factory=set)
    digest_slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(READERS // 2))
    """A digest keeps a connection for long, and live messages need the others."""
    posting_turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Digests fall due together, and a member's `/summary` must not queue behind them all."""
    checking_turns: dict[Workspace, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))
    """Under a rate limit, posts that checked their quotes all at once would all run out of time."""
    started: datetime = field(init=False)
    watches: dict[Place, Watch] = field(default_factory=dict)
    retractions: Retractions = field(default_factory=Retractions)
    heard_names: HeardNames = field(default_factory=HeardNames)
    shown: LRUCache[int, set[MessageRef]] = field(default_factory=lambda: LRUCache(2000))
    """What recent posts surely show, by id. The store also lists quotes that were taken out or never sent."""

    def __post_init__(self) -> None:
        self.started = self.now()

    def watch(self, channel: Place) -> Watch:
        return self.watches.setdefault(channel, Watch())

    def has_checked(self, place: Place, posted: datetime | None) -> bool:
        """Whether the bot would have heard of the deletion of a message that was posted then."""
        if not self.is_connected(place.workspace) or not self.platforms.of(place.workspace).traits.sends_events:
            return False
        since = self.watch(place.whole_channel).checked_from
        return since is not None and posted is not None and since <= posted

    def catch_up(self, channel: Place) -> None:
        """After a gap in a channel's events."""
        self.watches.pop(channel, None)
        self.health.behind.add(channel)
        self.to_catch_up.add(channel)
        self.new_work.set()

    @property
    def kept_since(self) -> datetime:
        return self.now() - timedelta(days=self.settings.retention_days)

    def is_connected(self, workspace: Workspace) -> bool:
        return self.health.connected.get(workspace, False)

    def learns_from_members(self, workspace: Workspace) -> bool:
        return self.settings.learning and self.platforms.of(workspace).traits.may_train

    def may_learn_from(self, origin: Origin | None) -> bool:
        """Imports can bring a workspace text from other platforms, served or not."""
        if origin and origin in self.platforms:
            return self.platforms[origin].traits.may_train
        return not (origin and origin.forbids_training)

    async def zone_of(self, channel: Channel | None) -> ZoneInfo:
        """That of the channel's periodic digest, if it has one."""
        async with self.database.read() as db:
            schedule = await schedules.schedule_of(db, channel) if channel else None
        return schedule.recurrence.zone if schedule else self.settings.timezone

    async def public_language(self, workspace: Workspace) -> Language:
        async with self.database.read() as db:
            return await workspaces.language(db, workspace) or self.settings.language
