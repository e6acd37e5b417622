"""After a change of models, reads the stored messages again. It shows no emojis, and leaves corrections alone."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from yoriai.bot.domain.messages import Workspace
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.bot.runtime.core import Core
from yoriai.bot.store import rereading
from yoriai.bot.store.messages import Stored
from yoriai.bot.workers.lanes import Lanes

BATCH = 4
"""Small, because a live message that arrives meanwhile waits for it, and this may go on for an hour."""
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
        """Returns whether it got on. It stops at a message without labels, which the tagger may owe emojis."""
        database = self._core.database
        for _ in range(TURN // BATCH):
            async with database.read() as db:
                batch = await rereading.next_to_read(db, channel_id, BATCH)
            if not all(stored.has_labels and self._is_ready(stored.channel.workspace) for stored in batch):
                return False
            results = await self._tag(batch[0].channel.workspace, list(map(_cut_as_judged, batch))) if batch else []
            async with database.write() as db:
                await rereading.save(db, channel_id, list(zip(batch, results, strict=True)))
            if not batch:
                break
        return True


def _cut_as_judged(stored: Stored) -> Stored:
    """A correction belongs to its sentence, which a new release might otherwise cut elsewhere."""
    tagged = stored.tagged
    if not any(score in (0, 1) for sentence in tagged.sentences for score in sentence.scores):
        return stored
    message = replace(tagged.message, spans=tuple(sentence.span for sentence in tagged.sentences))
    return replace(stored, tagged=replace(tagged, message=message))
