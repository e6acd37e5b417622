"""Brings the emojis that are shown in line with those that are wanted."""

from datetime import timedelta

from yoriai.bot.domain.activity import Activity
from yoriai.bot.ports.platform import Failure, PlatformError
from yoriai.bot.runtime.core import Core
from yoriai.bot.store import channels, emojis
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.emojis import Change
from yoriai.bot.workers.lanes import Lanes

STALE_AFTER = timedelta(minutes=5)
FORBIDDEN_REMOVAL_RETRY = timedelta(hours=1)


class Reactor:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.lanes: Lanes[int] = Lanes("Reacting", self._work)

    async def _work(self, channel_id: int) -> None:
        core = self._core
        while True:
            async with core.database.write() as db:
                channel = await channels.channel_by_id(db, channel_id)
                if channel is None or not core.is_connected(channel.workspace):
                    return
                stale = core.now() - STALE_AFTER if channel.active else core.now()
                core.health.dropped_reactions += await emojis.drop_stale(db, channel, stale)
                change = await emojis.begin_next(db, channel, core.now())
            if change is None:
                return
            await self._make(channel, change)

    async def _make(self, channel: Channel, change: Change) -> None:
        core = self._core
        if change.wanted:
            core.health.reaction_delays.append((core.now() - change.due).total_seconds())
        try:
            await core.platforms.of(channel.workspace).set_reaction(change.ref, change.label, change.wanted)
        except PlatformError as error:
            if error.failure is not Failure.REFUSED:
                core.health.failed(channel.place, Activity.REACTING, error)
            if error.failure is Failure.UNAVAILABLE:
                raise
            async with core.database.write() as db:
                if error.failure is Failure.FORBIDDEN and not change.wanted:
                    await emojis.postpone(db, channel, change, core.now() + FORBIDDEN_REMOVAL_RETRY)
                else:
                    await emojis.give_up(db, channel, change)
        else:
            core.health.worked(channel.place, Activity.REACTING)
            async with core.database.write() as db:
                await emojis.finish(db, channel, change)
