"""Runs Yoriai inside an existing discord.py bot."""

import asyncio
import os
from pathlib import Path

from discord.ext import commands

from yoriai.adapters.config import load_config
from yoriai.adapters.discord.platform import DiscordPlatform
from yoriai.adapters.discord.wiring import INTENTS, wired
from yoriai.bot.app import Bot
from yoriai.classifier.errors import YoriaiError


class Extension(commands.Cog, name="Yoriai"):
    def __init__(self, host: commands.Bot) -> None:
        if missing := [name for name, needed in INTENTS if needed and not getattr(host.intents, name)]:
            raise YoriaiError(f"Yoriai needs these intents, which the host bot lacks: {', '.join(missing)}")
        self._host = host
        self._config = load_config(Path(os.environ.get("YORIAI_CONFIG", "config.toml")))

    async def cog_load(self) -> None:
        started: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        # One task opens and closes the bot, as its workers belong to the task that starts them.
        self._running = asyncio.create_task(self._run(started))
        done, _ = await asyncio.wait([started, self._running], return_when=asyncio.FIRST_COMPLETED)
        for finished in done:
            finished.result()

    async def cog_unload(self) -> None:
        self._running.cancel()
        await asyncio.wait([self._running])

    async def _run(self, started: asyncio.Future[None]) -> None:
        async with Bot.open(self._config) as bot:
            platform = DiscordPlatform(self._config.discord, self._config)
            bot.attach(platform)
            async with wired(bot, platform, self._host):
                started.set_result(None)
                await asyncio.Event().wait()
