"""Calls the forum's REST API within its rate limit."""

import asyncio
import json
import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import aiohttp

from yoriai.bot.ports.last_look import last_look
from yoriai.bot.ports.platform import Failure, PlatformError

Json = dict[str, Any]

_ATTEMPTS = 4
_LOOKS = 3
_FIRST_BACKOFF = 0.25
_LONGEST_WAIT = 120
"""Discourse's limits on requests lift within a minute. A longer wait is a quota on one kind of action."""
_BACKGROUND_SHARE = 0.7


class ApiError(PlatformError):
    """`status` is 0 unless the answer was Discourse's own: a proxy's error page proves nothing."""

    def __init__(self, failure: Failure, detail: str, status: int = 0) -> None:
        super().__init__(failure, detail)
        self.status = status

    @property
    def is_denial(self) -> bool:
        """Discourse answers alike for what is gone and for what is out of sight."""
        return self.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


class MovedError(ApiError):
    def __init__(self, location: str) -> None:
        super().__init__(Failure.UNAVAILABLE, "the forum has moved")
        self.location = location


class Budget:
    """Spends at most so many requests in any minute, and keeps some back from background work."""

    def __init__(self, per_minute: int) -> None:
        self._limits = {False: per_minute, True: int(per_minute * _BACKGROUND_SHARE)}
        self._turns = {False: asyncio.Lock(), True: asyncio.Lock()}
        self._spent: deque[float] = deque()
        self._resume_at = 0.0

    def pause(self, seconds: float) -> None:
        self._resume_at = max(self._resume_at, time.monotonic() + seconds)

    async def wait_out_pause(self) -> None:
        while (wait := self._resume_at - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(wait)

    def postpone(self, spent_at: float) -> None:
        """Counts a request from now, as it leaves later than it was paid for."""
        with suppress(ValueError):
            self._spent.remove(spent_at)
        self._spent.append(time.monotonic())

    async def spend(self, background: bool) -> float:
        async with self._turns[background]:
            while True:
                now = time.monotonic()
                while self._spent and self._spent[0] <= now - 60:
                    self._spent.popleft()
                full = len(self._spent) >= self._limits[background]
                wait = max(self._resume_at, self._spent[0] + 60 if full else 0) - now
                if wait <= 0:
                    self._spent.append(now)
                    return now
                await asyncio.sleep(wait)


class Api:
    def __init__(self, url: str, username: str, key: str, requests_per_minute: int) -> None:
        self.url = url.rstrip("/")
        self._budget = Budget(requests_per_minute)
        self._quota_until: dict[str, float] = {}
        self._held_up_at = 0.0
        self._session = aiohttp.ClientSession(
            headers={"Api-Key": key, "Api-Username": username, "Accept": "application/json", "User-Agent": "Yoriai"},
            timeout=aiohttp.ClientTimeout(total=20),
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def aclose(self) -> None:
        await self._session.close()

    async def get(self, path: str, *, background: bool = False, **query: str | int) -> Json:
        return await self._call("GET", path, query, None, background, repeatable=True)

    async def create_post(self, **fields: str | int) -> Json:
        """Safe to repeat: for two minutes Discourse answers an identical API request with the post that it made."""
        return await self._call("POST", "/posts.json", {}, fields, background=False, repeatable=True)

    async def put(self, path: str, body: Json | None = None, *, background: bool = False) -> Json:
        """Never repeated after an unknown outcome, because some of these calls toggle."""
        return await self._call("PUT", path, {}, body, background, repeatable=False)

    async def _call(
        self,
        method: str,
        path: str,
        query: Mapping[str, str | int],
        body: Json | None,
        background: bool,
        repeatable: bool,
    ) -> Json:
        action, attempt = f"{method} {path.split('/')[1]}", 0
        last_chance = float("inf")
        while True:
            attempt += 1
            spent_at = await self._budget.spend(background)
            if body:
                await self._last_look()
                self._budget.postpone(spent_at)
            if time.monotonic() < self._quota_until.get(action, 0) or time.monotonic() > last_chance:
                raise ApiError(Failure.UNAVAILABLE, "rate limited")
            try:
                return await self._send(method, path, query, body, action)
            except ApiError as error:
                limited = error.status == HTTPStatus.TOO_MANY_REQUESTS
                passing = error.failure is Failure.UNAVAILABLE and not isinstance(error, MovedError)
                if passing:
                    self._held_up_at = time.monotonic()
                if attempt == _ATTEMPTS or not (limited or (passing and repeatable)):
                    raise
            if not limited:
                if method == "POST":
                    last_chance = min(last_chance, time.monotonic() + 60)
                await asyncio.sleep(_FIRST_BACKOFF * 2 ** (attempt - 1))

    async def _last_look(self) -> None:
        """The look reads the forum, so it can be held up in its turn."""
        for _ in range(_LOOKS):
            held_up_at = self._held_up_at
            await last_look(held_up_at)
            if self._held_up_at == held_up_at:
                return
            await self._budget.wait_out_pause()
        raise ApiError(Failure.UNAVAILABLE, "held up while checking quotes")

    async def _send(
        self, method: str, path: str, query: Mapping[str, str | int], body: Json | None, action: str
    ) -> Json:
        try:
            # No redirect is followed, since the key would go along.
            async with self._session.request(
                method, self.url + path, params=query, json=body, allow_redirects=False
            ) as response:
                status, headers = response.status, response.headers
                if status == HTTPStatus.TOO_MANY_REQUESTS:
                    self._slow_down(action, headers.get("Retry-After", ""))
                    raise ApiError(Failure.UNAVAILABLE, "rate limited", status)
                content = await response.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            raise ApiError(Failure.UNAVAILABLE, type(error).__name__) from None
        if status in (HTTPStatus.MOVED_PERMANENTLY, HTTPStatus.PERMANENT_REDIRECT):
            raise MovedError(headers.get("Location", ""))
        if status == HTTPStatus.OK and method == "PUT" and not content.strip():
            return {}
        return _answer(status, content)

    def _slow_down(self, action: str, retry_after: str) -> None:
        seconds = int(retry_after) if retry_after.isdecimal() else 10
        if seconds > _LONGEST_WAIT:
            self._quota_until[action] = time.monotonic() + seconds
        else:
            self._budget.pause(seconds)


def _answer(status: int, content: bytes) -> Json:
    try:
        answer = json.loads(content)
    except ValueError:
        answer = None
    if not isinstance(answer, dict) or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        raise ApiError(Failure.UNAVAILABLE, f"HTTP {status}")
    if status == HTTPStatus.OK:
        return answer
    if "errors" not in answer:
        raise ApiError(Failure.UNAVAILABLE, f"HTTP {status}")
    forbidden = status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
    raise ApiError(Failure.FORBIDDEN if forbidden else Failure.REFUSED, f"HTTP {status}", status)
