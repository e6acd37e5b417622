"""Waits for what the bot does in its own time. Only a failing test waits long."""

import asyncio
import inspect

PATIENCE_SECONDS = 60


async def eventually(condition, seconds=PATIENCE_SECONDS, every=0.02):
    """The first true outcome of `condition`, which may be a coroutine function."""
    async with asyncio.timeout(seconds):
        while True:
            outcome = condition()
            if outcome := await outcome if inspect.isawaitable(outcome) else outcome:
                return outcome
            await asyncio.sleep(every)
