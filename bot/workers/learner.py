"""Rebuilds each workspace's layer from its corpus, soon after the corpus changes."""

import asyncio

from yoriai.bot.domain.messages import Workspace
from yoriai.bot.ports.health import log_failure
from yoriai.bot.runtime.core import Core
from yoriai.bot.store import corrections
from yoriai.bot.workers.lanes import Lanes
from yoriai.classifier.corpus.records import Post

GATHER_SECONDS = 1.0
"""Corrections come in runs."""


class Learner:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._revisions: dict[Workspace, int] = {}
        self._ready: set[Workspace] = set()
        self.lanes: Lanes[Workspace] = Lanes("Learning", self._rebuild)

    def is_ready(self, workspace: Workspace) -> bool:
        """Whether its first layer is built. Until then its messages wait, or they would miss what it was taught."""
        return workspace in self._ready

    def follow(self, revisions: dict[Workspace, int]) -> None:
        """Takes the revision of each workspace's corpus, and rebuilds those that have changed."""
        served = {each: revision for each, revision in revisions.items() if each.platform in self._core.platforms}
        for workspace in self._revisions.keys() - served.keys():
            self._core.classifier.lessons.pop(workspace, None)
            self._ready.discard(workspace)
        for workspace, revision in served.items():
            if self._revisions.get(workspace) != revision:
                self._core.health.learning.add(workspace)
                self.lanes.wake(workspace)
        self._revisions = served

    async def _rebuild(self, workspace: Workspace) -> None:
        core = self._core
        if workspace in self._ready:
            await asyncio.sleep(GATHER_SECONDS)
        revision = self._revisions.get(workspace)
        examples = await self._examples(workspace)
        try:
            lesson = await core.classifier.learn(examples) if examples else None
        except Exception as error:
            log_failure("Learning", error)
            lesson = None
        # The old layer goes even if the new one is rejected: it may hold what has since been undone or deleted.
        core.classifier.lessons.pop(workspace, None)
        if workspace in self._revisions:
            core.classifier.lessons |= {workspace: lesson} if lesson else {}
            self._ready.add(workspace)
        if self._revisions.get(workspace) == revision:
            core.health.learning.discard(workspace)
        core.new_work.set()

    async def _examples(self, workspace: Workspace) -> list[Post]:
        core = self._core
        if not core.settings.learning:
            return []
        async with core.database.read() as db:
            stored = await corrections.of_workspace(db, workspace)
        usable = [each for each in stored if core.may_learn_from(each.origin)]
        return await asyncio.to_thread(corrections.as_examples, usable)
