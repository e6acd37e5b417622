"""Reads history: what a new channel already holds, what an outage hid, and the edits and deletions since."""

import asyncio
from collections import defaultdict
from datetime import datetime, timedelta

from yoriai.bot.domain.activity import Activity
from yoriai.bot.domain.messages import Message, MessageRef, Place, Workspace
from yoriai.bot.ports.platform import CLOCK_SKEW, Failure, PlatformError
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.ingest import erase, store_messages
from yoriai.bot.store import channels, messages
from yoriai.bot.store.channels import Channel, State
from yoriai.bot.store.erasure import Erased
from yoriai.bot.workers.lanes import Lanes

RECHECKED = timedelta(days=14)
SHORT_GAP = timedelta(days=2)
BATCH = 50
READS_PER_WORKSPACE = 2


class CatchUp:
    """A short gap is filled first, in a lane of its own, so that no channel's digest waits for another's recheck."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._slots: dict[tuple[Workspace, bool], asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(READS_PER_WORKSPACE)
        )
        self.gaps: Lanes[Place] = Lanes("Catching up", self._fill_gap)
        self.rechecks: Lanes[Place] = Lanes("Rechecking", self._recheck)

    def start_requested(self) -> None:
        while self._core.to_catch_up:
            place = self._core.to_catch_up.pop()
            # While the disk is full every message asks for this, and the platform must not be read as often.
            self.gaps.wake(place, hurry=(place, Activity.STORING) not in self._core.health.problems)

    async def _fill_gap(self, place: Place) -> None:
        core = self._core
        async with self._slots[place.workspace, False]:
            if channel := await self._readable(place):
                short = core.now() - channel.read_until < SHORT_GAP
                await self._read(channel, channel.read_until - CLOCK_SKEW, find_deleted=not short)
                if short:
                    self.rechecks.wake(place, hurry=True)
        if place not in core.to_catch_up and not self.gaps.is_woken(place):
            core.health.behind.discard(place)
            core.new_work.set()

    async def _recheck(self, place: Place) -> None:
        async with self._slots[place.workspace, True]:
            if channel := await self._readable(place):
                await self._read(channel, channel.read_until - CLOCK_SKEW, find_deleted=True)

    async def _readable(self, place: Place) -> Channel | None:
        async with self._core.database.read() as db:
            channel = await channels.find_channel(db, place)
        if channel is None or channel.state is State.OFF or channel.removed:
            self._core.health.worked(place, Activity.READING)
            return None
        return channel

    async def _read(self, channel: Channel, since: datetime, find_deleted: bool) -> None:
        core, place = self._core, channel.place
        began, platform = core.now(), core.platforms.of(channel.workspace)
        since = max(min(since, began - RECHECKED) if find_deleted else since, channel.history_from, core.kept_since)
        with core.health.watching(place, Activity.READING):
            name = await platform.channel_name(place)
            async with core.database.read() as db:
                unseen = await messages.threads_since(db, channel, since) if find_deleted else {}
            batch: list[Message] = []
            async for message in platform.history(place, since):
                unseen.pop(message.id, None)
                batch.append(message)
                if len(batch) == BATCH:
                    await self._store(place, batch)
                    batch = []
            await self._store(place, batch)
            async with core.database.write() as db:
                await channels.finish_reading(db, channel, name, began)
            for message_id, thread in unseen.items():
                await self._look_for(MessageRef(channel.thread(thread), message_id))
        core.health.worked(place, Activity.STORING)

    async def _look_for(self, ref: MessageRef) -> None:
        """Being absent from history proves nothing, so the platform is asked about the message itself."""
        try:
            message = await self._core.platforms.of(ref.place.workspace).fetch(ref)
        except PlatformError as error:
            # A thread that the bot can no longer enter must not stop the rest of its channel.
            if error.failure is Failure.UNAVAILABLE or (error.failure is Failure.FORBIDDEN and not ref.place.thread):
                raise
            return
        if message is None:
            await erase(self._core, ref.place, Erased.MESSAGE, ref.id)
        else:
            await self._store(message.place, [message])

    async def _store(self, place: Place, batch: list[Message]) -> None:
        if batch:
            await store_messages(self._core, place, batch, event=False, current=True)
            self._core.new_work.set()
