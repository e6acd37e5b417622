"""Reports what happens to messages. Raw events, because the others come only for messages in discord.py's cache."""

import asyncio
from typing import TYPE_CHECKING

import discord

from yoriai.adapters.discord.access import acting
from yoriai.adapters.discord.directory import DiscordChannel, place_of, workspace_of
from yoriai.adapters.discord.errors import MISSING_ACCESS, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ignoring
from yoriai.adapters.discord.platform import DiscordPlatform
from yoriai.adapters.discord.reactions import emoji_of
from yoriai.adapters.discord.reader import is_forum_post
from yoriai.bot.domain.messages import MessageRef, Place

if TYPE_CHECKING:
    from yoriai.bot.app import Bot


class MessageEvents:
    """discord.py runs each in a task of its own and logs what it raises, so no failure here ends the connection."""

    def __init__(self, bot: "Bot", platform: DiscordPlatform) -> None:
        self._bot = bot
        self._platform = platform

    async def on_message(self, message: discord.Message) -> None:
        if message.guild is None or not self._platform.reader.is_by_a_person(message):
            return
        source = await self._source(message.guild.id, message.channel.id)
        if source and await self._bot.listens(place_of(source)):
            await self._bot.receive(await self._platform.reader.read(message, source))

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        # A link preview or a pin also updates a message, but does not stamp it as edited.
        if event.message.edited_at:
            await self.on_message(event.message)

    async def on_thread_update(self, before: discord.Thread, after: discord.Thread) -> None:
        """A forum post's title is read as part of its first message."""
        place = place_of(after)
        if before.name != after.name and is_forum_post(after) and await self._bot.listens(place):
            with ignoring(UNKNOWN_MESSAGE):
                first = await after.fetch_message(after.id)
                if self._platform.reader.is_by_a_person(first):
                    await self._bot.receive(await self._platform.reader.read_whole(first, after), current=True)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if ref := await self._ref(event):
            await self._bot.deleted(ref)

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if source := await self._source(event.guild_id, event.channel_id):
            refs = [MessageRef(place_of(source), str(message_id)) for message_id in event.message_ids]
            await asyncio.gather(*map(self._bot.deleted, refs))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._bot.thread_deleted(Place(workspace_of(event.guild_id), str(event.parent_id), str(event.thread_id)))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._bot.channel_deleted(place_of(channel))

    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        if event.member and not event.member.bot and (ref := await self._ref(event)):
            with acting(event.member, ref.place):
                await self._bot.reacted(ref, str(event.user_id), emoji_of(event.emoji), True)

    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        me = self._platform.directory.session.user
        if me and event.user_id != me.id and (ref := await self._ref(event)):
            await self._bot.reacted(ref, str(event.user_id), emoji_of(event.emoji), False)

    async def on_raw_reaction_clear(self, event: discord.RawReactionClearEvent) -> None:
        if ref := await self._ref(event):
            await self._bot.reactions_cleared(ref)

    async def on_raw_reaction_clear_emoji(self, event: discord.RawReactionClearEmojiEvent) -> None:
        if ref := await self._ref(event):
            await self._bot.reactions_cleared(ref, emoji_of(event.emoji))

    async def _ref(
        self,
        event: discord.RawMessageDeleteEvent
        | discord.RawReactionActionEvent
        | discord.RawReactionClearEvent
        | discord.RawReactionClearEmojiEvent,
    ) -> MessageRef | None:
        source = await self._source(event.guild_id, event.channel_id)
        return MessageRef(place_of(source), str(event.message_id)) if source else None

    async def _source(self, guild_id: int | None, channel_id: int) -> DiscordChannel | discord.Thread | None:
        """None in direct messages, which a host bot may receive."""
        if guild_id is not None:
            with ignoring(UNKNOWN_CHANNEL, MISSING_ACCESS):
                found = await self._platform.directory.find(workspace_of(guild_id), channel_id)
                return found if isinstance(found, DiscordChannel | discord.Thread) else None
        return None
