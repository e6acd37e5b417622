"""Works out each tagged message's leads, so that a digest has only to read them."""

import asyncio

from yoriai.bot.analysis.service import LINKS_AT_ONCE
from yoriai.bot.ports.health import log_failure
from yoriai.bot.runtime.core import Core
from yoriai.bot.store import channels, linking, messages
from yoriai.bot.workers.lanes import Lanes

BATCH = 40
GATHER_SECONDS = 0.5
"""Lets the reaction go out first, and lets neighbours share one look back."""


class Linker:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._turns = asyncio.Semaphore(LINKS_AT_ONCE)
        self.lanes: Lanes[int | None] = Lanes("Linking", self._work)
        """One for each channel, and None for the search for channels that wait."""

    async def _work(self, channel_id: int | None) -> None:
        await (self._wake_channels() if channel_id is None else self._link_channel(channel_id))

    async def _wake_channels(self) -> None:
        await asyncio.sleep(GATHER_SECONDS)
        async with self._core.database.read() as db:
            for channel_id in await linking.waiting_channels(db):
                self.lanes.wake(channel_id)

    async def _link_channel(self, channel_id: int) -> None:
        linked = BATCH
        while linked == BATCH:
            async with self._turns:
                linked = await self._link_batch(channel_id)

    async def _link_batch(self, channel_id: int) -> int:
        core = self._core
        async with core.database.read() as db:
            channel = await channels.channel_by_id(db, channel_id)
            ids, context_ids = await linking.next_to_link(db, channel_id, BATCH)
            if channel is None or not ids:
                return 0
            context = await messages.by_ids(db, channel, context_ids)
        targets = [stored for stored in context if stored.id in ids and stored.has_labels]
        try:
            linked = await core.classifier.link(
                [stored.tagged for stored in context],
                only={stored.message.id for stored in targets},
            )
        except Exception as error:
            log_failure(f"Linking in channel {channel.place.channel}", error)
            core.health.could_not_tag(channel.place, error, core.now())
            linked = [stored.tagged for stored in targets]
        async with core.database.write() as db:
            await linking.save_links(
                db, [(stored.id, stored.revision, tagged) for stored, tagged in zip(targets, linked, strict=True)]
            )
        return len(ids)
