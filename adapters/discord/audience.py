"""Whether one channel's readers can all read another, reasoned from roles and overwrites alone.

The list of members needs a privileged intent, so every combination of roles is taken to have a holder.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

import discord

_VIEW = discord.Permissions(view_channel=True).value
_READ = discord.Permissions(view_channel=True, read_message_history=True).value
_CONNECT = discord.Permissions(connect=True).value
_RELEVANT = _READ | _CONNECT


class _Overwrite(NamedTuple):
    allow: int = 0
    deny: int = 0

    def applied_to(self, permissions: int) -> int:
        return permissions & ~self.deny | self.allow


class _Role(NamedTuple):
    """All that matters of a role, so that the many roles which are alike count once."""

    permissions: int = 0
    there: _Overwrite = _Overwrite()
    here: _Overwrite = _Overwrite()


class Audiences:
    def __init__(self, destination: discord.abc.GuildChannel, source: discord.abc.GuildChannel) -> None:
        guild = source.guild
        self._there, self._here = _overwrites(destination), _overwrites(source)
        self._needed = _RELEVANT if isinstance(source, discord.VoiceChannel | discord.StageChannel) else _READ
        self._everyone = self._role(guild.default_role)
        # Administrators read everything, and the bot's own role has no other holder.
        others = [role for role in guild.roles if role not in (guild.default_role, guild.self_role)]
        self._roles = {_Role(), *(self._role(role) for role in others if not role.permissions.administrator)}
        named = self._there.keys() | self._here.keys()
        self._members = named - {role.id for role in guild.roles} - {guild.me.id, guild.owner_id}

    def some_roles_are_shut_out(self, member_id: int = 0) -> bool:
        """Whether some set of roles shows the destination and hides the source, with that member's own overwrites.

        Pairs are enough: one role to let the holder in there, and one to shut them out here.
        """
        return any(self._shut_out(pair, member_id) for pair in combinations_with_replacement(self._roles, 2))

    def members_in_doubt(self) -> list[int]:
        """Those with an overwrite of their own, for whom the answer depends on the roles that they really hold."""
        return [member_id for member_id in self._members if self.some_roles_are_shut_out(member_id)]

    def is_shut_out(self, member: discord.Member) -> bool:
        roles = [self._role(role) for role in member.roles if not role.is_default()]
        return not any(role.permissions.administrator for role in member.roles) and self._shut_out(roles, member.id)

    def _role(self, role: discord.Role) -> _Role:
        return _Role(role.permissions.value & _RELEVANT, *self._overwrites_of(role.id))

    def _overwrites_of(self, target_id: int) -> tuple[_Overwrite, _Overwrite]:
        return self._there.get(target_id, _Overwrite()), self._here.get(target_id, _Overwrite())

    def _shut_out(self, roles: Sequence[_Role], member_id: int) -> bool:
        base = self._everyone.permissions
        for role in roles:
            base |= role.permissions
        own_there, own_here = self._overwrites_of(member_id)
        there = _granted(base, self._everyone.there, [role.there for role in roles], own_there)
        here = _granted(base, self._everyone.here, [role.here for role in roles], own_here)
        return bool(there & _VIEW) and here & self._needed != self._needed


def _granted(base: int, everyone: _Overwrite, roles: list[_Overwrite], own: _Overwrite) -> int:
    allow = deny = 0
    for role in roles:
        allow, deny = allow | role.allow, deny | role.deny
    return own.applied_to(_Overwrite(allow, deny).applied_to(everyone.applied_to(base)))


def _overwrites(channel: discord.abc.GuildChannel) -> dict[int, _Overwrite]:
    return {
        target.id: _Overwrite(*(half.value & _RELEVANT for half in overwrite.pair()))
        for target, overwrite in channel.overwrites.items()
    }
