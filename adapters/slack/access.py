"""Who may read and moderate what. Every answer is fresh from Slack, so a lost right is lost at once."""

import asyncio
from collections.abc import Collection

from yoriai.adapters.slack.api import Json, SlackApi
from yoriai.adapters.slack.directory import SlackDirectory, belongs_to
from yoriai.bot.ports.platform import Failure, PlatformError

_SHARED = ("is_shared", "is_ext_shared", "is_org_shared", "is_pending_ext_shared")
_LIMITED = ("deleted", "is_restricted", "is_ultra_restricted")


class SlackAccess:
    def __init__(self, api: SlackApi, directory: SlackDirectory, team: str, moderators: Collection[str]) -> None:
        self._api = api
        self._directory = directory
        self._team = team
        self._moderators = moderators

    async def is_moderator(self, member: str) -> bool:
        if member in self._moderators:
            return True
        account = await self._directory.account(member) or {}
        return self._is_full_member(account) and bool(account.get("is_admin") or account.get("is_owner"))

    async def can_read(self, channel: str, member: str) -> bool:
        info = await self._visible(channel)
        if info is None:
            return False
        if not info["is_private"] and self._is_full_member(await self._directory.account(member)):
            return True
        return member in await self._members(channel)

    async def readable(self, channels: Collection[str], member: str) -> set[str]:
        """Of those that the bot is in. Asking after each would soon meet the rate limit."""
        joined, account = await asyncio.gather(self._conversations(None), self._directory.account(member))
        public = {each["id"] for each in joined if not each["is_private"] and self._is_full_member(account)}
        if account and not account.get("deleted") and not public.issuperset(channels):
            public |= {each["id"] for each in await self._conversations(member)}
        return public.intersection(channels)

    async def _conversations(self, member: str | None) -> list[Json]:
        """The bot's own, or a member's. Of a member's private ones, Slack lists those that the bot is in too."""
        kinds = "public_channel,private_channel"
        pages = self._api.pages("users.conversations", "channels", user=member, types=kinds, limit=999)
        return [channel async for page in pages for channel in page]

    async def readers_can_read(self, destination: str, source: str) -> bool:
        if destination == source:
            return True
        there, here = await self._visible(destination), await self._visible(source)
        # A shared channel may be public on its other side, whose readers Slack does not list.
        if there is None or here is None or any(there.get(flag) for flag in _SHARED):
            return False
        if here["is_private"] and not there["is_private"]:
            return False
        outsiders = await self._members(destination) - await self._members(source)
        if here["is_private"]:
            return not outsiders
        return all(map(self._is_full_member, await self._directory.accounts(outsiders)))

    async def _visible(self, channel: str) -> Json | None:
        try:
            return await channel_info(self._api, channel)
        except PlatformError as error:
            if error.failure is Failure.UNAVAILABLE:
                raise
            return None

    async def _members(self, channel: str) -> set[str]:
        pages = self._api.pages("conversations.members", "members", channel=channel, limit=1000)
        return {member async for page in pages for member in page}

    def _is_full_member(self, account: Json | None) -> bool:
        """One who can open any public channel, as guests and other organisations' people cannot."""
        if not account or any(account.get(flag) for flag in _LIMITED):
            return False
        return belongs_to(account, self._team)


async def channel_info(api: SlackApi, channel: str) -> Json:
    """Raises for a direct message, which a host app's scopes may let the bot see."""
    info: Json = (await api.call("conversations.info", channel=channel))["channel"]
    if info.get("is_im") or info.get("is_mpim"):
        raise PlatformError(Failure.REFUSED, "direct_message")
    return info


async def joined_channel_info(api: SlackApi, channel: str) -> Json:
    info = await channel_info(api, channel)
    if not info.get("is_member"):
        raise PlatformError(Failure.FORBIDDEN, "not_in_channel")
    return info
