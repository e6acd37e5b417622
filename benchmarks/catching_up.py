"""`/summary all`, `/summary me`, decisions and tasks with a million messages in 50 channels. It needs 4 GB of disk.

python -m benchmarks.catching_up [--week N ...]
"""

import argparse
import asyncio
import os
import shutil
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import patch

from benchmarks.bars import at_most
from benchmarks.live_traffic import Room, Script, far_sides
from benchmarks.million import read_the_week
from benchmarks.million_fill import OLDEST_DAYS, spread
from tests.live.launch import InProcess, Installation
from tests.live.waiting import eventually
from yoriai.bot.store.database import DATABASE_NAME
from yoriai.bot.workers.catch_up import CatchUp
from yoriai.classifier.models import DEFAULT_MODEL

CHANNELS = 50
ORIGINALS = 1000
TRIES = 3


async def time_commands(installation, room, commands):
    """The platform lacks the copies, so the bot is put where it stands once it has rechecked them all."""
    running = InProcess(installation)
    with patch.object(CatchUp, "start_requested"), patch.dict(os.environ, installation.environment()):
        await running.start()
        core = running.bot.core
        await eventually(lambda: len(core.health.behind) == CHANNELS)
        await eventually(lambda: not any(lanes.at_work for lanes in running.bot._crew.workers), 600)
        await running.bot.stop_work()
        for place in core.health.behind:
            core.watch(place).checked_from = core.kept_since
        core.health.behind.clear()
        for command in commands:
            member, seconds, cpu = room.members[0] if command == "summary me" else room.moderator, [], []
            for _ in range(TRIES):
                began, cpu_began = time.monotonic(), time.process_time()
                shown = await room.far.command(room.channel, member, command)
                seconds.append(time.monotonic() - began)
                cpu.append(time.process_time() - cpu_began)
                assert shown.text.count("↗") >= 5, shown.text
            at_most(f"  {command}, slowest of {TRIES} ({max(cpu):.2f} s of CPU)", max(seconds), 2, " s")
        await running.stop()


async def measure(folder, options):
    now = datetime.now(UTC)
    async with far_sides("slack") as (far,):
        far.patience = 600
        room = Room(far, far.add_workspace(), Script())
        others = [far.add_channel(room.workspace, f"room{number}") for number in range(1, CHANNELS)]
        await room.say_in_the_past(ORIGINALS, now - timedelta(days=6), now)
        installation = Installation(folder, {far: [room.channel, *others]}, model=DEFAULT_MODEL)
        await read_the_week(installation, room)
        store = installation.store
        shutil.copytree(store.data_dir, folder / "originals")
        for week in options.week:
            shutil.rmtree(store.data_dir)
            shutil.copytree(folder / "originals", store.data_dir)
            spread(store.data_dir / DATABASE_NAME, options.messages, week)
            query = "SELECT count(*), sum(time > ?), sum(author = ?) FROM messages"
            ((stored, recent, own),) = store.rows(query, time.time() - 7 * 86_400, room.members[0])
            print(f"{stored:,} messages, {recent:,} of them in the week. The member wrote {own:,}.", flush=True)
            await time_commands(installation, room, options.command)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=1_000_000)
    parser.add_argument("--week", type=int, nargs="+", help="By default a hundredth of them, and then an even spread.")
    parser.add_argument("--command", nargs="+", default=["summary me", "decisions", "tasks", "summary all"])
    options = parser.parse_args()
    options.week = options.week or [options.messages // 100, options.messages * 7 // OLDEST_DAYS]
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), options))


if __name__ == "__main__":
    main()
