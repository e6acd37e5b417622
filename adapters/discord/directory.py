"""Finds the servers, channels, threads and members behind the bot's ids, and the other way round."""

import discord

from yoriai.adapters.discord.errors import UNKNOWN_MEMBER, ignoring
from yoriai.adapters.discord.invitation import PERMISSIONS
from yoriai.bot.domain.messages import Origin, Place, Workspace
from yoriai.bot.ports.platform import Failure, PlatformError
from yoriai.bot.wording import Language

DiscordChannel = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel | discord.StageChannel
"""The kinds that hold messages or posts."""

READING = ("view_channel", "read_message_history")


def workspace_of(guild_id: int) -> Workspace:
    return Workspace(Origin.DISCORD, str(guild_id))


def place_of(channel: discord.abc.GuildChannel | discord.Thread) -> Place:
    workspace = workspace_of(channel.guild.id)
    if isinstance(channel, discord.Thread):
        return Place(workspace, str(channel.parent_id), str(channel.id))
    return Place(workspace, str(channel.id))


def is_private(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


class DiscordDirectory:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.client: discord.Client | None = None
        """Replaced at each new login."""
        self.online = False
        """Whether changes of roles and permissions are arriving."""

    @property
    def session(self) -> discord.Client:
        if self.client is None or self.client.is_closed():
            raise PlatformError(Failure.UNAVAILABLE, "not connected")
        return self.client

    def guild(self, workspace: Workspace) -> discord.Guild:
        guild = self.session.get_guild(int(workspace.id))
        if guild is None or guild.unavailable:
            raise PlatformError(Failure.UNAVAILABLE, "server unavailable")
        return guild

    def known_channel(self, place: Place) -> DiscordChannel | None:
        channel = self.guild(place.workspace).get_channel(int(place.channel)) if place.channel.isdecimal() else None
        return channel if isinstance(channel, DiscordChannel) else None

    def channel(self, place: Place, *needed: str) -> DiscordChannel:
        """A place's channel, in which the bot has the `needed` permissions.

        They are checked here because Discord drops history and embeds in silence, and bans those who draw many 403s.
        """
        channel = self.known_channel(place)
        if channel is None:
            raise PlatformError(Failure.REFUSED, "unknown channel")
        if needed and (missing := missing_permissions(channel, channel.guild.me, needed)):
            raise PlatformError(Failure.FORBIDDEN, PERMISSIONS[missing[0]][1](self.language))
        return channel

    async def thread(self, place: Place) -> discord.Thread | None:
        """None for a whole channel. Archived threads are not cached, and cost a call."""
        if place.thread is None:
            return None
        thread = await self.find(place.workspace, int(place.thread))
        if not isinstance(thread, discord.Thread) or place_of(thread) != place:
            raise PlatformError(Failure.REFUSED, "unknown thread")
        return thread

    async def find(self, workspace: Workspace, channel_id: int) -> discord.abc.GuildChannel | discord.Thread:
        channel = self.guild(workspace).get_channel_or_thread(channel_id) or await self.session.fetch_channel(
            channel_id
        )
        if isinstance(channel, discord.abc.PrivateChannel) or workspace_of(channel.guild.id) != workspace:
            raise PlatformError(Failure.REFUSED, "unknown channel")
        return channel

    def messages_in(self, place: Place) -> discord.PartialMessageable:
        return self.session.get_partial_messageable(
            int(place.thread or place.channel), guild_id=int(place.workspace.id)
        )


async def fetch_member(guild: discord.Guild, member_id: int) -> discord.Member | None:
    """None for someone who has left. Unlike the list of members, this needs no privileged intent."""
    with ignoring(UNKNOWN_MEMBER):
        return await guild.fetch_member(member_id)
    return None


def missing_permissions(channel: DiscordChannel, member: discord.Member, needed: tuple[str, ...]) -> list[str]:
    granted = channel.permissions_for(member)
    if granted.view_channel and granted.send_messages_in_threads and not granted.send_messages:
        # discord.py takes embeds away with Send Messages, which threads do not need.
        granted.embed_links = discord.abc.GuildChannel.permissions_for(channel, member).embed_links
    return lacking(channel, granted, needed)


def lacking(channel: DiscordChannel, granted: discord.Permissions, needed: tuple[str, ...]) -> list[str]:
    names = [name for name in needed if name != "connect"]
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel) and "read_message_history" in needed:
        names.append("connect")
    return [name for name in names if not getattr(granted, name)]
