"""How long work tells its caller how far it has come."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with what is being done, the steps finished and the steps in all."""


def no_progress(task: str, done: int, total: int) -> None:
    """For callers that show nothing."""
