"""Gives stored messages their labels: live ones first, and each workspace in turn."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from yoriai.bot.analysis.service import size_class, size_of
from yoriai.bot.domain.messages import Workspace
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.bot.ports.health import log_failure
from yoriai.bot.runtime.core import Core
from yoriai.bot.store import emojis, messages, tagging
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Session
from yoriai.bot.store.messages import Stored
from yoriai.bot.workers.lanes import Lanes

LIVE_BATCH = 32
HISTORY_BATCH = 12
"""Small, because a live message that arrives meanwhile waits for it."""
BYTES_A_MESSAGE = 200
"""A batch of wordier messages holds fewer of them."""
HISTORY_TURN = 5
"""History gets one round in this many, even while live messages keep coming."""
MOST_SET_ASIDE = 200
"""History waits while so many messages are set aside."""


class _Aside(NamedTuple):
    size_class: int
    workspace: Workspace
    live: bool


class Tagger:
    """One lane goes through the queue. It sets each long message aside, for the lane of its size class."""

    def __init__(
        self, core: Core, is_ready: Callable[[Workspace], bool], on_tagged: Callable[[set[Channel]], None]
    ) -> None:
        """`on_tagged` is given the channels whose emojis must change."""
        self._core = core
        self._is_ready = is_ready
        self._on_tagged = on_tagged
        self._turns = count(1)
        self._last_turn: dict[tuple[int, Workspace], int] = {}
        self._aside: dict[int, _Aside] = {}
        """By row id. They stay in the store's queue until they are tagged."""
        self.lanes: Lanes[int | None] = Lanes("Tagging", self._work)

    async def _work(self, size: int | None) -> None:
        await (self._work_through_queue() if size is None else self._work_through_aside(size))

    async def _work_through_queue(self) -> None:
        for round_number in count(1):
            async with self._core.database.read() as db:
                found = await tagging.waiting_workspaces(db, but=list(self._aside))
            waiting = [workspace for workspace in found if self._is_ready(workspace)]
            live = [workspace for workspace in waiting if found[workspace]]
            has_room = len(self._aside) < MOST_SET_ASIDE
            if not (live or (waiting and has_room)):
                return
            for workspace in live:
                await self._tag_batch(workspace, live=True)
            if has_room and (not live or round_number % HISTORY_TURN == 0):
                await self._tag_batch(self._whose_turn(0, waiting), live=False)

    async def _work_through_aside(self, size: int) -> None:
        while waiting := {row: each for row, each in self._aside.items() if each.size_class == size}:
            first = {row: each for row, each in waiting.items() if each.live} or waiting
            workspace = self._whose_turn(size, [each.workspace for each in first.values()])
            row = next(row for row, each in first.items() if each.workspace == workspace)
            async with self._core.database.read() as db:
                stored = await messages.by_id(db, row)
            if stored and not stored.has_labels and self._is_ready(workspace):
                await self._tag_and_save(workspace, [stored], stored.live)
            del self._aside[row]
            self.lanes.wake(None)

    def _whose_turn(self, size: int, waiting: Sequence[Workspace]) -> Workspace:
        workspace = min(waiting, key=lambda each: self._last_turn.get((size, each), 0))
        self._last_turn[size, workspace] = next(self._turns)
        return workspace

    async def _tag_batch(self, workspace: Workspace, live: bool) -> None:
        limit = LIVE_BATCH if live else HISTORY_BATCH
        async with self._core.database.read() as db:
            waiting = await tagging.next_to_tag(db, workspace, live, limit, but=list(self._aside))
        batch, room = [], limit * BYTES_A_MESSAGE
        for stored in waiting:
            if size := size_class(stored.message):
                self._aside[stored.id] = _Aside(size, workspace, live)
                self.lanes.wake(size)
            elif room > 0:
                batch.append(stored)
                room -= size_of(stored.message)
        if batch:
            await self._tag_and_save(workspace, batch, live)

    async def _tag_and_save(self, workspace: Workspace, batch: Sequence[Stored], live: bool) -> None:
        core = self._core
        results = await self.tag(workspace, batch)
        async with core.database.write() as db:
            saved = await tagging.save_labels(db, list(zip(batch, results, strict=True)))
            to_react_in = await self._want_emojis(db, saved) if live else set()
        if live:
            core.health.tagging_delays.extend((core.now() - stored.changed_at).total_seconds() for stored in saved)
        self._on_tagged(to_react_in)

    async def tag(self, workspace: Workspace, batch: Sequence[Stored]) -> list[TaggedMessage]:
        """A message that the model fails on gets no labels, and takes no other with it."""
        try:
            return await self._core.classifier.tag(workspace, [stored.message for stored in batch])
        except Exception as error:
            if len(batch) > 1:
                return [tagged for stored in batch for tagged in await self.tag(workspace, [stored])]
            log_failure(f"Tagging message {batch[0].message.id}", error)
            self._core.health.could_not_tag(batch[0].channel.place, error, self._core.now())
            return [TaggedMessage(batch[0].message, ())]

    async def _want_emojis(self, db: Session, saved: Sequence[Stored]) -> set[Channel]:
        changed = set()
        for channel in {stored.channel for stored in saved}:
            most = self._core.platforms.of(channel.workspace).traits.max_reactions
            # Read back, because a moderator's corrections outrank the model.
            for stored in await messages.by_ids(db, channel, [each.id for each in saved if each.channel == channel]):
                if await emojis.want(db, stored, emojis.wanted_labels(stored, most), stored.changed_at):
                    changed.add(channel)
        return changed
