"""The real `yoriai run`, serving loopback Discord and Slack servers: its delays, and how much it can take.

python -m benchmarks.live [--scale 0.05]
"""

import argparse
import asyncio
import gc
import statistics
import tempfile
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import cycle
from pathlib import Path

import psutil

from benchmarks.bars import at_least, at_most
from benchmarks.live_probe import longest_stall
from benchmarks.live_traffic import Room, Script, at_rate, far_sides
from tests.live.launch import Installation, Process
from tests.live.waiting import eventually
from yoriai.classifier.models import DEFAULT_MODEL

GRACE_SECONDS = 2
"""A bot that keeps up has tagged the last message of a stream by then."""
PATIENCE_SECONDS = 900


class Bench:
    def __init__(self, process, store, rooms):
        self.process, self.store, self.rooms = process, store, rooms
        self._speakers = cycle(rooms)

    async def talk(self, per_second, seconds):
        """Returns each message's room and id."""
        said = []

        async def say():
            room = next(self._speakers)
            said.append((room, await room.say()))

        await at_rate(per_second, seconds, say)
        return said

    def stored(self):
        return self.store.rows("SELECT count(*) FROM messages")[0][0]

    async def finished(self, messages):
        """Waits until so many are stored, and all have their labels, links and emojis."""
        await eventually(lambda: self.stored() >= messages and not self.store.unfinished(), PATIENCE_SECONDS, 0.2)

    @contextmanager
    def cpu_for(self, messages):
        process = psutil.Process(self.process.pid)
        before = sum(process.cpu_times()[:2])
        yield
        print(f"  CPU time for each message: {(sum(process.cpu_times()[:2]) - before) / messages * 1000:.1f} ms")

    async def reaction_delay(self, seconds):
        before = self.stored()
        said = await self.talk(5, seconds)
        await self.finished(before + len(said))
        reacted = [(room, message) for room, message in said if message in room.far.reaction_times]
        delays = [1000 * (room.far.reaction_times[message] - room.said_at[message]) for room, message in reacted]
        p95 = statistics.quantiles(delays, n=20, method="inclusive")[-1]
        at_most("At 5 messages a second, message to reaction call at p95", p95, 300, " ms")
        print(f"  Median {statistics.median(delays):.0f} ms, over the {len(delays)} messages that got an emoji")

    async def steady_stream(self, seconds):
        before, began, messages = self.stored(), time.monotonic(), round(50 * seconds)
        with self.cpu_for(messages):
            said = await self.talk(50, seconds)
            await asyncio.sleep(GRACE_SECONDS)
            texts = {room: self.store.texts(room.channel) for room in self.rooms}
            tagged = sum(room.marks[message] in texts[room].get(message, "") for room, message in said)
            at_least(f"At 50 messages a second for {seconds:g} s, stored and tagged", tagged, messages)
            await self.finished(before + messages)
            at_most("Longest stall of the event loop", 1000 * longest_stall(self.process.output, began), 100, " ms")

    async def flood(self, messages):
        before, began = self.stored(), time.monotonic()
        with self.cpu_for(messages):
            await self.talk(500, messages / 500)
            await self.finished(before + messages)
            print(f"In a flood, messages fully served: {messages / (time.monotonic() - began):.0f} a second")

    async def catch_up(self, archive):
        before, began, messages = self.stored(), time.monotonic(), len(archive.marks)
        delays = [(await archive.command("enable")).acknowledged_after]

        async def keep_asking(room):
            for command in cycle(("help", "status", "summary 1m")):
                try:
                    delays.append((await room.command(command)).acknowledged_after)
                except TimeoutError:
                    delays.append(float("inf"))
                await asyncio.sleep(2)

        with self.cpu_for(messages):
            asking = asyncio.gather(*map(keep_asking, [archive, self.rooms[-1]]))
            await self.finished(before + messages)
            asking.cancel()
            with suppress(asyncio.CancelledError):
                await asking
            at_most(f"During catch-up, slowest acknowledgement of {len(delays)} commands", max(delays), 1, " s")
            print(f"  History read, tagged and linked: {messages / (time.monotonic() - began):.0f} messages a second")
            print(f"  Longest stall of the event loop: {1000 * longest_stall(self.process.output, began):.0f} ms")

    async def summary(self, archive):
        seconds = []
        with self.cpu_for(3 * len(archive.marks)):
            for _ in range(3):
                began = time.monotonic()
                shown = await archive.command("summary")
                seconds.append(time.monotonic() - began)
                assert f"{len(archive.marks):,} messages" in shown.text, shown.text
            at_most(f"/summary over {len(archive.marks):,} messages, slowest of 3", max(seconds), 1, " s")


async def measure(folder, model, scale):
    script, now = Script(), datetime.now(UTC)
    print(script)
    async with far_sides("discord", "slack") as sides:
        workspaces = {far: far.add_workspace() for far in sides}
        rooms = [Room(far, workspaces[far], script) for far in sides for _ in range(2)]
        archive = Room(sides[0], workspaces[sides[0]], script)
        await archive.say_in_the_past(round(10_000 * scale), now - timedelta(days=6), now)
        gc.freeze()  # Or the servers' own collections would count as the bot's delay.
        listed = {far: [room.channel for room in rooms if room.far is far] for far in sides}
        installation = Installation(folder, listed, model=model)
        async with Process(installation, "benchmarks.live_probe") as process:
            await process.start()
            await eventually(lambda: all(room.far.posts(room.channel) for room in rooms))
            bench = Bench(process, installation.store, rooms)
            await bench.reaction_delay(max(4, 30 * scale))
            await bench.steady_stream(60 * scale)
            await bench.flood(round(1000 * scale))
            await bench.catch_up(archive)
            await bench.summary(archive)
            print(f"Memory at the end: {psutil.Process(process.pid).memory_info().rss / 1e6:.0f} MB")
        at_most("Platform rules broken", sum(len(far.violations) for far in sides), 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--scale", type=float, default=1, help="Shrinks every duration and size, for a trial run.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), options.model, options.scale))


if __name__ == "__main__":
    main()
