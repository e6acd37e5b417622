"""Queues what has fallen due: periodic digests and their previews, members' own digests, and reminders.

Each moves on in the transaction that queues its post, so that none is queued twice.
"""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta

from yoriai.bot.domain.messages import Place
from yoriai.bot.runtime.core import Core
from yoriai.bot.store import channels, marks, outbox, schedules, subscriptions
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Session
from yoriai.bot.store.outbox import Kind, Recipe, Stage
from yoriai.bot.store.schedules import Schedule
from yoriai.bot.store.subscriptions import Subscription


async def queue_what_is_due(core: Core, owing: Collection[Place]) -> None:
    """`owing` has the channels whose last digest is not yet out."""
    now = core.now()
    async with core.database.read() as db:
        digests = await channels.with_a_digest_due(db, now)
        previews = [await channels.channel_by_id(db, each) for each in await schedules.awaiting_a_preview(db, now)]
        reminders = [await channels.channel_by_id(db, each) for each in await marks.channels_to_remind_in(db, now)]
        subscribed = await subscriptions.due_by(db, now)
    for queue, due in ((_queue_digest, digests), (_queue_preview, previews), (_queue_reminders, reminders)):
        for channel in filter(None, due):
            if core.is_connected(channel.workspace) and (queue is _queue_reminders or channel.place not in owing):
                await queue(core, channel)
    for subscription in subscribed:
        if core.is_connected(subscription.workspace):
            await _queue_own_digest(core, subscription)


async def take_due_period(db: Session, channel: Channel, now: datetime) -> Schedule | None:
    """Moves a due schedule on, and returns it as it was but `due` at the period's end. Missed periods become one."""
    schedule = await schedules.schedule_of(db, channel)
    if schedule is None or schedule.due > now:
        return None
    until = max(schedule.due, schedule.recurrence.latest(now))
    await schedules.save_schedule(
        db, channel, replace(schedule, covered_until=until, due=schedule.recurrence.after(now))
    )
    return replace(schedule, due=until)


async def _queue_digest(core: Core, channel: Channel) -> None:
    language, now = await core.public_language(channel.workspace), core.now()
    async with core.database.write() as db:
        if schedule := await take_due_period(db, channel, now):
            if draft := await outbox.coming_digest(db, channel.place):
                await outbox.revise(db, draft, schedule.recipe(language))
                await outbox.share(db, draft, now)
            else:
                await outbox.add_post(db, schedule.recipe(language), Stage.WAITING, now)


async def _queue_preview(core: Core, channel: Channel) -> None:
    language, now = await core.public_language(channel.workspace), core.now()
    async with core.database.write() as db:
        schedule = await schedules.schedule_of(db, channel)
        if schedule and schedule.previewer and not await outbox.coming_digest(db, channel.place):
            recipe = replace(schedule.recipe(language), member=schedule.previewer)
            draft, directly = await outbox.add_post(db, recipe, Stage.PRIVATE, now), Place(channel.workspace, "")
            preview = replace(recipe, kind=Kind.PREVIEW, until=now, destination=directly, message=str(draft))
            await outbox.add_post(db, preview, Stage.WAITING, now)


async def _queue_reminders(core: Core, channel: Channel) -> None:
    language, zone, now = await core.public_language(channel.workspace), await core.zone_of(channel), core.now()
    async with core.database.write() as db:
        for message, owner, thread in await marks.take_due_reminders(db, channel, now):
            sources, directly = (channel.thread(thread),), Place(channel.workspace, "")
            recipe = Recipe(Kind.REMINDER, sources, now, now, language, zone, directly, message, owner)
            await outbox.add_post(db, recipe, Stage.WAITING, now)


async def _queue_own_digest(core: Core, due: Subscription) -> None:
    """It starts with every channel, of which the poster keeps those that the member can then read."""
    now, workspace, recurrence = core.now(), due.workspace, due.recurrence
    async with core.database.write() as db:
        if await subscriptions.subscription_of(db, workspace, due.member) != due:
            return
        until = max(due.due, recurrence.latest(now))
        await subscriptions.save(db, replace(due, covered_until=until, due=recurrence.after(now)))
        every = (each.place for each in await channels.channels_of(db, workspace) if each.is_source)
        if sources := tuple(place for place in every if place in due.sources or not due.sources):
            since, directly = due.covered_until + timedelta(microseconds=1), Place(workspace, "")
            recipe = Recipe(Kind.SUBSCRIPTION, sources, since, until, due.language, recurrence.zone, directly)
            await outbox.add_post(db, replace(recipe, member=due.member), Stage.WAITING, now)
