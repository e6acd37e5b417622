"""What one run of `yoriai` costs, as a whole process."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

# A child's peak memory starts from its parent's, so a small process stands between.
_METER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(bool(status))
"""


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    gigabytes: float


def cost_of(*arguments):
    command = [sys.executable, "-c", _METER, Path(sys.executable).with_name("yoriai"), *arguments]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode:
        sys.exit(f"yoriai {arguments[0]} failed:\n{run.stderr}")
    seconds, processor_seconds, peak = map(float, run.stdout.split())
    return Cost(seconds, processor_seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e9)
