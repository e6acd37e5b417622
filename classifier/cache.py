"""Where models that are built on first use are kept."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path


def cache_dir() -> Path:
    return Path(os.environ.get("YORIAI_CACHE_DIR") or user_cache_path("yoriai"))


def cached_folder(name: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which `build` fills the first time.

    The folder appears whole or not at all, so an interrupted or concurrent first run does no harm.
    """
    folder = cache_dir() / name
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            partial = folder.with_name(f"{name}.partial")
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir()
            build(partial)
            partial.rename(folder)
    return folder
