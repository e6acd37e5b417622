"""Posts once, for all to read or to one member, and finds and rewrites what was posted."""

from dataclasses import replace
from datetime import datetime
from typing import Any

import aiohttp
import discord
from discord.http import Route, handle_message_parameters

from yoriai.adapters.discord.directory import READING, DiscordDirectory, place_of
from yoriai.adapters.discord.errors import MISSING_ACCESS, MISSING_PERMISSIONS, UNKNOWN_MESSAGE, ignoring
from yoriai.adapters.discord.history import just_before, threads_active_since
from yoriai.adapters.discord.markdown import unbroken
from yoriai.adapters.discord.rendering import Drawing, draw
from yoriai.bot.domain.messages import MessageRef, Place
from yoriai.bot.domain.views import View, clip
from yoriai.bot.ports.last_look import last_look
from yoriai.bot.ports.platform import Failure, PlatformError

_KEY = "?yoriai="
_THREAD_ARCHIVED = 50083
_THREAD_LOCKED = 160005


class Posting:
    def __init__(self, directory: DiscordDirectory) -> None:
        self._directory = directory

    async def post(self, place: Place, view: View, key: str) -> MessageRef:
        sending = "send_messages_in_threads" if place.thread else "send_messages"
        channel = self._directory.channel(place, "view_channel", sending, "embed_links")
        drawing = draw(view)
        # A nonce is forgotten in minutes. The address of an embed without a title is kept, and is not shown.
        drawing["embeds"][0].url = f"{channel.jump_url}{_KEY}{key}"
        if isinstance(channel, discord.ForumChannel) and place.thread is None:
            post_id = await self._open_forum_post(channel, view.title, drawing)
            return MessageRef(replace(place, thread=post_id), post_id)
        return MessageRef(place, await _send(self._directory, place.thread or place.channel, key, drawing))

    async def find(self, place: Place, key: str, since: datetime) -> MessageRef | None:
        channel = self._directory.channel(place, *READING)
        me = channel.guild.me.id
        if isinstance(channel, discord.ForumChannel) and place.thread is None:
            for thread in await threads_active_since(channel, since):
                with ignoring(UNKNOWN_MESSAGE):
                    if thread.owner_id == me and _has_key(await thread.fetch_message(thread.id), key):
                        return MessageRef(place_of(thread), str(thread.id))
        else:
            async for message in self._directory.messages_in(place).history(limit=None, after=just_before(since)):
                if message.author.id == me and _has_key(message, key):
                    return MessageRef(place, str(message.id))
        # An empty history may only mean that a permission was lost meanwhile.
        self._directory.channel(place, *READING)
        return None

    async def rewrite(self, ref: MessageRef, view: View) -> None:
        """Nothing can be edited in an archived thread. Where it cannot be reopened, the outdated quotes are deleted."""
        place = ref.place
        if isinstance(self._directory.channel(place, "view_channel"), discord.ForumChannel) and place.thread is None:
            place = replace(place, thread=ref.id)
        channel_id = place.thread or place.channel
        with ignoring(_THREAD_ARCHIVED, _THREAD_LOCKED):
            await _edit(self._directory, channel_id, ref.id, draw(view))
            return
        with ignoring(_THREAD_LOCKED, MISSING_ACCESS, MISSING_PERMISSIONS):
            if thread := await self._directory.thread(place):
                await thread.edit(archived=False)
            await _edit(self._directory, channel_id, ref.id, draw(view))
            return
        await self._directory.messages_in(place).get_partial_message(int(ref.id)).delete()

    async def _open_forum_post(self, forum: discord.ForumChannel, title: str, drawing: Drawing) -> str:
        """A forum post takes no nonce, so discord.py must not try again by itself after a 500."""
        tags = [str(tag.id) for tag in forum.available_tags if forum.flags.require_tag and not tag.moderated]
        post = {"name": clip(unbroken(title).strip(), 100) or "Yoriai", "applied_tags": tags[:1]}
        route = Route("POST", "/channels/{channel_id}/threads", channel_id=forum.id)
        payload = handle_message_parameters(channel_payload=post, **drawing).payload
        return await _write(self._directory, route, json=payload, raise_for_status=_raise_for_server_error)


class DirectPosting:
    """`place` goes into the buttons."""

    def __init__(self, directory: DiscordDirectory) -> None:
        self._directory = directory

    async def post(self, place: Place, member: str, view: View, key: str) -> MessageRef:
        direct, drawing = await self._open(member), draw(view, place)
        drawing["embeds"][0].url = f"{direct.jump_url}{_KEY}{key}"
        message_id = await _send(self._directory, str(direct.id), key, drawing)
        return MessageRef(Place(place.workspace, str(direct.id)), message_id)

    async def find(self, place: Place, member: str, key: str, since: datetime) -> MessageRef | None:
        direct = await self._open(member)
        async for message in direct.history(limit=None, after=just_before(since)):
            if message.author.id != int(member) and _has_key(message, key):
                return MessageRef(Place(place.workspace, str(direct.id)), str(message.id))
        return None

    async def rewrite(self, place: Place, ref: MessageRef, view: View) -> None:
        await _edit(self._directory, ref.place.channel, ref.id, draw(view, place))

    async def _open(self, member: str) -> discord.DMChannel:
        return await self._directory.session.create_dm(discord.Object(int(member)))


async def _send(directory: DiscordDirectory, channel_id: str, key: str, drawing: Drawing) -> str:
    route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id)
    return await _write(directory, route, json=handle_message_parameters(nonce=key, **drawing).payload)


async def _edit(directory: DiscordDirectory, channel_id: str, message_id: str, drawing: Drawing) -> None:
    route = Route("PATCH", "/channels/{channel_id}/messages/{message_id}", channel_id=channel_id, message_id=message_id)
    await _write(directory, route, json=handle_message_parameters(**drawing).payload)


async def _write(directory: DiscordDirectory, route: Route, **options: Any) -> str:
    """discord.py waits and tries again by itself, so only aiohttp can run the last look before each attempt."""

    async def looking(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
        await last_look()
        if not directory.online:  # No deletion is being heard of.
            raise PlatformError(Failure.UNAVAILABLE, "not connected")
        return await send(request)

    return str((await directory.session.http.request(route, middlewares=(looking,), **options))["id"])


async def _raise_for_server_error(response: aiohttp.ClientResponse) -> None:
    if response.status >= 500:
        response.raise_for_status()


def _has_key(message: discord.Message, key: str) -> bool:
    return any((embed.url or "").endswith(f"{_KEY}{key}") for embed in message.embeds)
