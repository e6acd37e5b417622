"""discord.py's exceptions, as the one exception that the bot knows."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from yoriai.bot.ports.platform import Failure, PlatformError

UNKNOWN_CHANNEL = 10003
UNKNOWN_MEMBER = 10007
UNKNOWN_MESSAGE = 10008
ALREADY_ACKNOWLEDGED = 40060
MISSING_ACCESS = 50001
MISSING_PERMISSIONS = 50013

OUTAGES = (discord.DiscordServerError, discord.RateLimited, aiohttp.ClientError, OSError)


@contextmanager
def platform_errors() -> Iterator[None]:
    """Drops the cause, as Discord's messages can quote what was sent and aiohttp's can hold an interaction's token."""
    try:
        yield
    except discord.HTTPException as error:
        raise PlatformError(_failure_of(error), f"Discord {error.code or error.status}") from None
    except OUTAGES as error:
        raise PlatformError(Failure.UNAVAILABLE, type(error).__name__) from None


@contextmanager
def ignoring(*codes: int) -> Iterator[None]:
    """Leaves the block quietly on these error codes. A bare 404 may come from a proxy, and proves nothing."""
    try:
        yield
    except discord.HTTPException as error:
        if error.code not in codes:
            raise


def _failure_of(error: discord.HTTPException) -> Failure:
    if error.code in (MISSING_ACCESS, MISSING_PERMISSIONS):
        return Failure.FORBIDDEN
    if not error.code or error.status == 429 or error.status >= 500:
        return Failure.UNAVAILABLE
    return Failure.REFUSED
