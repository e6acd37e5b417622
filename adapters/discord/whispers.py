"""Tells one member something unasked.

Discord has private messages in a channel only as answers. So this is a direct message or, where those are closed, a
silent and short-lived note in the channel. The note says nothing itself: its button opens the view to that member.
"""

import asyncio
import secrets

import discord

from yoriai.adapters.discord import wording
from yoriai.adapters.discord.directory import DiscordDirectory
from yoriai.adapters.discord.errors import ignoring
from yoriai.adapters.discord.rendering import draw
from yoriai.bot.domain.messages import Place
from yoriai.bot.domain.views import Button, View
from yoriai.bot.wording import Language

OPEN_NOTE = "open-note:"
_NOTE_SECONDS = 120
_CLOSED = (50007, 50278)


class Whispers:
    def __init__(self, directory: DiscordDirectory) -> None:
        self._directory = directory
        self._waiting: dict[str, View] = {}

    async def send(self, place: Place, member: str, view: View) -> None:
        with ignoring(*_CLOSED):
            direct = await self._directory.session.create_dm(discord.Object(int(member)))
            await direct.send(**draw(view, place))
            return
        self._directory.channel(place, "view_channel", "send_messages_in_threads" if place.thread else "send_messages")
        language = self._directory.language
        action = f"{OPEN_NOTE}{member}:{secrets.token_hex(8)}"
        self._waiting[action] = view
        asyncio.get_running_loop().call_later(_NOTE_SECONDS, self._waiting.pop, action)
        await self._directory.messages_in(place).send(
            wording.NOTE(language, member=f"<@{member}>"),
            view=draw(View(buttons=(Button(wording.OPEN(language), action),)))["view"],
            allowed_mentions=discord.AllowedMentions.none(),
            silent=True,
            delete_after=_NOTE_SECONDS,
        )

    async def open(self, note: discord.Message, action: str, member: str, language: Language) -> View:
        view = self._waiting.get(action)
        if view and not action.startswith(f"{OPEN_NOTE}{member}:"):
            return View(lead=wording.NOT_YOURS(language))
        await note.delete(delay=0)
        return view or View(lead=wording.EXPIRED(language))
