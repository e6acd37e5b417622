"""Starts reading a channel, at a moderator's word or because the settings list it."""

from collections.abc import Collection
from datetime import datetime, timedelta

from yoriai.bot.domain.messages import Place, Workspace
from yoriai.bot.runtime.core import Core
from yoriai.bot.store import channels, disabling, erasure_record, ledger, losses, outbox, workspaces
from yoriai.bot.store.channels import Channel, Loss, State
from yoriai.bot.store.database import Session
from yoriai.bot.store.outbox import Kind, Recipe, Stage

FIRST_HISTORY = timedelta(days=30)


async def enable(core: Core, db: Session, channel: Channel, resumed: datetime | None = None) -> None:
    """A channel that was off gets its notice, and has its recent history read. A paused one just resumes."""
    now = core.now()
    while await disabling.erase_batch(db, channel.id):  # What `disable` has left must not come back.
        pass
    await channels.set_state(db, channel, State.ON, resumed or now)
    await losses.regain(db, channel, Loss.UNLISTED)
    if channel.state is State.OFF:
        since = max(now - FIRST_HISTORY, core.kept_since, await erasure_record.forgotten_at(db, channel.place))
        await channels.start_history(db, channel, since, now)
        await _announce(core, db, channel, Kind.NOTICE)


async def follow_ledger(core: Core) -> None:
    """Applies the erasures that the database lacks. If some may be gone for good, each channel is told so first."""
    async with core.database.write() as db:
        if await ledger.reconcile(db):
            return
        for channel in await channels.all_channels(db):
            if channel.state is not State.OFF:
                await channels.set_owes_warning(db, channel, True)
                await _announce(core, db, channel, Kind.WARNING)


async def _announce(core: Core, db: Session, channel: Channel, kind: Kind) -> None:
    now, language = core.now(), await workspaces.language(db, channel.workspace) or core.settings.language
    recipe = Recipe(kind, (channel.place,), now, now, language, core.settings.timezone, channel.place)
    await outbox.add_post(db, recipe, Stage.WAITING, now)


async def follow_settings(core: Core, workspace: Workspace, listed: Collection[str]) -> None:
    """Acts only on changes to the list, so that a moderator's pause or disable outlasts a restart."""
    async with core.database.write() as db:
        await workspaces.add_workspace(db, workspace)
        for channel_id in listed:
            await channels.add_channel(db, Place(workspace, channel_id))
        for channel in await channels.channels_of(db, workspace):
            is_listed = channel.place.channel in listed
            if is_listed == channel.listed:
                continue
            await channels.set_listed(db, channel, is_listed)
            if not is_listed and channel.state is not State.OFF:
                await channels.set_state(db, channel, State.OFF, core.now())
                await losses.lose(db, channel, Loss.UNLISTED, core.now())
            elif is_listed and channel.state is State.OFF:
                await enable(core, db, channel)
        to_read = [each for each in await channels.channels_of(db, workspace) if await channels.is_followed(db, each)]
    for channel in to_read:
        core.catch_up(channel.place)
