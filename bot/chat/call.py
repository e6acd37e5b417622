"""One request, and the checks that its handler makes."""

import re
from dataclasses import dataclass
from datetime import datetime

from yoriai.bot.domain.messages import MessageRef, Place, Workspace
from yoriai.bot.domain.views import View
from yoriai.bot.ports.platform import Platform
from yoriai.bot.ports.requests import Request
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.quoting import Quoting
from yoriai.bot.store import channels, messages, outbox
from yoriai.bot.store.channels import Channel, State
from yoriai.bot.store.messages import Stored
from yoriai.bot.wording import Language, Phrase
from yoriai.bot.wording import replies as words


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
        return [channel for channel in enabled if await self.can_read(channel.place)]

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
