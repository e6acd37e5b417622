"""`yoriai run` with a watch on its event loop, which prints each stall: when it ended, and how long it lasted."""

import asyncio
import time

from tests.live.redirected import run
from yoriai.bot.app import Bot

BEAT_SECONDS = 0.005
SHORTEST_STALL_SECONDS = 0.005


def longest_stall(output, since):
    """In seconds. `since` is a `time.monotonic()`, which all processes share."""
    stalls = [map(float, line.split()[1:]) for line in output if line.startswith("stall ")]
    return max((seconds for ended, seconds in stalls if ended >= since), default=SHORTEST_STALL_SECONDS)


def _beat(due):
    now = time.monotonic()
    if now - due > SHORTEST_STALL_SECONDS:
        print(f"stall {now} {now - due}", flush=True)
    asyncio.get_running_loop().call_later(BEAT_SECONDS, _beat, now + BEAT_SECONDS)


if __name__ == "__main__":
    start = Bot.__init__

    def start_watched(bot, core):
        start(bot, core)
        _beat(time.monotonic())

    Bot.__init__ = start_watched
    run()
