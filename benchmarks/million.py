"""Start-up and a week's `/summary` with a million stored messages, against 100,000. It needs about 4 GB of disk.

python -m benchmarks.million [--messages N]
"""

import argparse
import asyncio
import shutil
import tempfile
import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

import psutil

from benchmarks.bars import at_most
from benchmarks.live_traffic import Room, Script, far_sides
from benchmarks.million_fill import fill
from tests.live.launch import Installation, Process
from tests.live.waiting import eventually
from yoriai.bot.store.database import DATABASE_NAME
from yoriai.classifier.models import DEFAULT_MODEL

STARTS = 3
SUMMARIES = 3
PATIENCE_SECONDS = 600


async def read_the_week(installation, room):
    async with Process(installation) as process:
        await process.start()
        store = installation.store

        def done():
            return len(store.texts(room.channel)) == len(room.marks) and not store.unfinished()

        await eventually(done, PATIENCE_SECONDS, 0.5)
        await process.terminate()


async def until_idle(process):
    """The recheck of recent history that follows a start takes the same time at either size."""
    usage = psutil.Process(process.pid)
    usage.cpu_percent()
    await asyncio.sleep(0.5)
    await eventually(lambda: usage.cpu_percent() < 15, PATIENCE_SECONDS, 0.5)


async def one_life(installation, room):
    """Seconds from launch to a new question's emoji, and for each summary."""
    async with Process(installation) as process:
        began = time.monotonic()
        await process.start()
        question = await room.far.say(room.channel, room.moderator, "次の会議はいつですか？")
        await eventually(lambda: room.far.bot_reactions(room.channel, question), PATIENCE_SECONDS)
        start_up, summaries = time.monotonic() - began, []
        await until_idle(process)
        for _ in range(SUMMARIES):
            began = time.monotonic()
            shown = await room.command("summary")
            summaries.append(time.monotonic() - began)
            assert "班" in shown.text, shown.text
        await process.terminate()
    return start_up, summaries


async def measure(folder, model, large, week):
    now, sizes = datetime.now(UTC), (large // 10, large)
    async with far_sides("slack") as (far,):
        room = Room(far, far.add_workspace(), Script())
        await room.say_in_the_past(week, now - timedelta(days=6), now)
        installations = {}
        for size in sizes:
            (folder / str(size)).mkdir()
            installations[size] = Installation(folder / str(size), {far: [room.channel]}, model=model)
        await read_the_week(installations[sizes[0]], room)
        shutil.copytree(*(installations[size].store.data_dir for size in sizes))
        for size, installation in installations.items():
            began, database = time.monotonic(), installation.store.data_dir / DATABASE_NAME
            fill(database, size)
            ((stored,),) = installation.store.rows("SELECT count(*) FROM messages")
            gigabytes = database.stat().st_size / 1e9
            print(f"{stored:,} messages take {gigabytes:.2f} GB (filled in {time.monotonic() - began:.0f} s)")

        starts, summaries = defaultdict(list), defaultdict(list)
        for size in sizes * STARTS:
            start_up, seconds = await one_life(installations[size], room)
            starts[size].append(start_up)
            summaries[size] += seconds
    for name, seconds in (("Start-up", starts), (f"/summary of a week of {week:,} messages", summaries)):
        print(f"{name}, median: " + ", ".join(f"{median(seconds[size]):.2f} s with {size:,}" for size in sizes))
        at_most("  Growth", median(seconds[large]) / median(seconds[sizes[0]]), 2, " times")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--messages", type=int, default=1_000_000, help="The larger size. The smaller is a tenth.")
    parser.add_argument("--week", type=int, default=1000, help="How many of them are in the summarized week.")
    options = parser.parse_args()
    if not 0 < options.week < options.messages // 10:
        parser.error("--week must be less than a tenth of --messages")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), options.model, options.messages, options.week))


if __name__ == "__main__":
    main()
