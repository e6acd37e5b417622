"""Retention, and the erasure of workspaces that have removed the bot and of channels that are lost or disabled."""

from datetime import timedelta

from yoriai.bot.runtime.core import Core
from yoriai.bot.store import channels, disabling, erasure, losses, retention, workspaces
from yoriai.bot.store.erasure_record import Erased, Erasure

TIME_TO_RECONNECT = timedelta(minutes=10)
"""Access may have returned while the bot was down."""
PRIVATE_BUTTONS_LIFE = timedelta(days=7)
TAGGING_FAILURE_LIFE = timedelta(days=1)


async def finish_disabling(core: Core, channel_id: int) -> None:
    more = True
    while more:
        async with core.database.write() as db:
            more = await disabling.erase_batch(db, channel_id)


async def keep_house(core: Core) -> None:
    now, database = core.now(), core.database
    core.health.expire_tagging_failures(now - TAGGING_FAILURE_LIFE)
    async with database.write() as db:
        for workspace in await workspaces.removed_before(db, now - losses.GRACE):
            await erasure.erase(db, Erasure(workspace, Erased.WORKSPACE, now))
        await retention.expire_private_summaries(db, now - PRIVATE_BUTTONS_LIFE)
        every_channel = await channels.all_channels(db)
    for channel in every_channel:
        more = True
        while more:
            async with database.write() as db:
                more = await retention.expire_messages(db, channel, core.kept_since)
        async with database.write() as db:
            if now - core.started >= TIME_TO_RECONNECT:
                await losses.erase_overdue(db, channel, now)
            await retention.expire_traces(db, channel, core.kept_since)
    await database.scrub()
