"""Keeps the bot connected to one Slack workspace."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from slack_bolt.async_app import AsyncApp
from slack_bolt.authorization import AuthorizeResult

from yoriai.adapters.connector import Finding, LoginError
from yoriai.adapters.slack import wording
from yoriai.adapters.slack.api import SDK_LOGGER, SlackApi, open_session
from yoriai.adapters.slack.listener import Listener
from yoriai.adapters.slack.login import UNINSTALLED, Identity, check_setup, log_in, scopes_finding, socket_url
from yoriai.adapters.slack.platform import SlackPlatform
from yoriai.adapters.slack.settings import SlackSettings
from yoriai.adapters.slack.socket_mode import Socket, on_hello
from yoriai.bot.domain.messages import Origin
from yoriai.bot.ports.platform import PlatformError

if TYPE_CHECKING:
    from yoriai.bot.app import Bot

log = logging.getLogger(__name__)

_STEADY_AFTER = 2
"""A connection that lasted so many seconds was no failed attempt."""


class SlackConnector:
    def __init__(self, settings: SlackSettings, bot_token: str, app_token: str) -> None:
        self._settings = settings
        self._tokens = bot_token, app_token

    async def check(self) -> list[Finding]:
        async with self._apis() as (api, app_api):
            return await check_setup(api, app_api, self._settings)

    async def serve(self, bot: "Bot") -> None:
        async with self._apis() as (api, app_api):
            try:
                identity = await _log_in_patiently(api)
            except LoginError:
                if not (api.revoked.is_set() and (known := await bot.workspaces(Origin.SLACK))):
                    raise
                for workspace in known:
                    await bot.removed(workspace)
            else:
                await self._serve_until_removed(bot, api, app_api, identity)
                await bot.removed(identity.workspace)
        report_removal(bot)
        # Returning would end the process, which has yet to erase the workspace.
        await asyncio.Future()

    @asynccontextmanager
    async def _apis(self) -> AsyncIterator[list[SlackApi]]:
        async with open_session() as session:
            yield [SlackApi(session, self._settings.api_url, token) for token in self._tokens]

    async def _serve_until_removed(self, bot: "Bot", api: SlackApi, app_api: SlackApi, identity: Identity) -> None:
        app = _bolt_app(api, identity)
        listener = attach(bot, api, identity, self._settings, app)
        sockets = asyncio.create_task(_keep_connected(bot, api, app_api, identity, app, listener))
        removal = asyncio.create_task(api.revoked.wait())
        try:
            await asyncio.wait((sockets, removal), return_when=asyncio.FIRST_COMPLETED)
            if not api.revoked.is_set():
                sockets.result()
        finally:
            sockets.cancel()
            removal.cancel()
            await asyncio.gather(sockets, removal, listener.close(), return_exceptions=True)


def attach(bot: "Bot", api: SlackApi, identity: Identity, settings: SlackSettings, app: AsyncApp) -> Listener:
    if identity.missing_scopes:
        finding = scopes_finding(identity)
        log.warning("%s", finding.what(bot.settings.language, **finding.values or {}))
    platform = SlackPlatform(api, identity, settings.moderators, settings.bridges)
    bot.attach(platform)
    return Listener(bot, platform, settings.channels, app)


def report_removal(bot: "Bot") -> None:
    log.error("%s. %s", UNINSTALLED.what(bot.settings.language), wording.REINSTALL(bot.settings.language))


def _bolt_app(api: SlackApi, identity: Identity) -> AsyncApp:
    # Left to itself Bolt calls `auth.test` on the first event, and drops the event if that fails.
    async def authorize() -> AuthorizeResult:
        team = identity.workspace.id
        return AuthorizeResult(
            enterprise_id=None, team_id=team, bot_token=api.client.token, bot_id=identity.bot, bot_user_id=identity.user
        )

    # Bolt silences the logger that has the app's name, too.
    return AsyncApp(
        name=SDK_LOGGER.name,
        logger=SDK_LOGGER,
        client=api.client,
        authorize=authorize,
        request_verification_enabled=False,
    )


def _delays() -> Iterator[float]:
    yield from (0.2, 0.5, 1, 2, 5, 10, 20)
    while True:
        yield 30


async def _log_in_patiently(api: SlackApi) -> Identity:
    delays = _delays()
    while True:
        try:
            return await log_in(api)
        except PlatformError as error:
            log.warning("Slack cannot be reached (%s). Trying again.", error.detail)
        await asyncio.sleep(next(delays))


async def _keep_connected(
    bot: "Bot", api: SlackApi, app_api: SlackApi, identity: Identity, app: AsyncApp, listener: Listener
) -> None:
    delays = _delays()
    while True:
        try:
            socket = Socket(app, await socket_url(app_api))
        except PlatformError as error:
            log.warning("Slack cannot be reached (%s). Trying again.", error.detail)
        except LoginError:
            await _log_in_patiently(api)  # An uninstalled app loses both tokens, and only the other one says why.
            raise
        else:
            on_hello(socket, listener.connected)
            if await socket.run() > _STEADY_AFTER:
                delays = _delays()
        await bot.disconnected(identity.workspace)
        await asyncio.sleep(next(delays))
