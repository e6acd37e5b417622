"""Serves /health and /metrics, on the bot's own event loop: if that hangs, so do they."""

import asyncio
import socket
import sqlite3
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST

from yoriai.adapters.config import MonitoringSettings
from yoriai.adapters.connector import Finding
from yoriai.adapters.monitoring.metrics import exposition
from yoriai.adapters.monitoring.vitals import Vitals, read_vitals
from yoriai.adapters.setup import wording as words
from yoriai.bot.ports.health import log
from yoriai.bot.runtime.core import Core

PATIENCE_SECONDS = 5


@asynccontextmanager
async def monitoring(settings: MonitoringSettings, core: Core, platforms: Collection[str]) -> AsyncIterator[None]:
    """A port that is taken is reported, and does not keep the bot from its work."""
    if settings.port is None:
        yield
        return
    runner = web.AppRunner(_application(core, platforms), access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.SockSite(runner, _listen(settings)).start()
            log.info("%s", listening(settings)(core.settings.language))
        except OSError as error:
            log.error("%s", _refused(settings, error)(core.settings.language))
        yield
    finally:
        await runner.cleanup()


def listening(settings: MonitoringSettings) -> Finding:
    return Finding(words.MONITORING_AT, values={"url": settings.url})


def port_finding(settings: MonitoringSettings) -> Finding:
    try:
        _listen(settings).close()
    except OSError as error:
        return _refused(settings, error)
    return listening(settings)


def _listen(settings: MonitoringSettings) -> socket.socket:
    family = socket.AF_INET if settings.host.version == 4 else socket.AF_INET6
    return socket.create_server((str(settings.host), settings.port), family=family)


def _refused(settings: MonitoringSettings, error: OSError) -> Finding:
    cause = str(error.strerror).partition(" (while")[0]
    return Finding(words.PORT_REFUSED, words.CHANGE_PORT, {"url": settings.url, "cause": cause})


def _application(core: Core, platforms: Collection[str]) -> web.Application:
    async def vitals() -> Vitals | None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await read_vitals(core, platforms)
        except (sqlite3.Error, OSError):
            return None

    async def health(_: web.Request) -> web.Response:
        now = await vitals()
        problems = now.problems if now else ["database_unreadable"]
        return web.json_response({"healthy": not problems, "problems": problems}, status=503 if problems else 200)

    async def metrics(_: web.Request) -> web.Response:
        if (now := await vitals()) is None:
            raise web.HTTPServiceUnavailable
        return web.Response(body=exposition(now, core.health), headers={"Content-Type": CONTENT_TYPE_LATEST})

    application = web.Application()
    application.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    return application
