"""Keeps a second bot away from a data folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from yoriai.classifier.errors import YoriaiError


@contextmanager
def sole_process(data_dir: Path) -> Iterator[None]:
    """The operating system drops the lock when its holder dies, however it dies."""
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(data_dir / "yoriai.lock", timeout=0, mode=0o600, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise YoriaiError(
            f"Another Yoriai is already running on {data_dir}. Stop it, or set another data_dir."
        ) from None
    try:
        yield
    finally:
        lock.release()
