"""Logs in to Discord and stays connected."""

import asyncio
import logging
from typing import TYPE_CHECKING

import discord
from discord.backoff import ExponentialBackoff

from yoriai.adapters.connector import Finding, LoginError
from yoriai.adapters.discord import findings
from yoriai.adapters.discord.checks import check_set_up
from yoriai.adapters.discord.client import Client
from yoriai.adapters.discord.errors import OUTAGES
from yoriai.adapters.discord.platform import DiscordPlatform
from yoriai.adapters.discord.settings import DiscordSettings
from yoriai.adapters.discord.wiring import wired
from yoriai.bot.domain.messages import Origin

if TYPE_CHECKING:
    from yoriai.bot.app import Bot

logger = logging.getLogger(__name__)

_AUTHENTICATION_FAILED = 4004
_LONGEST_RETRY_SECONDS = 120


class DiscordConnector:
    def __init__(self, settings: DiscordSettings, token: str) -> None:
        self._settings = settings
        self._token = token

    async def check(self) -> list[Finding]:
        async with Client() as client:
            try:
                await client.login(self._token)
                return await check_set_up(client, self._settings)
            except discord.LoginFailure:
                return [findings.BAD_TOKEN]
            except (discord.HTTPException, *OUTAGES):
                return [findings.UNREACHABLE]

    async def serve(self, bot: "Bot") -> None:
        platform = DiscordPlatform(self._settings, bot.settings)
        bot.attach(platform)
        backoff: ExponentialBackoff[bool] = ExponentialBackoff()
        while True:
            try:
                await self._stay_connected(bot, platform)
            except discord.LoginFailure:
                raise LoginError(findings.BAD_TOKEN) from None
            except discord.PrivilegedIntentsRequired:
                raise LoginError(findings.NO_MESSAGE_CONTENT) from None
            except discord.ConnectionClosed as closed:
                refused = findings.BAD_TOKEN if closed.code == _AUTHENTICATION_FAILED else findings.refused(closed.code)
                raise LoginError(refused) from None
            except Exception as error:
                # discord.py outlasts outages only once connected. Before that they surface in many shapes.
                logger.warning("Cannot connect to Discord (%s). Trying again.", type(error).__name__)
            for workspace in await bot.workspaces(Origin.DISCORD):
                await bot.disconnected(workspace)
            await asyncio.sleep(min(backoff.delay(), _LONGEST_RETRY_SECONDS))

    async def _stay_connected(self, bot: "Bot", platform: DiscordPlatform) -> None:
        async with Client() as client, wired(bot, platform, client):
            await client.login(self._token)
            if pause := await client.seconds_until_login():
                logger.warning("Discord has counted many logins today. Waiting %.0f s, to keep the token.", pause)
                await asyncio.sleep(pause)
            await client.connect()
