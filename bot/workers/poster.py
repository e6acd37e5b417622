"""Works through the outbox, and sends each post exactly once."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from datetime import datetime, timedelta

from yoriai.bot.digest import lookback
from yoriai.bot.domain.activity import Activity
from yoriai.bot.domain.messages import MessageRef, Place
from yoriai.bot.domain.views import View
from yoriai.bot.ports.last_look import OutdatedError, checked_by
from yoriai.bot.ports.platform import CLOCK_SKEW, Failure, PlatformError
from yoriai.bot.runtime.composing import may_show
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.direct import readable_sources
from yoriai.bot.runtime.posts import ANSWER_LIFE, UncheckedError, compose_post
from yoriai.bot.runtime.quoting import Quoting
from yoriai.bot.store import channels, linking, outbox, schedules, subscriptions
from yoriai.bot.store.channels import State
from yoriai.bot.store.database import Session
from yoriai.bot.store.outbox import BotPost, Kind, Recipe, Stage
from yoriai.bot.workers.lanes import Lanes
from yoriai.bot.workers.rewriting import rewrite
from yoriai.bot.workers.timetable import queue_what_is_due, take_due_period

DIRECT_LIFE = timedelta(days=1)
WHOLE_WITHIN = timedelta(minutes=10)
"""For so long a post waits for a platform that fails to show one of its quotes. Then it goes without."""


class HeldBackError(PlatformError):
    def __init__(self) -> None:
        super().__init__(Failure.FORBIDDEN, "the destination has readers who cannot see the source")


class Poster:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.lanes: Lanes[int] = Lanes("Posting", self._work)
        self._direct_turns = asyncio.Semaphore(2)
        """Members' own digests fall due together, and a channel's must not queue behind them all."""

    async def take_up_work(self) -> None:
        """Posts that must wait cost no query each, or their asking would slow the backlog that they wait for."""
        core = self._core
        async with core.database.read() as db:
            unfinished = await outbox.unfinished(db)
            backlog = await _backlog(db, [post.recipe for post in unfinished]) if unfinished else {}
            lost = await channels.lost_places(db) if unfinished else set()
        for post in unfinished:
            ready = post.stage is not Stage.WAITING or self._is_ready(post.recipe, backlog, lost)
            if ready and core.is_connected(post.recipe.destination.workspace):
                self.lanes.start(post.id)
        unsent = [post.recipe for post in unfinished if post.stage is not Stage.POSTED]
        await queue_what_is_due(core, {recipe.sources[0] for recipe in unsent if recipe.kind is Kind.DIGEST})

    async def _work(self, post_id: int) -> None:
        core = self._core
        async with core.database.read() as db:
            post = await outbox.find_post(db, post_id)
        if post is None or not core.is_connected(post.recipe.destination.workspace):
            return
        try:
            if post.stage is Stage.SENDING:
                await self._settle(post)
            elif post.stage is Stage.WAITING:
                async with self._direct_turns if post.recipe.kind.is_direct else nullcontext():
                    await self._send(post)
            elif post.stage is Stage.POSTED and post.outdated and await rewrite(core, post):
                self._worked(post)
        except OutdatedError:  # No trouble for status. The next try first asks whether an earlier attempt went through.
            raise PlatformError(Failure.UNAVAILABLE, "a quote changed on the way") from None
        except HeldBackError:
            core.health.failed(post.recipe.sources[0], Activity.AUDIENCE)
            raise
        except Exception as error:
            async with core.database.read() as db:
                out_of_reach = post.recipe.destination.whole_channel in await channels.lost_places(db)
            if not out_of_reach:  # Status says that already.
                activity = Activity.WHISPERING if post.recipe.kind.is_direct else Activity.POSTING
                core.health.failed(post.recipe.sources[0], activity, error)
            raise

    async def _settle(self, post: BotPost) -> None:
        """Finds out whether an attempt with no known outcome reached the platform."""
        recipe, since = post.recipe, post.created_at - CLOCK_SKEW
        platform = self._core.platforms.of(recipe.destination.workspace)
        try:
            if recipe.kind.is_direct:
                found = await platform.find_direct_post(recipe.sources[0].whole_channel, recipe.member, post.key, since)
            else:
                found = await platform.find_post(recipe.destination, post.key, since)
        except PlatformError as error:
            if error.failure is not Failure.REFUSED:
                raise
            found = None
        async with self._core.database.write() as db:
            await (outbox.set_posted(db, post, found) if found else outbox.set_stage(db, post, Stage.WAITING))
            if found:
                await self._lift_warning(db, post)
        if found:
            self._worked(post)
        else:
            self.lanes.wake(post.id)

    async def _send(self, post: BotPost) -> None:
        core = self._core
        recipe = await (self._direct_recipe_now(post) if post.recipe.kind.is_direct else self._recipe_now(post))
        if recipe is None:
            return
        if not await self._is_ready_now(recipe):
            return
        quoting = Quoting(core, public=True)
        is_cleared = recipe.kind in (Kind.NOTICE, Kind.WARNING) or recipe.kind.is_direct
        sources = () if is_cleared else await quoting.sources(recipe.sources)
        if not await may_show(core, sources, recipe.destination):
            raise HeldBackError
        composed = await compose_post(quoting, post, recipe)
        if quoting.gave_up and (core.now() - post.created_at < WHOLE_WITHIN or recipe.kind is Kind.REMINDER):
            raise UncheckedError
        if not await self._is_ready_now(recipe):  # Checking the quotes may have found an edit, or a loss.
            return
        if composed.is_quiet and recipe.kind in (Kind.DIGEST, Kind.SUBSCRIPTION, Kind.REMINDER):
            await self._drop(post)
            return
        async with core.database.write() as db:
            if not await outbox.begin_sending(db, post):
                return
            if quoting.gave_up:  # A rewrite adds what it goes without.
                await outbox.set_outdated(db, post)
        try:
            with checked_by(quoting.still_stands):
                ref = await self._deliver(recipe, composed.view, post.key)
        except PlatformError as error:
            if error.failure is Failure.REFUSED and recipe.kind.is_direct:
                async with core.database.write() as db:
                    await subscriptions.set_unreachable(db, recipe.destination.workspace, recipe.member)
                    await outbox.delete_post(db, post)
                return
            if error.failure is not Failure.UNAVAILABLE:
                async with core.database.write() as db:
                    await outbox.set_stage(db, post, Stage.WAITING)
            raise
        core.shown[post.id] = {each.ref for each in composed.quoted}
        async with core.database.write() as db:
            await outbox.set_posted(db, post, ref)
            await self._lift_warning(db, post)
        self._worked(post)

    async def _deliver(self, recipe: Recipe, view: View, key: str) -> MessageRef:
        platform = self._core.platforms.of(recipe.destination.workspace)
        if recipe.kind.is_direct:
            return await platform.post_directly(recipe.sources[0].whole_channel, recipe.member, view, key)
        return await platform.post(recipe.destination, view, key)

    async def _direct_recipe_now(self, post: BotPost) -> Recipe | None:
        """With the sources that its member can read now. None if it should not be sent."""
        core, recipe = self._core, post.recipe
        is_late = core.now() - post.created_at > DIRECT_LIFE
        if recipe.kind is Kind.PREVIEW:
            async with core.database.read() as db:
                draft = await outbox.find_post(db, int(recipe.message or 0))
            is_late = is_late or draft is None or draft.stage is not Stage.PRIVATE
        if is_late or not (sources := await readable_sources(core, recipe)):
            await self._drop(post)
            return None
        async with core.database.write() as db:
            await outbox.revise(db, post, replace(recipe, sources=sources))
        return replace(recipe, sources=sources)

    async def _recipe_now(self, post: BotPost) -> Recipe | None:
        """A waiting post as it should now be sent: a digest follows its schedule. None if it should not be."""
        core, recipe = self._core, post.recipe
        async with core.database.read() as db:
            channel = await channels.find_channel(db, recipe.sources[0])
            schedule = await schedules.schedule_of(db, channel) if channel else None
        expired = recipe.kind in (Kind.SUMMARY, Kind.LABELS) and core.now() - post.created_at > ANSWER_LIFE
        if channel is None or channel.state is State.OFF or expired or (recipe.kind is Kind.DIGEST and not schedule):
            await self._drop(post)
            return None
        if recipe.kind is not Kind.DIGEST or schedule is None:
            return recipe
        if not channel.active:
            return None
        current = replace(recipe, sources=schedule.sources, destination=schedule.destination)
        if current != recipe or schedule.due <= core.now():
            async with core.database.write() as db:
                if due := await take_due_period(db, channel, core.now()):
                    current = replace(current, until=due.due)
                    await outbox.delete_coming_digest(db, channel.place)
                await outbox.revise(db, post, current)
        return current

    async def _is_ready_now(self, recipe: Recipe) -> bool:
        async with self._core.database.read() as db:
            return self._is_ready(recipe, await _backlog(db, [recipe]), await channels.lost_places(db))

    def _is_ready(self, recipe: Recipe, backlog: Mapping[Place, datetime], lost: Collection[Place]) -> bool:
        """A periodic digest waits for catch-up, for a poll after its period, and for its period's labels and links.

        It goes without the sources that are lost, unless that is all of them.
        """
        if not recipe.kind.awaits_its_period:
            return True
        health = self._core.health
        if health.polled_until.get(recipe.destination.workspace, recipe.until) < recipe.until:
            return False
        sources = [source for source in recipe.sources if source not in lost]
        waiting = (each in health.behind or (each in backlog and backlog[each] <= recipe.until) for each in sources)
        return (bool(sources) or recipe.kind.is_direct) and not any(waiting)

    async def _drop(self, post: BotPost) -> None:
        async with self._core.database.write() as db:
            await outbox.delete_post(db, post)
            await self._lift_warning(db, post)
        self._core.health.worked(
            post.recipe.sources[0], Activity.WHISPERING if post.recipe.kind.is_direct else Activity.AUDIENCE
        )

    async def _lift_warning(self, db: Session, post: BotPost) -> None:
        if post.recipe.kind is Kind.WARNING and (channel := await channels.find_channel(db, post.recipe.sources[0])):
            await channels.set_owes_warning(db, channel, False)

    def _worked(self, post: BotPost) -> None:
        if post.recipe.kind is Kind.WARNING:
            self._core.catch_up(post.recipe.sources[0])
        for activity in (Activity.WHISPERING,) if post.recipe.kind.is_direct else (Activity.POSTING, Activity.AUDIENCE):
            self._core.health.worked(post.recipe.sources[0], activity)


async def _backlog(db: Session, recipes: Sequence[Recipe]) -> dict[Place, datetime]:
    """Less what is too old for them to draw on, which after an upgrade may be read again for a long while."""
    return await linking.unfinished_since(db, min(lookback(each.since, each.until) for each in recipes))
