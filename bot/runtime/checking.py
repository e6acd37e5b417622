"""Asks a platform what has become of a channel or a message, and stores the answer."""

import time

from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.ports.platform import Failure, PlatformError
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.ingest import erase, store_as_read
from yoriai.bot.store import losses
from yoriai.bot.store.channels import Channel, Loss, State
from yoriai.bot.store.erasure_record import Erased


async def check_access(core: Core, channel: Channel) -> bool:
    """Whether the bot can still read a channel. An outage raises."""
    try:
        await core.platforms.of(channel.workspace).channel_name(channel.place)
    except PlatformError as error:
        if error.failure is Failure.UNAVAILABLE:
            raise
        await lose_access(core, channel)
        return False
    return True


async def check_message(core: Core, channel: Channel, ref: MessageRef) -> bool:
    """Returns False if it is the whole channel that is out of sight. An outage raises."""
    began = time.monotonic()
    try:
        with core.retractions.during_a_read() as is_retracted:
            message = await core.platforms.of(channel.workspace).fetch(ref)
    except PlatformError as error:
        if error.failure is Failure.UNAVAILABLE:
            raise
        if not await check_access(core, channel):
            return False
        async with core.database.write() as db:
            await losses.lose_message(db, channel, ref.id, core.now())
        return True
    if message is None:
        await erase(core, ref.place, Erased.MESSAGE, ref.id)
    elif not is_retracted(message):  # On a forum, storing it would undo its deletion.
        await store_as_read(core, message.place, [message], began)
    return True


async def lose_access(core: Core, channel: Channel) -> None:
    async with core.database.write() as db:
        is_news = await losses.lose(db, channel, Loss.UNREADABLE, core.now())
    if is_news and channel.state is not State.OFF:
        core.catch_up(channel.place)  # It goes on trying, and so notices when access returns.
    core.new_work.set()
