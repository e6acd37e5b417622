"""Reads what was said in a channel and its threads."""

from collections.abc import AsyncIterator
from datetime import datetime

import discord

from yoriai.adapters.discord.directory import READING, DiscordChannel, DiscordDirectory
from yoriai.adapters.discord.errors import MISSING_ACCESS, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ignoring
from yoriai.adapters.discord.reactions import MOST_LOOKUPS, Lookups
from yoriai.adapters.discord.reader import DiscordReader
from yoriai.bot.domain.messages import Message, MessageRef, Place


class DiscordHistory:
    def __init__(self, directory: DiscordDirectory, reader: DiscordReader) -> None:
        self._directory = directory
        self._reader = reader

    async def since(self, place: Place, since: datetime) -> AsyncIterator[Message]:
        channel = self._directory.channel(place, *READING)
        lookups = Lookups(MOST_LOOKUPS)
        if not isinstance(channel, discord.ForumChannel):
            async for message in self._messages(channel, since, lookups):
                yield message
        for thread in await threads_active_since(channel, since):
            with ignoring(UNKNOWN_CHANNEL, MISSING_ACCESS):
                async for message in self._messages(thread, since, lookups):
                    yield message
        # A permission that was lost on the way would have ended the pages early, with no error.
        self._directory.channel(place, *READING)

    async def fetch(self, ref: MessageRef) -> Message | None:
        channel = self._directory.channel(ref.place, *READING)
        with ignoring(UNKNOWN_MESSAGE, UNKNOWN_CHANNEL):
            source = await self._directory.thread(ref.place) or channel
            message = await self._directory.messages_in(ref.place).fetch_message(int(ref.id))
            self._reader.forget_name(channel.guild, message.author)  # No event tells of a new nickname.
            return await self._reader.read_whole(message, source)
        return None

    async def _messages(
        self,
        source: discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread,
        since: datetime,
        lookups: Lookups,
    ) -> AsyncIterator[Message]:
        async for message in source.history(limit=None, after=just_before(since)):
            if self._reader.is_by_a_person(message):
                with ignoring(UNKNOWN_MESSAGE):
                    yield await self._reader.read_whole(message, source, lookups)


def just_before(time: datetime) -> discord.Object:
    return discord.Object(max(discord.utils.time_snowflake(time) - 1, 0))


async def threads_active_since(channel: DiscordChannel, since: datetime) -> list[discord.Thread]:
    """Open and archived ones, and the private ones that the bot can see."""
    if not isinstance(channel, discord.TextChannel | discord.ForumChannel):
        return []
    threads = {thread.id: thread for thread in channel.threads}
    async for thread in channel.archived_threads(limit=None):
        if thread.archive_timestamp < since:
            break
        threads[thread.id] = thread
    if isinstance(channel, discord.TextChannel) and not channel.is_news():
        joined = not channel.permissions_for(channel.guild.me).manage_threads
        threads |= {each.id: each async for each in channel.archived_threads(limit=None, private=True, joined=joined)}
    start = just_before(since).id
    return [thread for thread in threads.values() if (thread.last_message_id or thread.id) > start]
