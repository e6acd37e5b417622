"""Connects the bot to a discord.py client, its own or a host's, and leaves all else on that client alone."""

import asyncio
import inspect
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import discord
from discord import app_commands
from discord.ext import commands

from yoriai.adapters.discord.commands import TreeCommand, build_commands, register, type_of
from yoriai.adapters.discord.errors import platform_errors
from yoriai.adapters.discord.events import MessageEvents
from yoriai.adapters.discord.interactions import Interactions
from yoriai.adapters.discord.platform import DiscordPlatform
from yoriai.adapters.discord.presence import Presence
from yoriai.bot.ports.commands import SUMMARY
from yoriai.bot.ports.platform import Failure, PlatformError

if TYPE_CHECKING:
    from yoriai.bot.app import Bot

logger = logging.getLogger(__name__)

INTENTS = discord.Intents(guilds=True, guild_messages=True, guild_reactions=True, message_content=True)
_RETRY_SECONDS = 15


@asynccontextmanager
async def wired(bot: "Bot", platform: DiscordPlatform, client: commands.Bot) -> AsyncIterator[None]:
    platform.directory.client = client
    interactions, presence = Interactions(bot, platform), Presence(bot, platform, client)
    listeners = [interactions.on_interaction]
    for source in (MessageEvents(bot, platform), presence):
        listeners += [method for name, method in inspect.getmembers(source) if name.startswith("on_")]
    async with AsyncExitStack() as undo:
        for listener in listeners:
            client.add_listener(listener)
            undo.callback(client.remove_listener, listener)
        added = []
        for command in build_commands(interactions.on_command):
            try:
                client.tree.add_command(command)
            except app_commands.CommandAlreadyRegistered:
                logger.warning("The host bot keeps its own command %r.", command.name)
                if command.name == SUMMARY.name:
                    platform.traits = replace(platform.traits, summary_command=f"/yoriai {SUMMARY.name}")
            else:
                added.append(command)
                undo.callback(client.tree.remove_command, command.name, type=type_of(command))
        # A host may load the extension between connecting and being ready. A sharded one has no `ws`.
        if client.ws or client.is_ready():
            await presence.on_connect()
            await presence.report_available()
        if client.is_ready():
            await presence.on_ready()
        undo.callback(asyncio.create_task(_register_when_ready(client, added)).cancel)
        yield


async def _register_when_ready(client: discord.Client, added: list[TreeCommand]) -> None:
    if not client.is_ready():
        # Unlike `wait_until_ready`, this also works before a host has logged in.
        await client.wait_for("ready")
    while True:
        try:
            with platform_errors():
                return await register(client, added)
        except PlatformError as error:
            logger.warning("Could not register the commands: %s", error)
            if error.failure is not Failure.UNAVAILABLE:
                return None
        await asyncio.sleep(_RETRY_SECONDS)
