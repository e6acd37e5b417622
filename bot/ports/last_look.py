"""A post can wait long for a rate limit or a retry, and what it quotes can be deleted meanwhile.

The bot sets a check around each post and rewrite. An adapter runs it before every attempt, when all waiting is over.
"""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Check = Callable[[float], Awaitable[None]]

_check: ContextVar[Check | None] = ContextVar("last look", default=None)


class OutdatedError(Exception):
    """The view must not be sent. An adapter lets this pass, and the bot builds the view again."""


@contextmanager
def checked_by(check: Check | None) -> Iterator[None]:
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)


async def last_look(held_up_at: float = 0.0) -> None:
    """Raises `OutdatedError`. It may call the platform, so hold no lock that a read needs.

    An adapter that polls gives the `time.monotonic()` of its last failed call. Look-ups begun before it are repeated.
    """
    if check := _check.get():
        with checked_by(None):
            await check(held_up_at)
