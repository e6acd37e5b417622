"""One Socket Mode connection, whose end is reported rather than mended.

The SDK's own reconnection retries a revoked token for ever, and tells nobody that events were missed.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import time

from slack_bolt.adapter.socket_mode.async_internals import run_async_bolt_app, send_async_response
from slack_bolt.async_app import AsyncApp
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.async_client import AsyncBaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest

from yoriai.adapters.slack.api import SDK_LOGGER, Json

_CONNECT_TIMEOUT = 10
_WATCH_INTERVAL = 0.25


def on_hello(client: AsyncBaseSocketModeClient, callback: Callable[[], object]) -> None:
    """Slack greets each new socket, and resumes none."""

    async def listen(_client: AsyncBaseSocketModeClient, message: Json, _raw: str | None) -> None:
        if message.get("type") == "hello":
            callback()

    client.message_listeners.append(listen)


class Socket(SocketModeClient):
    def __init__(self, app: AsyncApp, url: str) -> None:
        super().__init__("", SDK_LOGGER, app.client, app.client.proxy)
        self.wss_uri = url
        self._app = app
        self._ended = asyncio.Event()
        self.socket_mode_request_listeners.append(self._dispatch)

    async def run(self) -> float:
        """Returns when the connection has ended, or could not be made, with the seconds that it lasted."""
        try:
            # Before Python 3.12, `wait_for` can swallow the cancellation that stops the bot.
            async with asyncio.timeout(_CONNECT_TIMEOUT):
                await self.connect()  # type: ignore[no-untyped-call]
            began = time()
            while await self.is_connected() and not self._ended.is_set():
                with suppress(TimeoutError):
                    async with asyncio.timeout(_WATCH_INTERVAL):
                        await self._ended.wait()
            return time() - began
        except TimeoutError:
            return 0
        finally:
            await self.close()  # type: ignore[no-untyped-call]

    async def connect_to_new_endpoint(self, force: bool = False) -> None:
        self._ended.set()

    async def _dispatch(self, client: AsyncBaseSocketModeClient, request: SocketModeRequest) -> None:
        began = time()
        await send_async_response(client, request, await run_async_bolt_app(self._app, request), began)
