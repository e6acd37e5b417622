"""Gives stored messages their labels: live ones first, and each workspace in turn."""

from collections.abc import Callable, Sequence
from itertools import count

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
HISTORY_TURN = 5
"""History gets one round in this many, even while live messages keep coming."""


class Tagger:
    def __init__(
        self, core: Core, is_ready: Callable[[Workspace], bool], on_tagged: Callable[[set[Channel]], None]
    ) -> None:
        """`on_tagged` is given the channels whose emojis must change."""
        self._core = core
        self._is_ready = is_ready
        self._on_tagged = on_tagged
        self._turns = count(1)
        self._last_turn: dict[Workspace, int] = {}
        self.lanes: Lanes[None] = Lanes("Tagging", self._work)

    async def _work(self, _: None) -> None:
        for round_number in count(1):
            async with self._core.database.read() as db:
                found = await tagging.waiting_workspaces(db)
            waiting = [workspace for workspace in found if self._is_ready(workspace)]
            if not waiting:
                return
            live = [workspace for workspace in waiting if found[workspace]]
            for workspace in live:
                await self._tag_batch(workspace, live=True)
            if not live or round_number % HISTORY_TURN == 0:
                workspace = min(waiting, key=lambda each: self._last_turn.get(each, 0))
                self._last_turn[workspace] = next(self._turns)
                await self._tag_batch(workspace, live=False)

    async def _tag_batch(self, workspace: Workspace, live: bool) -> None:
        core = self._core
        async with core.database.read() as db:
            batch = await tagging.next_to_tag(db, workspace, live, LIVE_BATCH if live else HISTORY_BATCH)
        if not batch:
            return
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
