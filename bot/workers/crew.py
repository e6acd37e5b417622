"""Looks in the store for work, and hands it to the workers."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from yoriai.bot.runtime.core import Core
from yoriai.bot.store import channels, disabling, emojis, workspaces
from yoriai.bot.store.channels import Channel
from yoriai.bot.workers.catch_up import CatchUp
from yoriai.bot.workers.housekeeper import finish_disabling, keep_house
from yoriai.bot.workers.lanes import Lanes
from yoriai.bot.workers.learner import Learner
from yoriai.bot.workers.linker import Linker
from yoriai.bot.workers.poster import Poster
from yoriai.bot.workers.reactor import Reactor
from yoriai.bot.workers.rereader import Rereader
from yoriai.bot.workers.tagger import Tagger

TICK_SECONDS = 1.0
SHORTEST_TICK_SECONDS = 0.05
HOUSEKEEPING_EVERY = timedelta(hours=1)
RECHECK_EVERY = timedelta(days=1)


class Crew:
    """It goes by the store alone, so it also takes up what `yoriai forget` or an import leaves there."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._learner = Learner(core)
        self._tagger = Tagger(core, self._learner.is_ready, self._after_tagging)
        self._rereader = Rereader(core, self._learner.is_ready, self._tagger.tag)
        self._linker = Linker(core)
        self._reactor = Reactor(core)
        self._poster = Poster(core)
        self._catch_up = CatchUp(core)
        self._scrubber: Lanes[None] = Lanes("Emptying the log", lambda _: core.database.scrub())
        self._housekeeper: Lanes[None] = Lanes("Housekeeping", lambda _: keep_house(core))
        self._disabler: Lanes[int] = Lanes("Disabling", lambda channel_id: finish_disabling(core, channel_id))
        self._ticker: Lanes[None] = Lanes("Looking for work", self._tick)
        self._scrubbed_revisions: int | None = None
        self._kept_house_at: datetime | None = None
        self._rechecked_at: dict[int, datetime] = {}
        self._ticker.wake(None)

    @property
    def workers(self) -> list[Lanes[Any]]:
        first: list[Lanes[Any]] = [*self._catch_up.lanes, self._scrubber, self._housekeeper, self._disabler]
        rest = (self._rereader, self._learner, self._tagger, self._linker, self._reactor, self._poster)
        return first + [each.lanes for each in rest]

    def tag_now(self) -> None:
        self._tagger.lanes.wake(None)

    def try_again_now(self) -> None:
        """For when an outage is over."""
        self._poster.lanes.hurry()
        self._reactor.lanes.hurry()

    async def close(self) -> None:
        for lanes in (self._ticker, *self.workers):
            await lanes.close()

    def _after_tagging(self, to_react_in: set[Channel]) -> None:
        for channel in to_react_in:
            self._reactor.lanes.wake(channel.id)
        self._linker.lanes.wake(None)

    async def _tick(self, _: None) -> None:
        new_work = self._core.new_work
        while True:
            new_work.clear()
            await self._hand_out_work()
            await asyncio.sleep(SHORTEST_TICK_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(TICK_SECONDS):
                    await new_work.wait()

    async def _hand_out_work(self) -> None:
        core, now = self._core, self._core.now()
        self._catch_up.start_requested()
        async with core.database.read() as db:
            self._learner.follow(await workspaces.present_workspaces(db))
            revisions = await workspaces.total_revisions(db)
            for channel_id in await emojis.waiting_channels(db, now):
                self._reactor.lanes.start(channel_id)
            for channel_id in await disabling.unfinished(db):
                self._disabler.start(channel_id)
        self._tagger.lanes.wake(None)
        self._rereader.lanes.wake(None)
        self._linker.lanes.wake(None)
        if revisions != self._scrubbed_revisions:
            self._scrubbed_revisions = revisions
            self._scrubber.wake(None)
        if self._kept_house_at is None or now - self._kept_house_at >= HOUSEKEEPING_EVERY:
            self._kept_house_at = now
            self._housekeeper.wake(None)
            await self._recheck_old_reads(now)
        await self._poster.take_up_work()

    async def _recheck_old_reads(self, now: datetime) -> None:
        """Events can go missing without any outage, and a channel can be shut without one."""
        core = self._core
        async with core.database.read() as db:
            for channel in await channels.all_channels(db):
                rechecked_at = max(channel.read_until, self._rechecked_at.setdefault(channel.id, now))
                if not core.is_connected(channel.workspace) or channel.place in core.health.behind:
                    continue
                self._catch_up.check_access(channel)
                if now - rechecked_at >= RECHECK_EVERY:
                    self._rechecked_at[channel.id] = now
                    self._catch_up.recheck(channel)
