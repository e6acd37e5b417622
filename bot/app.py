"""The running bot, as adapters see it: they report events here, and pass on requests."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from datetime import UTC, datetime
from functools import partial

from yoriai.bot.analysis.service import ClassifierService
from yoriai.bot.chat.dispatch import answer
from yoriai.bot.chat.emoji_corrections import moderator_reacted
from yoriai.bot.domain.activity import Activity
from yoriai.bot.domain.emojis import LABEL_EMOJIS
from yoriai.bot.domain.messages import Message, MessageRef, Origin, Place, Workspace
from yoriai.bot.domain.views import Form, View
from yoriai.bot.ports.health import Health, log_failure
from yoriai.bot.ports.platform import Platform
from yoriai.bot.ports.requests import Request
from yoriai.bot.ports.settings import Settings
from yoriai.bot.runtime import retractions
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.enabling import follow_ledger, follow_settings
from yoriai.bot.runtime.ingest import erase, store_messages
from yoriai.bot.store import channels, emojis, names, outbox, reactions, rereading, workspaces
from yoriai.bot.store.channels import State
from yoriai.bot.store.database import Database
from yoriai.bot.store.erasure_record import Erased
from yoriai.bot.store.lock import sole_process
from yoriai.bot.store.restoring import drop_unfinished_restore
from yoriai.bot.workers.crew import Crew
from yoriai.bot.workers.lanes import Lanes
from yoriai.classifier.models import fingerprint, load_model
from yoriai.classifier.progress import Progress, no_progress
from yoriai.classifier.reading import Model

_Write = Callable[[], Awaitable[None]]


class Bot:
    """No event method raises for a full disk: what could not be written is written, or read again, later."""

    def __init__(self, core: Core) -> None:
        self.core = core
        self._crew = Crew(core)
        self._retries: Lanes[_Write] = Lanes("Storing", lambda write: write())

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        settings: Settings,
        model: Model | None = None,
        progress: Progress = no_progress,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> AsyncIterator["Bot"]:
        with sole_process(settings.data_dir):
            drop_unfinished_restore(settings.data_dir)
            async with Database.open(settings.data_dir) as database:
                classifier = ClassifierService(model or await asyncio.to_thread(load_model, settings.model, progress))
                await classifier.warm_up()
                core = Core(settings, database, classifier, now)
                with closing(classifier):
                    await follow_ledger(core)
                    async with database.write() as db:
                        await rereading.start_with(db, fingerprint(settings.model))
                    bot = cls(core)
                    try:
                        yield bot
                    finally:
                        await bot.stop_work()

    @property
    def settings(self) -> Settings:
        return self.core.settings

    @property
    def health(self) -> Health:
        return self.core.health

    async def stop_work(self) -> None:
        """Before the platforms' connections close. Events are still stored, and their work waits for the next start."""
        await self._retries.close()
        await self._crew.close()

    def attach(self, platform: Platform) -> None:
        self.core.platforms[platform.traits.origin] = platform

    async def connected(self, workspace: Workspace, listed_channels: Collection[str] = ()) -> None:
        """After each login, and each reconnection that may have missed events. The bot then catches up."""

        async def resume() -> None:
            await follow_settings(self.core, workspace, listed_channels)
            self.health.connected[workspace] = True
            self._crew.try_again_now()
            self.core.new_work.set()

        await self.missed_events(workspace)
        await self._persistently(resume)

    async def missed_events(self, workspace: Workspace) -> None:
        """For where requests can arrive before `connected` can be said. Nothing is then quoted unchecked."""
        for place in [place for place in self.core.watches if place.workspace == workspace]:
            del self.core.watches[place]

    async def access_changed(self, place: Place) -> None:
        """The bot may have been shut out of a channel, or let back in. It finds out which."""
        self.core.watches.pop(place.whole_channel, None)  # At once, for a post that is on its way.
        if await self.listens(place):
            self.core.catch_up(place.whole_channel)
            self._crew.try_again_now()

    async def renamed(self, workspace: Workspace, member: str, name: str) -> None:
        """Where the platform tells. A new name is also taken from each message that is read."""

        async def rename() -> None:
            async with self.core.database.write() as db:
                anonymous = self.core.platforms.of(workspace).traits.anonymous_name
                await names.follow(db, workspace, {member: name}, self.core.kept_since, anonymous)

        self.core.heard_names.note(workspace, member, name)
        await self._persistently(rename)

    async def disconnected(self, workspace: Workspace) -> None:
        self.health.connected[workspace] = False

    @contextmanager
    def polling(self, workspace: Workspace) -> Iterator[None]:
        """Around each poll of a platform that sends no events, so that a digest waits for its period's last posts."""
        began = self.core.now()
        self.health.polled_until.setdefault(workspace, began)  # What came before the first is left to catch-up.
        yield
        self.health.polled_until[workspace] = began

    async def removed(self, workspace: Workspace) -> None:
        """The platform's word that the bot was removed, and never an outage. Work stops, and erasure follows."""

        async def stop() -> None:
            async with self.core.database.write() as db:
                await workspaces.mark_removed(db, workspace, self.core.now())

        self.health.connected.pop(workspace, None)
        await self._persistently(stop)

    async def workspaces(self, origin: Origin) -> list[Workspace]:
        """Those that the store holds, among them any that removed the bot and await erasure."""
        async with self.core.database.read() as db:
            return await workspaces.on_platform(db, origin)

    async def listens(self, place: Place) -> bool:
        """Whether a channel's events matter."""
        async with self.core.database.read() as db:
            channel = await channels.find_channel(db, place)
            return channel is not None and await channels.is_followed(db, channel)

    async def channels(self, workspace: Workspace) -> list[Place]:
        async with self.core.database.read() as db:
            return [
                each.place for each in await channels.channels_of(db, workspace) if await channels.is_followed(db, each)
            ]

    async def receive(self, message: Message, *, current: bool = False) -> None:
        """A new or edited message. `current` says that it was just read whole, so its place and reactions stand."""
        write = partial(store_messages, self.core, message.place, [message], event=True, current=current)
        if message.edited:
            await self._retract(retractions.of_message(message.ref, message.text), write)
        else:
            await self._or_catch_up(message.place, write)
        self._crew.tag_now()

    async def deleted(self, ref: MessageRef) -> None:
        await self._retract(retractions.of_message(ref), partial(erase, self.core, ref.place, Erased.MESSAGE, ref.id))

    async def thread_deleted(self, place: Place) -> None:
        write = partial(erase, self.core, place, Erased.THREAD, place.thread or "")
        await self._retract(retractions.of_place(place), write)

    async def channel_deleted(self, place: Place) -> None:
        for kind in (Erased.CHANNEL, Erased.DISABLED):
            await self._retract(retractions.of_place(place), partial(erase, self.core, place, kind))

    async def reacted(self, ref: MessageRef, member: str, emoji: str, added: bool) -> None:
        """A person's reaction, never a bot's."""

        async def count() -> None:
            async with self.core.database.write() as db:
                channel = await channels.find_channel(db, ref.place)
                if channel and not added:
                    await reactions.remove_reaction(db, channel, ref.id, emoji, member)
                elif channel and channel.state is not State.OFF and not channel.removed:
                    await reactions.add_reaction(db, channel, ref.id, emoji, member, self.core.now())

        await self._or_catch_up(ref.place, count)
        try:
            await moderator_reacted(self.core, ref, member, emoji, added)
        except Exception as error:
            log_failure("Correcting by emoji", error)

    async def reactions_cleared(self, ref: MessageRef, emoji: str | None = None) -> None:
        async def clear() -> None:
            async with self.core.database.write() as db:
                if channel := await channels.find_channel(db, ref.place):
                    await reactions.clear_reactions(db, channel, ref.id, emoji)
                    labels = [label for label, shown in LABEL_EMOJIS.items() if emoji in (None, shown)]
                    await emojis.cleared(db, channel, ref.id, labels)

        await self._or_catch_up(ref.place, clear)

    async def handle(self, request: Request) -> View | Form:
        """Never raises, and checks every permission itself."""
        return await answer(self.core, request)

    async def answered(self, key: str, ref: MessageRef) -> None:
        """Where the answer to a request with a key now stands, on a platform that keeps answers."""

        async def note() -> None:
            async with self.core.database.write() as db:
                post = await outbox.with_key(db, ref.place.workspace, key)
                if post and post.recipe.kind is outbox.Kind.ANSWER:
                    await outbox.set_posted(db, post, ref)

        await self._persistently(note)

    async def bookmark(self, workspace: Workspace, name: str) -> str | None:
        """A small value that outlasts restarts, such as a poller's cursor."""
        async with self.core.database.read() as db:
            return await workspaces.bookmark(db, workspace, name)

    async def set_bookmark(self, workspace: Workspace, name: str, value: str) -> None:
        async with self.core.database.write() as db:
            await workspaces.set_bookmark(db, workspace, name, value)

    async def _or_catch_up(self, place: Place, write: _Write) -> None:
        try:
            await write()
        except sqlite3.OperationalError as error:
            self.health.failed(place, Activity.STORING, error)
            self.core.catch_up(place.whole_channel)

    async def _retract(self, retraction: retractions.Retraction, write: _Write) -> None:
        """The words go unquoted from this moment, however long the write takes."""

        async def store() -> None:
            await write()
            self.core.retractions.stored(retraction)

        self.core.retractions.heard(retraction)
        await self._persistently(store)

    async def _persistently(self, write: _Write) -> None:
        """For what catch-up might not find again."""
        try:
            await write()
        except sqlite3.OperationalError:
            self._retries.wake(write)
