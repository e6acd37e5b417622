"""Runs one task for each key that has work, so that trouble with one key holds up no other."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from typing import Generic, TypeVar

from yoriai.bot.ports.health import log_failure

FIRST_RETRY_SECONDS = 0.5
LAST_RETRY_SECONDS = 60.0

Key = TypeVar("Key", bound=Hashable)


class Lanes(Generic[Key]):
    """Work that raises is tried again, ever more slowly."""

    def __init__(self, name: str, work: Callable[[Key], Awaitable[None]]) -> None:
        self._name = name
        self._work = work
        self._tasks: dict[Key, asyncio.Task[None]] = {}
        self._woken: set[Key] = set()
        self._resting: dict[Key, asyncio.Event] = {}
        self._closed = False

    @property
    def at_work(self) -> bool:
        """Whether any lane is doing more than waiting to try again."""
        return len(self._tasks) > len(self._resting)

    def is_woken(self, key: Key) -> bool:
        return key in self._woken

    def wake(self, key: Key, *, hurry: bool = False) -> None:
        """Has the work done once more. `hurry` also cuts short a wait after a failure."""
        if self._closed:
            return
        self._woken.add(key)
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._run(key), name=f"yoriai-{self._name}")
        elif hurry and key in self._resting:
            self._resting.pop(key).set()

    def hurry(self) -> None:
        """Cuts short every wait after a failure."""
        for key in list(self._resting):
            self.wake(key, hurry=True)

    def start(self, key: Key) -> None:
        """Wakes a lane unless it is already at work."""
        if key not in self._tasks:
            self.wake(key)

    async def close(self) -> None:
        """For good: an event that arrives while the bot is stopping must not start the work again."""
        self._closed = True
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, key: Key) -> None:
        wait = FIRST_RETRY_SECONDS
        try:
            while key in self._woken:
                self._woken.remove(key)
                try:
                    await self._work(key)
                    wait = FIRST_RETRY_SECONDS
                except Exception as error:
                    log_failure(self._name, error)
                    self._woken.add(key)
                    await self._rest(key, wait)
                    wait = min(2 * wait, LAST_RETRY_SECONDS)
        finally:
            del self._tasks[key]

    async def _rest(self, key: Key, seconds: float) -> None:
        hurried = self._resting[key] = asyncio.Event()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await hurried.wait()
        finally:
            self._resting.pop(key, None)
