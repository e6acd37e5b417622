"""The one rule for what may be quoted now. Whatever shows a member's words goes through a `Quoting`.

A message may be quoted if its channel is not lost or being erased, and the bot would have heard of its deletion: it
has been seen since the last gap in the platform's events. Any other is looked up first, or left out.
A post is put to the rule once more as it leaves.
"""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from datetime import datetime

from yoriai.bot.domain.messages import Message, MessageRef, Place
from yoriai.bot.domain.views import View
from yoriai.bot.ports.last_look import OutdatedError
from yoriai.bot.ports.platform import PlatformError
from yoriai.bot.runtime.checking import check_access, check_message
from yoriai.bot.runtime.core import Core, Watch
from yoriai.bot.runtime.ingest import store_as_read
from yoriai.bot.store import channels, disabling, messages
from yoriai.bot.store.channels import Channel
from yoriai.bot.wording import Language
from yoriai.bot.wording import notices as words

ANSWER_PATIENCE = 1.5
"""Seconds. A form must open within three."""
POST_PATIENCE = 90.0
POLLED_ANSWER_PATIENCE = 20.0
EVENTS_SUFFICE_FOR = 0.5
"""Seconds after a look-up. Looking again at every short wait would add to the load that caused the wait."""


@dataclass(frozen=True, slots=True)
class Composed:
    view: View
    quoted: tuple[Message, ...] = ()
    is_quiet: bool = False


@dataclass(slots=True)
class _Round:
    """Of look-ups, by `time.monotonic()`."""

    watches: dict[Place, Watch]
    began: float
    ended: float = float("inf")

    def is_old(self, held_up_at: float, grace: float) -> bool:
        """Whether another round would be fresher. On a slow or busy platform it would not."""
        return self.began < held_up_at or time.monotonic() - self.ended > max(grace, self.ended - self.began)


class Quoting:
    """For one answer or one post.

    A post that is `public` takes nothing on trust but what it `shows` already, since a gap may have begun unnoticed.
    """

    def __init__(self, core: Core, *, public: bool = False, shows: Collection[MessageRef] = ()) -> None:
        self.core = core
        self.public = public
        self.quoted: list[Message] = []
        """What the view was cleared to quote."""
        self.gave_up = False
        """Whether the platform failed or was slow, so that what could not be looked up is left out."""
        self.is_patient = False
        """Whether the member can wait, as for a file."""
        self._shows = shows
        self._began: float | None = None
        self._asked: set[Place] = set()
        self._closed: set[Place] = set()
        self._looked_up: dict[MessageRef, _Round] = {}
        self._barred: dict[MessageRef, Message] = {}

    async def allowed(self, candidates: Sequence[Message]) -> list[Message]:
        """Those that may be quoted just as they are given. For a short list that has been chosen already."""
        passed = [candidates[index] for index in await self._passing(candidates)]
        self.quoted += passed
        return passed

    async def confirms(self, message: Message) -> bool:
        """The same for one message that may not be shown in the end. If it is, add it to `quoted`."""
        return bool(await self._passing([message]))

    async def compose(self, build: Callable[[], Awaitable[Composed]], language: Language) -> Composed:
        """For a view that chooses among many. `build` reads the store, and skips what `may_use` and `offers` refuse.

        It is run again until all that it quotes has passed.
        """
        while True:
            composed = await build()
            passing = set(await self._passing(composed.quoted))
            failed = [each for index, each in enumerate(composed.quoted) if index not in passing]
            if not failed:
                break
            if all(self._barred.get(each.ref) == each for each in failed):
                raise RuntimeError("A view quotes what it was not offered.")
            self._barred |= {each.ref: each for each in failed}
        self.quoted += composed.quoted
        if self.gave_up and self._barred:
            return replace(composed, view=with_note(composed.view, words.SOME_UNCHECKED(language)))
        return composed

    async def still_stands(self, held_up_at: float) -> None:
        """The check for `last_look`. After a wait, or a gap in the events, it looks the quotes up again."""
        if not (quoted := self.quoted):
            return
        core, workspace = self.core, quoted[0].place.workspace
        rounds = [(each.place.whole_channel, its) for each in quoted if (its := self._looked_up.get(each.ref))]
        grace = EVENTS_SUFFICE_FOR if core.platforms.of(workspace).traits.sends_events else 0
        if any(its.is_old(held_up_at, grace) or its.watches[place] is not core.watch(place) for place, its in rounds):
            self._looked_up.clear()
            await self._look_up(quoted)
        if len(await self._standing(quoted)) < len(quoted) or not core.is_connected(workspace):
            raise OutdatedError

    def may_use(self, channel: Channel) -> bool:
        """Whether a channel may be a source. A refusal lasts, lest it return after the audience was checked."""
        if not channel.is_source:
            self._closed.add(channel.place)
        return channel.place not in self._closed

    def offers(self, message: Message) -> bool:
        """Whether `build` may choose a message of such a channel."""
        if self.gave_up and not self._is_known(message.ref, message.time):
            return False
        barred = self._barred.get(message.ref) if self._barred else None
        return barred is None or (barred.text, barred.author_name) != (message.text, message.author_name)

    async def sources(self, places: Sequence[Place]) -> tuple[Place, ...]:
        """Those that may be used, by the platform's own word. An outage raises."""
        usable = []
        for place in places:
            async with self.core.database.read() as db:
                channel = await channels.find_channel(db, place)
            if channel and self.may_use(channel) and await check_access(self.core, channel):
                usable.append(place)
            else:
                self._closed.add(place.whole_channel)
            self._asked.add(place.whole_channel)
        return tuple(usable)

    def _is_known(self, ref: MessageRef, posted: datetime | None) -> bool:
        if ref in self._looked_up:
            return True
        return (not self.public or ref in self._shows) and self.core.has_checked(ref.place, posted)

    async def _passing(self, quoted: Sequence[Message]) -> list[int]:
        if quoted and not self.gave_up:
            async with self.core.checking_turns[quoted[0].place.workspace] if self.public else nullcontext():
                await self._look_up(quoted)
        return await self._standing(quoted)

    async def _standing(self, quoted: Sequence[Message]) -> list[int]:
        unknown = {each.ref for each in quoted if not self._is_known(each.ref, each.time)}
        with self.core.retractions.during_a_read() as is_retracted:
            async with self.core.database.read() as db:
                standing = await messages.standing(db, quoted)
                erasing = [await channels.channel_by_id(db, each) for each in await disabling.unfinished(db)]
        disabled = {each.place for each in erasing if each}
        unknown |= {each.ref for each in quoted if each.place.whole_channel in disabled or is_retracted(each)}
        return [index for index in standing if quoted[index].ref not in unknown]

    async def _look_up(self, quoted: Sequence[Message]) -> None:
        core, workspace = self.core, quoted[0].place.workspace
        self._began = self._began or time.monotonic()
        is_quick = core.platforms.of(workspace).traits.sends_events and not self.is_patient
        patience = ANSWER_PATIENCE if is_quick else POLLED_ANSWER_PATIENCE
        seconds = POST_PATIENCE if self.public else self._began + patience - time.monotonic()
        places = {each.place.whole_channel for each in quoted}
        this_round = _Round({place: core.watch(place) for place in places}, time.monotonic())
        try:
            async with asyncio.timeout(seconds):
                unknown = [each.ref for each in quoted if not self._is_known(each.ref, each.time)]
                await self._look_up_together(unknown, this_round)
                await _all([self._look_up_in(place, quoted, this_round) for place in places])
        except (PlatformError, TimeoutError, sqlite3.OperationalError):
            self.gave_up = True
        this_round.ended = time.monotonic()

    async def _look_up_together(self, refs: Sequence[MessageRef], this_round: _Round) -> None:
        if not refs:
            return
        with self.core.retractions.during_a_read() as is_retracted:
            found = await self.core.platforms.of(refs[0].place.workspace).fetch_together(refs)
            for place in {each.place.whole_channel for each in found}:
                there = [each for each in found if each.place.whole_channel == place and not is_retracted(each)]
                await store_as_read(self.core, place, there, this_round.began)
        ids = {each.id for each in found}
        self._looked_up |= {ref: this_round for ref in refs if ref.id in ids}

    async def _look_up_in(self, place: Place, quoted: Sequence[Message], this_round: _Round) -> None:
        async with self.core.database.read() as db:
            channel = await channels.find_channel(db, place)
        if channel is None or channel.loss:
            return

        async def look_up(ref: MessageRef) -> None:
            await check_message(self.core, channel, ref)
            self._looked_up[ref] = this_round

        here = [each for each in quoted if each.place.whole_channel == place]
        unknown = {each.ref for each in here if not self._is_known(each.ref, each.time)}
        # Not every platform says when it shuts the bot out. Showing it a message proves that it has not.
        if not unknown and place not in self._asked and not any(each.ref in self._looked_up for each in here):
            await check_access(self.core, channel)
            self._asked.add(place)
        await _all([look_up(ref) for ref in unknown])


def with_note(view: View, note: str) -> View:
    return replace(view, footer=f"{view.footer}\n{note}".strip())


async def _all(work: Sequence[Awaitable[None]]) -> None:
    """One failure stops none of the others."""
    for outcome in await asyncio.gather(*work, return_exceptions=True):
        if outcome is not None:
            raise outcome
