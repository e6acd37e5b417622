"""What one run of `yoriai digest` costs, as a whole process."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    gigabytes: float


def digest_cost(*arguments):
    start = time.perf_counter()
    process = subprocess.Popen(
        [Path(sys.executable).with_name("yoriai"), "digest", *arguments], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("yoriai digest failed")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak)
