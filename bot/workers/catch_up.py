"""Reads history: what a new channel already holds, what an outage hid, and the edits and deletions since."""

import asyncio
import time
from collections import defaultdict, deque
from datetime import datetime, timedelta

from yoriai.bot.domain.activity import Activity
from yoriai.bot.domain.messages import Message, MessageRef, Place, Workspace
from yoriai.bot.ports.platform import CLOCK_SKEW, Failure, PlatformError
from yoriai.bot.runtime.checking import check_access, check_message, lose_access
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.ingest import store_as_read
from yoriai.bot.store import channels, losses, messages, outliving
from yoriai.bot.store.channels import Channel, Loss, State
from yoriai.bot.workers.lanes import Lanes

RECENT = timedelta(days=14)
SHORT_GAP = timedelta(days=2)
BATCH = 50
READS_PER_WORKSPACE = 2
LOOKUPS_PER_MINUTE = 10
"""Of records that outlive their messages, in each workspace. Commands need the rest of the rate limit."""
REST_PER_SECOND_READ = 4
"""After a channel's whole history, so that frequent gaps cannot keep a large workspace reading all day."""


class CatchUp:
    """Each step has its lanes, so that no channel's digest waits for another's recheck.

    A short gap is filled first. Then the recent messages are checked, then the older, then what outlives them.
    """

    def __init__(self, core: Core) -> None:
        self._core = core
        self._slots: dict[tuple[Workspace, str], asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(READS_PER_WORKSPACE)
        )
        self._resting_until: dict[Place, float] = {}
        self._lookups: dict[Workspace, deque[float]] = defaultdict(lambda: deque(maxlen=LOOKUPS_PER_MINUTE))
        self._gaps: Lanes[Place] = Lanes("Catching up", self._fill_gap)
        self._recent: Lanes[Place] = Lanes("Rechecking", self._recheck_recent)
        self._older: Lanes[Place] = Lanes("Rechecking older messages", self._recheck_older)
        self._records: Lanes[Place] = Lanes("Rechecking records", self._recheck_records)
        self._access: Lanes[Place] = Lanes("Checking access", self._check_access)
        self.lanes = [self._gaps, self._recent, self._older, self._records, self._access]

    def start_requested(self) -> None:
        while self._core.to_catch_up:
            place = self._core.to_catch_up.pop()
            # While the disk is full every message asks for this, and the platform must not be read as often.
            self._gaps.wake(place, hurry=(place, Activity.STORING) not in self._core.health.problems)

    def recheck(self, channel: Channel) -> None:
        (self._records if channel.state is State.OFF else self._recent).start(channel.place)

    def check_access(self, channel: Channel) -> None:
        self._access.start(channel.place)

    async def _fill_gap(self, place: Place) -> None:
        core = self._core
        async with self._slots[place.workspace, "gap"]:
            channel = await self._followed(place)
            if channel and channel.state is State.OFF:
                self._records.wake(place, hurry=True)
            elif channel and channel.owes_warning:
                return  # It stays behind until the warning is posted.
            elif channel and core.now() - channel.read_until < SHORT_GAP:
                await self._read(channel, channel.read_until - CLOCK_SKEW, find_deleted=False)
                self._recent.wake(place, hurry=True)
            elif channel:
                await self._read_recent(channel)
        if place not in core.to_catch_up and not self._gaps.is_woken(place):
            core.health.behind.discard(place)
            core.new_work.set()

    async def _recheck_recent(self, place: Place) -> None:
        async with self._slots[place.workspace, "recent"]:
            if (channel := await self._followed(place)) and channel.is_source:
                await self._read_recent(channel)

    async def _read_recent(self, channel: Channel) -> None:
        since = min(channel.read_until - CLOCK_SKEW, self._core.now() - RECENT)
        await self._read(channel, since, find_deleted=True)
        (self._older if since > self._earliest(channel) else self._records).wake(channel.place, hurry=True)

    async def _recheck_older(self, place: Place) -> None:
        await asyncio.sleep(self._resting_until.get(place, 0) - time.monotonic())
        async with self._slots[place.workspace, "older"]:
            if (channel := await self._followed(place)) and channel.is_source:
                began = time.monotonic()
                await self._read(channel, self._earliest(channel), find_deleted=True)
                self._resting_until[place] = time.monotonic() + REST_PER_SECOND_READ * (time.monotonic() - began)
                self._records.wake(place, hurry=True)

    async def _recheck_records(self, place: Place) -> None:
        channel = await self._followed(place)
        if channel is None or channel.loss:
            return
        async with self._core.database.read() as db:
            kept = await outliving.beyond_history(db, channel.id, self._earliest(channel), 24 * 60 * LOOKUPS_PER_MINUTE)
        for message, thread in kept.items():
            await self._take_turn(place.workspace)
            if not await check_message(self._core, channel, MessageRef(channel.thread(thread), message)):
                return

    async def _take_turn(self, workspace: Workspace) -> None:
        turns, now = self._lookups[workspace], time.monotonic()
        turns.append(max(now, turns[0] + 60) if len(turns) == turns.maxlen else now)
        await asyncio.sleep(turns[-1] - now)

    async def _check_access(self, place: Place) -> None:
        """An enabled channel is regained by reading it, which the lane of gaps keeps trying."""
        async with self._slots[place.workspace, "access"]:
            channel = await self._followed(place)
            readable = channel is not None and await check_access(self._core, channel)
        if channel and readable and channel.state is State.OFF and channel.loss is Loss.UNREADABLE:
            async with self._core.database.write() as db:
                await losses.regain(db, channel, Loss.UNREADABLE)
            self._records.wake(place, hurry=True)

    async def _followed(self, place: Place) -> Channel | None:
        async with self._core.database.read() as db:
            channel = await channels.find_channel(db, place)
            followed = channel is not None and await channels.is_followed(db, channel)
        if channel is None or channel.state is State.OFF or channel.removed:
            self._core.health.worked(place, Activity.READING)
        return channel if followed else None

    def _earliest(self, channel: Channel) -> datetime:
        return max(channel.history_from, self._core.kept_since)

    async def _read(self, channel: Channel, since: datetime, find_deleted: bool) -> None:
        core, place = self._core, channel.place
        began, since, watch = core.now(), max(since, self._earliest(channel)), core.watch(place)
        with core.health.watching(place, Activity.READING):
            async with core.database.read() as db:
                unseen = await messages.threads_since(db, channel, since) if find_deleted else {}
            try:
                name = await core.platforms.of(channel.workspace).channel_name(place)
                await self._store_history(place, since, unseen)
            except PlatformError as error:
                if error.failure is not Failure.UNAVAILABLE:
                    await lose_access(core, channel)
                raise
            async with core.database.write() as db:
                await channels.finish_reading(db, channel, name, began)
                await losses.regain(db, channel, Loss.UNREADABLE)
            # Being absent from history proves nothing, so the platform is asked about the message itself.
            for message_id, thread in unseen.items():
                if not await check_message(core, channel, MessageRef(channel.thread(thread), message_id)):
                    return
        if find_deleted:
            watch.checked_from = min(since, watch.checked_from or since)
        core.health.worked(place, Activity.STORING)
        core.new_work.set()

    async def _store_history(self, place: Place, since: datetime, unseen: dict[str, str | None]) -> None:
        batch: list[Message] = []
        began = time.monotonic()
        async for message in self._core.platforms.of(place.workspace).history(place, since):
            unseen.pop(message.id, None)
            batch.append(message)
            if len(batch) == BATCH:
                await self._store(place, batch, began)
                batch = []
        await self._store(place, batch, began)

    async def _store(self, place: Place, batch: list[Message], read_began: float) -> None:
        if batch:
            await store_as_read(self._core, place, batch, read_began)
            self._core.new_work.set()
