"""Slack's Web API, with its rate limits waited out and its errors as `PlatformError`."""

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from yoriai.adapters.slack.clock import Clock
from yoriai.bot.ports.last_look import last_look
from yoriai.bot.ports.platform import Failure, PlatformError

Json = dict[str, Any]
_T = TypeVar("_T")

SDK_LOGGER = logging.getLogger("yoriai.slack.sdk")
# The SDK logs whole payloads, members' text included. The adapter reports failures itself.
SDK_LOGGER.setLevel(logging.CRITICAL)

REMOVED = frozenset({"account_inactive", "token_revoked"})
"""Slack's word that the app was uninstalled. A mistyped token is `invalid_auth`."""

_UNAVAILABLE = frozenset({
    "external_channel_migrating", "fatal_error", "internal_error", "invalid_cursor", "org_login_required",
    "ratelimited", "request_timeout", "service_unavailable", "team_added_to_org", "update_failed",
})  # fmt: skip
_FORBIDDEN = REMOVED | {
    "access_denied", "accesslimited", "cant_delete_message", "channel_not_found", "compliance_exports_prevent_deletion",
    "ekm_access_denied", "invalid_auth", "is_inactive", "messages_tab_disabled", "missing_scope", "no_permission",
    "not_authed", "not_in_channel", "restricted_action", "restricted_action_read_only_channel",
    "restricted_action_thread_only_channel", "team_access_not_granted", "token_expired",
}  # fmt: skip
_POSTS = frozenset({"chat.postMessage", "chat.postEphemeral"})
"""After an error these may have taken effect, so trying again could double them."""
_RETRY_DELAYS = (0.1, 0.4)
_MAX_RATE_LIMITS = 10


def open_session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=30))


class SlackApi:
    def __init__(self, session: aiohttp.ClientSession, api_url: str, token: str, proxy: str | None = None) -> None:
        self.client = AsyncWebClient(token, api_url, proxy=proxy, session=session, logger=SDK_LOGGER, retry_handlers=[])
        self.revoked = asyncio.Event()
        """Set once Slack has said that the app was uninstalled."""
        self.clock = Clock()
        self._session = session
        self._paused_until: dict[str, float] = {}

    async def call(self, method: str, **arguments: Any) -> AsyncSlackResponse:
        """Arguments that are None are left out."""
        form = {
            key: value if isinstance(value, str) else json.dumps(value)
            for key, value in arguments.items()
            if value is not None
        }
        send = partial(self._send, method, form)
        return await (send() if method in _POSTS else _with_retries(send))

    async def pages(self, method: str, key: str, **arguments: Any) -> AsyncIterator[list[Any]]:
        cursor = None
        while True:
            response = await self.call(method, cursor=cursor, **arguments)
            yield response[key]
            if not (cursor := (response["response_metadata"] or {}).get("next_cursor")):
                return

    async def respond(self, response_url: str, message: Json) -> None:
        """Answers a command or a press. Unlike a call, this works in channels that the bot is not in."""

        async def send() -> None:
            try:
                async with self._session.post(response_url, json=message, proxy=self.client.proxy) as response:
                    if not response.ok:
                        passing = response.status == 429 or response.status >= 500
                        raise PlatformError(
                            Failure.UNAVAILABLE if passing else Failure.REFUSED, f"HTTP {response.status}"
                        )
            except (aiohttp.ClientError, TimeoutError) as error:
                raise PlatformError(Failure.UNAVAILABLE, type(error).__name__) from None

        await _with_retries(send)

    async def _send(self, method: str, form: dict[str, str]) -> AsyncSlackResponse:
        for _ in range(_MAX_RATE_LIMITS):
            await self._wait_for_turn(method, shows_a_view="blocks" in form)
            try:
                asked = time.time()
                answer = await self.client.api_call(method, data=dict(form))
                with suppress(ValueError):
                    self.clock.note(answer.headers.get("Date", ""), asked)
                return answer
            except (aiohttp.ClientError, TimeoutError) as error:
                raise PlatformError(Failure.UNAVAILABLE, type(error).__name__) from None
            except AttributeError:  # How the SDK fails on plain text, such as a proxy's.
                raise PlatformError(Failure.UNAVAILABLE, "unreadable answer") from None
            except SlackApiError as error:
                response = error.response
            if not isinstance(response, AsyncSlackResponse):
                raise PlatformError(Failure.UNAVAILABLE, "unreadable answer")
            if response.status_code != 429:
                raise self._error_of(response)
            self._paused_until[method] = time.monotonic() + float(response.headers.get("Retry-After", 30))
        raise PlatformError(Failure.UNAVAILABLE, "ratelimited")

    async def _wait_for_turn(self, method: str, *, shows_a_view: bool) -> None:
        """Slack limits each method apart, so only this method's calls wait."""
        while True:
            if (pause := self._paused_until.get(method, 0) - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            if shows_a_view:
                await last_look()
            if self._paused_until.get(method, 0) <= time.monotonic():
                return

    def _error_of(self, response: AsyncSlackResponse) -> PlatformError:
        body = response.data if isinstance(response.data, dict) else {}
        code = body.get("error")
        if code is None or code in _UNAVAILABLE or response.status_code >= 500:
            return PlatformError(Failure.UNAVAILABLE, code or f"HTTP {response.status_code}")
        if code in REMOVED:
            self.revoked.set()
        detail = f"{code}: {body['needed']}" if "needed" in body else code
        return PlatformError(Failure.FORBIDDEN if code in _FORBIDDEN else Failure.REFUSED, detail)


async def _with_retries(send: Callable[[], Awaitable[_T]]) -> _T:
    for delay in _RETRY_DELAYS:
        try:
            return await send()
        except PlatformError as error:
            if error.failure is not Failure.UNAVAILABLE or error.detail == "ratelimited":
                raise
        await asyncio.sleep(delay)
    return await send()
