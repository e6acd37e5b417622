"""What the workers and the chat handlers share."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from yoriai.bot.analysis.service import ClassifierService
from yoriai.bot.domain.messages import Origin, Place, Workspace
from yoriai.bot.ports.health import Health
from yoriai.bot.ports.platform import Platforms
from yoriai.bot.ports.settings import Settings
from yoriai.bot.store import workspaces
from yoriai.bot.store.database import READERS, Database
from yoriai.bot.wording import Language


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

    def catch_up(self, channel: Place) -> None:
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

    async def public_language(self, workspace: Workspace) -> Language:
        async with self.database.read() as db:
            return await workspaces.language(db, workspace) or self.settings.language
