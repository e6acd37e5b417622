"""After a change of models, reads the stored messages again. It shows no emojis, and leaves corrections alone."""

from collections.abc import Awaitable, Callable, Sequence

from yoriai.bot.domain.messages import Workspace
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.bot.runtime.core import Core
from yoriai.bot.store import rereading, tagging
from yoriai.bot.store.messages import Stored
from yoriai.bot.workers.lanes import Lanes
from yoriai.bot.workers.tagger import HISTORY_BATCH

TURN = 240
"""How many of a channel's messages are read before the next channel's, so that neighbours are linked together."""


class Rereader:
    def __init__(
        self,
        core: Core,
        is_ready: Callable[[Workspace], bool],
        tag: Callable[[Workspace, Sequence[Stored]], Awaitable[list[TaggedMessage]]],
    ) -> None:
        self._core, self._is_ready, self._tag = core, is_ready, tag
        self.lanes: Lanes[None] = Lanes("Reading again", self._work)

    async def _work(self, _: None) -> None:
        turns = [True]
        while any(turns):
            async with self._core.database.read() as db:
                waiting = await rereading.waiting_channels(db)
            turns = [await self._take_turn(channel_id) for channel_id in waiting]

    async def _take_turn(self, channel_id: int) -> bool:
        """Returns whether it got on."""
        database = self._core.database
        async with database.read() as db:
            queued = await rereading.queued(db, channel_id, TURN)
        for start in range(0, len(queued) or 1, HISTORY_BATCH):
            ids = queued[start : start + HISTORY_BATCH]
            async with database.read() as db:
                batch = await rereading.to_read(db, channel_id, ids)
            if batch and not self._is_ready(batch[0].channel.workspace):
                return False
            results = await self._tag(batch[0].channel.workspace, batch) if batch else []
            async with database.write() as db:
                await tagging.save_labels(db, list(zip(batch, results, strict=True)))
                await rereading.done_from(db, channel_id, min(ids, default=None))
        return True
