"""The way into the store, for events and for history alike."""

from collections.abc import Sequence
from datetime import timedelta

from yoriai.bot.domain.messages import Message, Place
from yoriai.bot.runtime.bridging import follow_requests
from yoriai.bot.runtime.core import Core
from yoriai.bot.store import channels, erasure, intake
from yoriai.bot.store.erasure_record import Erased, Erasure
from yoriai.bot.store.intake import Arrival

LIVE_FOR = timedelta(minutes=5)
"""An event that comes later than this is old history, and gets no emoji."""


async def store_messages(core: Core, place: Place, messages: Sequence[Message], *, event: bool, current: bool) -> None:
    """Commits messages of one channel, if it is being read."""
    now, traits = core.now(), core.platforms.of(place.workspace).traits
    live = event and all(message.time is None or now - message.time < LIVE_FOR for message in messages)
    for message in messages if live else ():
        core.heard_names.note(place.workspace, message.author, message.author_name)
    async with core.database.write() as db:
        channel = await channels.find_channel(db, place)
        if traits.messages_move:
            for message in messages:
                await intake.follow_move(db, message, channel, now)
        if channel and not channel.removed:
            await follow_requests(db, messages, now)
            arrival = Arrival(now, core.kept_since, live, current, not traits.messages_move, traits.anonymous_name)
            await intake.save_messages(db, channel, messages, arrival)


async def store_as_read(core: Core, place: Place, messages: Sequence[Message], read_began: float) -> None:
    """Commits what the platform was asked for at that `time.monotonic()`, with any name that was heard since."""
    await store_messages(core, place, core.heard_names.applied(messages, read_began), event=False, current=True)


async def erase(core: Core, place: Place, kind: Erased, target: str = "") -> None:
    """Carries out a deletion, if the bot has ever read the channel."""
    async with core.database.write() as db:
        if await channels.find_channel(db, place):
            await erasure.erase(db, Erasure(place.workspace, kind, core.now(), place.channel, target))
    core.new_work.set()
