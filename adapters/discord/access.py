"""Who may read a place, and who moderates it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

import discord

from yoriai.adapters.discord.audience import Audiences
from yoriai.adapters.discord.directory import (
    READING,
    DiscordChannel,
    DiscordDirectory,
    fetch_member,
    is_private,
    lacking,
)
from yoriai.adapters.discord.errors import MISSING_ACCESS, UNKNOWN_CHANNEL, UNKNOWN_MEMBER, ignoring
from yoriai.bot.domain.messages import Place
from yoriai.bot.ports.platform import Failure, PlatformError


@dataclass(frozen=True, slots=True)
class _Actor:
    user: discord.User | discord.Member
    place: Place


_actor: ContextVar[_Actor | None] = ContextVar("actor", default=None)


@contextmanager
def acting(user: discord.User | discord.Member, place: Place) -> Iterator[None]:
    """Notes whose event is being handled. The event carries their roles, which spares a call before a form opens."""
    token = _actor.set(_Actor(user, place))
    try:
        yield
    finally:
        _actor.reset(token)


class DiscordAccess:
    def __init__(self, directory: DiscordDirectory, moderators: tuple[str, ...]) -> None:
        self._directory = directory
        self._moderators = set(moderators)

    async def is_moderator(self, place: Place, member_id: str) -> bool:
        channel = self._directory.channel(place)
        member = await _member(channel.guild, member_id)
        if member is None:
            return False
        granted = _granted(channel, member)
        ids = {member_id, *(str(role.id) for role in member.roles)}
        return granted.manage_messages or granted.manage_guild or bool(ids & self._moderators)

    async def can_read(self, place: Place, member_id: str) -> bool:
        channel = self._directory.known_channel(place)
        member = await _member(channel.guild, member_id) if channel else None
        if channel is None or member is None or not self._reads(channel, member):
            return False
        with ignoring(UNKNOWN_CHANNEL, UNKNOWN_MEMBER, MISSING_ACCESS):
            thread = await self._directory.thread(place)
            if thread and thread.is_private() and not channel.permissions_for(member).manage_threads:
                await thread.fetch_member(member.id)
            return True
        return False

    async def readable(self, places: Sequence[Place], member_id: str) -> list[Place]:
        member = await _member(self._directory.guild(places[0].workspace), member_id)
        known = ((place, self._directory.known_channel(place)) for place in places)
        return [place for place, channel in known if channel and member and self._reads(channel, member)]

    def _reads(self, channel: DiscordChannel, member: discord.Member) -> bool:
        actor = _actor.get()
        # Discord does not tell ages, so only acting in an age-restricted channel shows that its gate was passed.
        acts_in = actor and self._directory.known_channel(actor.place)
        return not lacking(channel, _granted(channel, member), READING) and (
            not channel.nsfw or bool(acts_in and acts_in.nsfw)
        )

    async def readers_can_read(self, destination: Place, source: Place) -> bool:
        if destination == source:
            return True
        if destination.workspace != source.workspace or is_private(await self._directory.thread(source)):
            return False
        if destination.channel == source.channel:
            return True
        if not self._directory.online:
            raise PlatformError(Failure.UNAVAILABLE, "not connected")
        # A channel that the bot cannot view seems to have no readers at all.
        there, here = (self._directory.channel(each, "view_channel") for each in (destination, source))
        audiences = Audiences(there, here)
        if (here.nsfw and not there.nsfw) or audiences.some_roles_are_shut_out():
            return False
        for member_id in audiences.members_in_doubt():
            member = await fetch_member(here.guild, member_id)
            if member and audiences.is_shut_out(member):
                return False
        return True


def _granted(channel: DiscordChannel, member: discord.Member) -> discord.Permissions:
    """A channel that the bot cannot view comes without its overwrites, but an interaction there says what they give."""
    actor = _actor.get()
    acts_here = actor is not None and actor.user is member and actor.place.channel == str(channel.id)
    told = member.resolved_permissions if acts_here else None
    return channel.permissions_for(member) if told is None else told


async def _member(guild: discord.Guild, member_id: str) -> discord.Member | None:
    actor = _actor.get()
    if (
        actor
        and isinstance(actor.user, discord.Member)
        and (actor.user.guild, str(actor.user.id)) == (guild, member_id)
    ):
        return actor.user
    return await fetch_member(guild, int(member_id))
