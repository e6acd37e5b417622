"""Logs in to a forum and keeps polling it."""

import asyncio
import time
from contextlib import aclosing
from typing import TYPE_CHECKING

from yoriai.adapters.connector import Finding, LoginError
from yoriai.adapters.discourse import checks
from yoriai.adapters.discourse.api import Api
from yoriai.adapters.discourse.forum import Forum, workspace_at
from yoriai.adapters.discourse.inbox import Inbox
from yoriai.adapters.discourse.platform import DiscoursePlatform
from yoriai.adapters.discourse.reader import DiscourseReader
from yoriai.adapters.discourse.settings import DiscourseSettings
from yoriai.adapters.discourse.watcher import Watcher
from yoriai.adapters.discourse.writer import Writer
from yoriai.bot.ports.health import log, log_failure
from yoriai.bot.ports.platform import Failure, PlatformError

if TYPE_CHECKING:
    from yoriai.bot.app import Bot

_FAILURES_IN_AN_OUTAGE = 3
_POLLS_BETWEEN_LOGINS = 6
_SETTINGS_SECONDS = 300


class DiscourseConnector:
    def __init__(self, settings: DiscourseSettings, api_key: str) -> None:
        self._settings = settings
        self._key = api_key.strip()

    async def check(self) -> list[Finding]:
        try:
            async with aclosing(self._api()) as api:
                return await checks.examine(await checks.log_in(api, self._settings.username), self._settings.channels)
        except LoginError as error:
            return [error.finding]
        except PlatformError as error:
            return [checks.unreachable(self._settings.url or "", error)]

    async def serve(self, bot: "Bot") -> None:
        async with aclosing(self._api()) as api:
            await _Session(await self._log_in(api, bot), self._settings, bot).run()

    def _api(self) -> Api:
        settings = self._settings
        if settings.url is None:
            raise LoginError(checks.NO_URL)
        if not (self._key and self._key.isascii() and self._key.isprintable()):
            raise LoginError(checks.NO_KEY)
        return Api(settings.url, settings.username, self._key, settings.requests_per_minute)

    async def _log_in(self, api: Api, bot: "Bot") -> Forum:
        reported = False
        while True:
            try:
                return await checks.log_in(api, self._settings.username)
            except PlatformError as error:
                if not reported:
                    finding = checks.unreachable(api.url, error)
                    log.warning("%s Trying again.", finding.what.en.format(**finding.values or {}))
                    await bot.disconnected(workspace_at(api.url))
                reported = True
            await asyncio.sleep(self._settings.poll_seconds)


class _Session:
    def __init__(self, forum: Forum, settings: DiscourseSettings, bot: "Bot") -> None:
        self._forum = forum
        self._settings = settings
        self._bot = bot
        self._reader = DiscourseReader(forum)
        writer = Writer(forum, bot.settings.timezone)
        self._watcher = Watcher(forum, self._reader, bot)
        self._inbox = Inbox(forum, writer, bot)
        self._connected = False
        self._removed = False
        self._settings_read_at = time.monotonic()
        bot.attach(DiscoursePlatform(forum, self._reader, writer, settings.moderators))

    async def run(self) -> None:
        await self._connect()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_polling())
            tasks.create_task(self._keep_sweeping())

    async def _connect(self) -> None:
        self._reader.drop_shared_pages()
        await self._bot.connected(self._forum.workspace, self._settings.channels)
        self._connected, self._removed = True, False

    async def _keep_polling(self) -> None:
        failures = 0
        while True:
            try:
                await self._poll()
                failures = 0
            except PlatformError as error:
                failures += 1
                if error.failure is Failure.FORBIDDEN and not self._removed and await self._is_locked_out():
                    log.warning("Discourse no longer accepts the API key. The bot has stopped serving the forum.")
                    self._connected, self._removed = False, True
                    await self._bot.removed(self._forum.workspace)
                elif failures == _FAILURES_IN_AN_OUTAGE and self._connected:
                    log.warning("Discourse does not answer: %s. Trying again.", error)
                    self._connected = False
                    await self._bot.disconnected(self._forum.workspace)
            except Exception as error:
                log_failure("Polling Discourse", error)
            await asyncio.sleep(self._settings.poll_seconds * (_POLLS_BETWEEN_LOGINS if self._removed else 1))

    async def _poll(self) -> None:
        # Commands are listed before the posts are read, so that a summary covers all that came before it.
        commands = await self._inbox.waiting()
        if not self._connected:
            await self._connect()
        # No trouble with the feed may hold up an opt-out.
        (trouble,) = await asyncio.gather(self._read_feed(), return_exceptions=True)
        await self._inbox.carry_out(commands)
        if trouble:
            raise trouble

    async def _read_feed(self) -> None:
        with self._bot.polling(self._forum.workspace):
            await self._watcher.poll()

    async def _is_locked_out(self) -> bool:
        """Whether the forum itself says that the key is revoked or the account closed."""
        try:
            await self._forum.api.get("/session/current.json")
        except PlatformError as error:
            return error.failure is Failure.FORBIDDEN
        return False

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(self._settings.poll_seconds)
            if not self._connected:
                continue
            try:
                await self._watcher.sweep()
                if time.monotonic() - self._settings_read_at > _SETTINGS_SECONDS:
                    await self._forum.reload_settings()
                    self._settings_read_at = time.monotonic()
            except Exception as error:
                log_failure("Rereading Discourse", error)
