"""What the bot asks of Discord."""

import re
from collections.abc import AsyncIterator, Sequence
from datetime import datetime

from yoriai.adapters.discord.access import DiscordAccess
from yoriai.adapters.discord.directory import READING, DiscordDirectory, fetch_member
from yoriai.adapters.discord.errors import platform_errors
from yoriai.adapters.discord.history import DiscordHistory
from yoriai.adapters.discord.posting import DirectPosting, Posting
from yoriai.adapters.discord.reader import DiscordReader
from yoriai.adapters.discord.settings import DiscordSettings
from yoriai.adapters.discord.whispers import Whispers
from yoriai.bot.domain.emojis import LABEL_EMOJIS
from yoriai.bot.domain.messages import Message, MessageRef, Origin, Place, Workspace
from yoriai.bot.domain.views import View
from yoriai.bot.ports.platform import Traits
from yoriai.bot.ports.settings import Settings
from yoriai.classifier.labels import Label

_DELETED_USER = re.compile(r"Deleted User( \w+)?|deleted_user_\w+")


class DiscordPlatform:
    def __init__(self, settings: DiscordSettings, general: Settings) -> None:
        self.traits = Traits(
            Origin.DISCORD,
            may_train=settings.training_permitted,
            sends_files=True,
            has_bridges=bool(settings.bridges),
            anonymous_name=_DELETED_USER,
        )
        self.listed_channels = settings.channels
        self.directory = DiscordDirectory(general.language)
        self.reader = DiscordReader(general.timezone, settings.bridges)
        self.whispers = Whispers(self.directory)
        self._access = DiscordAccess(self.directory, settings.moderators)
        self._history = DiscordHistory(self.directory, self.reader)
        self._posting = Posting(self.directory)
        self._direct = DirectPosting(self.directory)

    async def history(self, channel: Place, since: datetime) -> AsyncIterator[Message]:
        with platform_errors():
            async for message in self._history.since(channel, since):
                yield message

    async def fetch(self, ref: MessageRef) -> Message | None:
        with platform_errors():
            return await self._history.fetch(ref)

    async def fetch_together(self, refs: Sequence[MessageRef]) -> Sequence[Message]:
        return ()

    async def set_reaction(self, ref: MessageRef, label: Label, shown: bool) -> None:
        channel = self.directory.channel(ref.place, *READING, *(["add_reactions"] if shown else []))
        message = self.directory.messages_in(ref.place).get_partial_message(int(ref.id))
        with platform_errors():
            if shown:
                await message.add_reaction(LABEL_EMOJIS[label])
            else:
                await message.remove_reaction(LABEL_EMOJIS[label], channel.guild.me)

    async def post(self, place: Place, view: View, key: str) -> MessageRef:
        with platform_errors():
            return await self._posting.post(place, view, key)

    async def find_post(self, place: Place, key: str, since: datetime) -> MessageRef | None:
        with platform_errors():
            return await self._posting.find(place, key, since)

    async def rewrite(self, ref: MessageRef, view: View) -> None:
        with platform_errors():
            await self._posting.rewrite(ref, view)

    async def post_directly(self, place: Place, member: str, view: View, key: str) -> MessageRef:
        with platform_errors():
            return await self._direct.post(place, member, view, key)

    async def find_direct_post(self, place: Place, member: str, key: str, since: datetime) -> MessageRef | None:
        with platform_errors():
            return await self._direct.find(place, member, key, since)

    async def rewrite_direct_post(self, place: Place, ref: MessageRef, view: View) -> None:
        with platform_errors():
            await self._direct.rewrite(place, ref, view)

    async def whisper(self, place: Place, member: str, view: View) -> None:
        with platform_errors():
            await self.whispers.send(place, member, view)

    async def is_moderator(self, place: Place, member: str) -> bool:
        with platform_errors():
            return await self._access.is_moderator(place, member)

    async def can_read(self, place: Place, member: str) -> bool:
        with platform_errors():
            return await self._access.can_read(place, member)

    async def readable(self, channels: Sequence[Place], member: str) -> Sequence[Place]:
        with platform_errors():
            return await self._access.readable(channels, member)

    async def member_name(self, workspace: Workspace, member: str) -> str | None:
        with platform_errors():
            found = member.isdecimal() and await fetch_member(self.directory.guild(workspace), int(member))
        return found.display_name if found else None

    async def readers_can_read(self, destination: Place, source: Place) -> bool:
        with platform_errors():
            return await self._access.readers_can_read(destination, source)

    async def channel_name(self, channel: Place) -> str:
        return self.directory.channel(channel, *READING).name
