"""Reports which servers and channels the bot can read, and tells an outage from a removal."""

import asyncio
import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

import discord

from yoriai.adapters.discord.directory import READING, DiscordChannel, missing_permissions, workspace_of
from yoriai.adapters.discord.errors import MISSING_ACCESS, UNKNOWN_CHANNEL, ignoring
from yoriai.adapters.discord.invitation import invitation_url
from yoriai.adapters.discord.platform import DiscordPlatform
from yoriai.bot.domain.messages import Origin, Place

if TYPE_CHECKING:
    from yoriai.bot.app import Bot

logger = logging.getLogger(__name__)

_OUTAGE_SECONDS = 10
"""Discord often asks for a reconnection and then replays what was missed. That is no outage, and needs no catch-up."""


class Presence:
    def __init__(self, bot: "Bot", platform: DiscordPlatform, client: discord.Client) -> None:
        self._bot = bot
        self._client = client
        self._directory = platform.directory
        self._reader = platform.reader
        self._listed = platform.listed_channels
        self._outage_reported = False
        self._connections = 0
        self._unreadable: dict[int, set[int]] = {}

    async def on_connect(self) -> None:
        """A new session, which replays nothing. Its servers are reported only seconds later."""
        self._note_connection()
        self._reader.forget_names()
        for guild in self._client.guilds:
            await self._bot.missed_events(workspace_of(guild.id))

    def _note_connection(self) -> None:
        self._directory.online = True
        self._outage_reported = False
        self._connections += 1

    async def on_resumed(self) -> None:
        reported = self._outage_reported
        self._note_connection()
        if reported:
            await self.report_available()

    async def on_disconnect(self) -> None:
        self._directory.online = False
        connections = self._connections
        await asyncio.sleep(_OUTAGE_SECONDS)
        if connections == self._connections and not self._client.is_closed():
            self._outage_reported = True
            for guild in self._client.guilds:
                await self.on_guild_unavailable(guild)

    async def on_ready(self) -> None:
        """READY names every server that the bot is in, the unavailable ones too."""
        for workspace in await self._bot.workspaces(Origin.DISCORD):
            if self._client.get_guild(int(workspace.id)) is None:
                await self._bot.removed(workspace)
        if not self._client.guilds:
            url = invitation_url(str(self._client.application_id))
            logger.warning("The bot is not in any Discord server yet. Invite it: %s", url)
        found = {channel for guild in self._client.guilds for channel in self._listed_in(guild)}
        for channel in sorted(set(self._listed) - found):
            logger.warning("The listed Discord channel %s was not found. Run `yoriai doctor`.", channel)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        workspace = workspace_of(guild.id)
        self._unreadable[guild.id] = _unreadable_among(guild.channels)
        await self._bot.connected(workspace, self._listed_in(guild))
        for place in await self._bot.channels(workspace):
            if guild.get_channel(int(place.channel)) is None and await self._is_deleted(int(place.channel)):
                await self._bot.channel_deleted(place)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self._bot.disconnected(workspace_of(guild.id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._bot.removed(workspace_of(guild.id))

    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        await self._notice_access(after.guild, [after], _unreadable_among([before]) != _unreadable_among([after]))

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        concerns_the_bot = after in after.guild.me.roles and before.permissions != after.permissions
        await self._notice_access(after.guild, after.guild.channels, concerns_the_bot)

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self._notice_access(role.guild, role.guild.channels)

    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        if after == after.guild.me:
            await self._notice_access(after.guild, after.guild.channels, before.roles != after.roles)

    async def report_available(self) -> None:
        for guild in self._client.guilds:
            if not guild.unavailable:
                await self.on_guild_available(guild)

    async def _notice_access(
        self, guild: discord.Guild, channels: Sequence[discord.abc.GuildChannel], may_have_flickered: bool = False
    ) -> None:
        """A hidden channel just falls silent. Catching up puts that in status, and later reads what was missed.

        Events that arrive together are all applied before any is handled, so access can be gone and back unseen.
        """
        unreadable = self._unreadable.setdefault(guild.id, set())
        changed = _unreadable_among(channels) ^ (unreadable & {each.id for each in channels})
        unreadable ^= changed
        changed |= {each.id for each in channels if may_have_flickered}
        await asyncio.gather(*(self._bot.access_changed(Place(workspace_of(guild.id), str(each))) for each in changed))

    def _listed_in(self, guild: discord.Guild) -> list[str]:
        ids = {str(channel.id) for channel in guild.channels if isinstance(channel, DiscordChannel)}
        return [channel for channel in self._listed if channel in ids]

    async def _is_deleted(self, channel_id: int) -> bool:
        with ignoring(UNKNOWN_CHANNEL):
            with ignoring(MISSING_ACCESS):
                await self._client.fetch_channel(channel_id)
            return False
        return True


def _unreadable_among(channels: Sequence[discord.abc.GuildChannel]) -> set[int]:
    with_messages = (each for each in channels if isinstance(each, DiscordChannel))
    return {each.id for each in with_messages if missing_permissions(each, each.guild.me, READING)}
