"""Finds what the model takes for decisions and tasks. It is too often wrong to do more than offer them."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from yoriai.bot.chat.call import Call
from yoriai.bot.digest.contents import Entry
from yoriai.bot.domain.messages import Message, MessageRef
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.bot.runtime.composing import stored_digest
from yoriai.bot.store import involvement, messages
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.outbox import Kind, Recipe
from yoriai.bot.wording import records as words

PERIOD = timedelta(days=14)
MOST_MESSAGES = 4000
"""More would keep the member waiting."""
MOST_OFFERS = 3


class Recent(NamedTuple):
    entries: Sequence[Entry] = ()
    """By rank."""
    tagged: Sequence[TaggedMessage] = ()
    note: str = ""
    """Says so if some channels were not looked at."""

    @property
    def messages(self) -> list[Message]:
        return [each.message for each in self.tagged]


async def recent_entries(call: Call, sources: Sequence[Channel]) -> Recent:
    """Of the first channel, and of as many more as time allows. For the `build` of `Quoting.compose`."""
    now, places, room = call.core.now(), [], MOST_MESSAGES
    async with call.core.database.read() as db:
        for channel in sources:
            count = await involvement.count_since(db, channel, now - PERIOD)
            if count <= room or channel is sources[0]:
                places.append(channel.place)
                room = max(0, room - count)
    recipe = Recipe(
        Kind.SUMMARY, tuple(places), now - PERIOD, now, call.language, call.core.settings.timezone, call.place
    )
    digest, discussions = await stored_digest(call.quoting, recipe, looks_back=False)
    note = call.say(words.OFFERS_PARTIAL, name=sources[0].name) if len(places) < len(sources) else ""
    return Recent(digest.entries, [tagged for each in discussions for tagged in each.messages], note)


async def row_id_of(call: Call, ref: MessageRef) -> int:
    """For a button. One that is gone by now is named by 0, which no message has."""
    async with call.core.database.read() as db:
        stored = await messages.by_ref(db, ref)
    return stored.id if stored else 0
