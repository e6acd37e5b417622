"""One request, and the checks that its handler makes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar
from zoneinfo import ZoneInfo

from yoriai.bot.domain.discussion import Mark
from yoriai.bot.domain.messages import MessageRef, Place, Workspace
from yoriai.bot.domain.views import Button, Item, View, numbered
from yoriai.bot.ports.platform import Failure, Platform, PlatformError
from yoriai.bot.ports.requests import Request
from yoriai.bot.runtime.composing import Viewer
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.quoting import Quoting
from yoriai.bot.store import channels, marks, messages, outbox
from yoriai.bot.store.channels import Channel, State
from yoriai.bot.store.marks import Record
from yoriai.bot.store.messages import Stored
from yoriai.bot.wording import Language, Phrase, personal
from yoriai.bot.wording import replies as words

_Verb = TypeVar("_Verb")


class RefusalError(Exception):
    """Ends a handler, and tells the member why."""

    def __init__(self, reason: Phrase, **values: object) -> None:
        super().__init__(reason.en)
        self.reason = reason
        self.values = values


@dataclass(frozen=True, slots=True)
class Call:
    core: Core
    request: Request
    language: Language
    quoting: Quoting
    """Clears whatever the answer quotes."""

    @property
    def place(self) -> Place:
        return self.request.place

    @property
    def workspace(self) -> Workspace:
        return self.request.place.workspace

    @property
    def member(self) -> str:
        return self.request.member

    @property
    def platform(self) -> Platform:
        return self.core.platforms.of(self.workspace)

    @property
    def sent(self) -> tuple[datetime, datetime]:
        """The earliest and the latest that the request can have been sent, by the platform's clock."""
        return self.request.sent or (self.core.now(), self.core.now())

    def argument(self, name: str) -> str:
        return self.request.arguments.get(name, "").strip()

    def verb(self, name: str, spellings: Mapping[_Verb, str]) -> tuple[_Verb | None, str]:
        """What an argument's first word means, and the rest of it. Each spelling is a pattern."""
        text = self.argument(name)
        for verb, pattern in spellings.items():
            if match := re.match(rf"(?:{pattern})(?:[\s:：、。,]+|$|(?=\d))", text, re.IGNORECASE):
                return verb, text[match.end() :]
        return None, text

    def answer(self, field: str) -> str:
        return "".join(self.request.answers.get(field, ())).strip()

    def button(self, label: Phrase, action: str, *, primary: bool = False, **values: object) -> Button:
        return Button(self.say(label, **values), action, primary)

    def numbered(self, item: Item, number: int | str) -> Item:
        """For an item that buttons refer to, where there are any."""
        return numbered(item, number) if self.platform.traits.buttons else item

    def typed_hint(self, phrase: Phrase, **values: object) -> str:
        """What to type, where there are no buttons."""
        return "" if self.platform.traits.buttons else self.say(phrase, **values)

    def say(self, phrase: Phrase, **values: object) -> str:
        """Any phrase may name `{command}` and `{summary}`, which differ by platform."""
        traits = self.platform.traits
        return phrase(self.language, command=traits.command, summary=traits.summary_command, **values)

    def reply(self, phrase: Phrase, **values: object) -> View:
        return View(lead=self.say(phrase, **values))

    async def is_moderator(self, place: Place | None = None) -> bool:
        return await self.platform.is_moderator(place or self.place, self.member)

    async def require_moderator(self, place: Place | None = None) -> None:
        if not await self.is_moderator(place):
            raise RefusalError(words.MODERATORS_ONLY)

    async def can_read(self, place: Place) -> bool:
        return place.workspace == self.workspace and await self.platform.can_read(place, self.member)

    async def require_reader(self, place: Place) -> None:
        if not await self.can_read(place):
            raise RefusalError(words.CANNOT_READ)

    @contextmanager
    def sending_directly(self) -> Iterator[None]:
        """Says why, if the member cannot be sent a direct message."""
        try:
            yield
        except PlatformError as error:
            if error.failure is Failure.UNAVAILABLE:
                raise
            reason = personal.DIRECT_CLOSED if error.failure is Failure.REFUSED else personal.DIRECT_FORBIDDEN
            raise RefusalError(reason, detail=error.detail) from None

    async def require_direct_messages(self, place: Place) -> None:
        """Before promising one. It sends none, so it finds a missing permission but not every closed door."""
        with self.sending_directly():
            await self.platform.find_direct_post(place.whole_channel, self.member, "none", self.core.now())

    async def channel(self, place: Place | None = None) -> Channel:
        """An enabled channel that the member can read: this one unless another is named."""
        place = place or self.place
        if place.channel:
            await self.require_reader(place)
        async with self.core.database.read() as db:
            channel = await channels.find_channel(db, place)
        if channel is None or channel.state is State.OFF:
            raise RefusalError(words.NOT_ENABLED if place.channel == self.place.channel else words.OTHER_NOT_ENABLED)
        return channel

    async def readable_channels(self) -> list[Channel]:
        async with self.core.database.read() as db:
            enabled = [each for each in await channels.channels_of(db, self.workspace) if each.state is not State.OFF]
        readable = await self.platform.readable([each.place for each in enabled], self.member) if enabled else ()
        return [channel for channel in enabled if channel.place in readable]

    async def sources(self) -> list[Channel]:
        """Every channel that may be quoted to the member, this one first."""
        usable = [channel for channel in await self.readable_channels() if self.quoting.may_use(channel)]
        if not usable:
            raise RefusalError(words.NO_CHANNELS)
        return sorted(usable, key=lambda channel: channel.place != self.place.whole_channel)

    async def records(self, sources: Sequence[Channel], kinds: Sequence[Mark]) -> list[Record]:
        """Without those in private threads that the member is not in."""
        async with self.core.database.read() as db:
            found = await marks.records(db, sources, kinds)
        shut = {place for place in {each.place for each in found} if place.thread and not await self.can_read(place)}
        return [each for each in found if each.place not in shut]

    async def zone(self) -> ZoneInfo:
        async with self.core.database.read() as db:
            here = await channels.find_channel(db, self.place)
        return await self.core.zone_of(here)

    async def now(self) -> datetime:
        """In this channel's time zone."""
        return self.core.now().astimezone(await self.zone())

    async def viewer(self) -> Viewer:
        return Viewer(self.member, await self.is_moderator())

    def named_channels(self, name: str) -> list[Place]:
        text = self.argument(name)
        if re.sub(r"<#[\w-]+>|[\s,、]", "", text):
            raise RefusalError(words.NAME_CHANNELS)
        return [Place(self.workspace, channel) for channel in re.findall(r"<#([\w-]+)>", text)]

    async def message(self, row_id: str | None = None) -> Stored:
        """A stored message that the member can read: the one that a button names, or else the request's."""
        if row_id is None and self.request.message is None:
            raise RefusalError(words.WHICH_MESSAGE)
        async with self.core.database.read() as db:
            if row_id is not None:
                stored = await messages.by_id(db, int(row_id))
            elif ref := self.request.message:
                # A reply to the bot's list of labels means the message that the list is about.
                stored = await messages.by_ref(db, MessageRef(ref.place, await outbox.labelled_in(db, ref) or ref.id))
        if stored is None or not await self.can_read(stored.message.place):
            raise RefusalError(words.MESSAGE_NOT_STORED)
        if not await self.quoting.confirms(stored.message):
            async with self.core.database.read() as db:
                now_stored = await messages.by_id(db, stored.id)
            if now_stored is None or not await self.quoting.confirms(now_stored.message):
                raise RefusalError(words.PLATFORM_DOWN if self.quoting.gave_up else words.MESSAGE_NOT_STORED)
            stored = now_stored
        if not stored.has_labels:
            raise RefusalError(words.STILL_TAGGING)
        return stored
