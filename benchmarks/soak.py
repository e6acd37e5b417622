"""Ten minutes of the real `yoriai run` on three faltering loopback platforms, with a digest a minute and three kills.

Meanwhile the bot loses and regains channels, members change their names, and old and new quotes are deleted during each
kill.

python -m benchmarks.soak [--minutes 2 --workspaces 5 --rate 5 --kills 1]
"""

import argparse
import asyncio
import random
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from statistics import median

import psutil

from benchmarks import soak_audit as audit
from benchmarks.bars import at_least, at_most
from benchmarks.live_traffic import Script, at_rate, far_sides
from benchmarks.soak_community import Community
from tests.live.far_side import Faults
from tests.live.launch import Installation, Process
from tests.live.waiting import eventually
from yoriai.classifier.models import DEFAULT_MODEL

FAULTS = Faults(rate_limited=0.01, server_error=0.01, lost_answer=0.01)
SECONDS_BETWEEN_DROPS = 30
SECONDS_BETWEEN_UPSETS = 40
"""In each community."""
EDIT_SHARE = DELETE_SHARE = 0.02
SHARES = {"discord": 0.6, "slack": 0.2, "discourse": 0.2}
"""Of the traffic. One process serves one Slack workspace and one forum, so the other workspaces are Discord's."""
SETTLING_SECONDS = 240
SLOW_CHECK_SECONDS = 2
"""With a look-up that is tried again. Among 10,000 rewrites, some deletion falls between a check and its rewrite."""


class Soak:
    def __init__(self, process, sides, communities):
        self.process, self.sides, self.communities = process, sides, communities
        self.rooms = rooms = [room for community in communities for room in community.rooms]
        self.began = time.time()
        self.memory = []
        """The time and the megabytes of each sample."""
        self.kills = self.drops = 0
        self.last_start = time.monotonic()
        self._chance = random.Random(1)
        self._weights = [SHARES[room.far.name] / sum(each.far is room.far for each in rooms) for room in rooms]

    async def run(self, rate, seconds, kills):
        for far in self.sides:
            far.faults = FAULTS
        async with asyncio.TaskGroup() as tasks:
            endless = [tasks.create_task(work) for work in (self._drop_sockets(), self._watch_memory())]
            endless += [tasks.create_task(self._upset(community)) for community in self.communities]
            await asyncio.gather(at_rate(rate, seconds, self._act), self._kill(kills))
            for task in endless:
                task.cancel()
        self.ended = time.time()
        for far in self.sides:
            far.faults = Faults()
        for number, community in enumerate(self.communities):
            await community.set_annex(readable=number % 3 > 0)  # Some stay within their seven days.

    async def _act(self):
        (room,) = self._chance.choices(self.rooms, self._weights)
        await room.say()
        if self._chance.random() < EDIT_SHARE:
            await room.edit()
        if self._chance.random() < DELETE_SHARE:
            await room.delete()

    async def _kill(self, times):
        """Each kill comes as digests are going out. They come first, so that one long life shows the memory."""
        for _ in range(times):
            await asyncio.sleep(20)
            await asyncio.sleep(60 - time.time() % 60)
            before = self._posts()
            with suppress(TimeoutError):
                await eventually(lambda before=before: self._posts() > before, 20)
            await self.process.kill()
            self.kills += 1
            for community in self.communities:
                await community.delete_quotes()
            await self.process.start()
            self.last_start = time.monotonic()
            await asyncio.gather(*(community.summarize_the_month() for community in self.communities))

    async def _upset(self, community):
        await community.summarize_the_month()
        while True:
            await asyncio.sleep(self._chance.uniform(0, SECONDS_BETWEEN_UPSETS / 2))
            await community.rename_someone()
            await community.set_annex(readable=False)
            await community.delete_quotes(only_in_annex=True)
            await asyncio.sleep(self._chance.uniform(0, SECONDS_BETWEEN_UPSETS))
            await community.summarize_the_month()
            await community.set_annex(readable=True)
            await asyncio.sleep(self._chance.uniform(0, SECONDS_BETWEEN_UPSETS / 2))

    def _posts(self):
        return sum(len(room.far.posts(room.channel)) for room in self.rooms)

    async def _drop_sockets(self):
        while True:
            await asyncio.sleep(self._chance.expovariate(1 / SECONDS_BETWEEN_DROPS))
            await self._chance.choice(self.sides).drop_connections()
            self.drops += 1

    async def _watch_memory(self):
        while True:
            with suppress(psutil.NoSuchProcess):
                self.memory.append((time.monotonic(), psutil.Process(self.process.pid).memory_info().rss / 1e6))
            await asyncio.sleep(1)


def report(soak, store):
    def total(count):
        return sum(count(store, room) for room in soak.rooms if room.readable)

    communities, halls = soak.communities, [community.hall for community in soak.communities]
    said, faults = sum(len(room.said_at) for room in soak.rooms), sum(far.faults_met for far in soak.sides)
    print(f"{said:,} messages in {len(communities)} workspaces, with {faults:,} failed calls, ", end="")
    print(f"{soak.drops} dropped sockets and {soak.kills} kills")
    summaries = sum(len(each.answers) for each in communities)
    deleted, losses = sum(len(room.deleted_at) for room in soak.rooms), sum(each.losses for each in communities)
    print(
        f"{deleted} deletions, {sum(each.unseen_deletions for each in communities)} of them unseen by the bot, ", end=""
    )
    print(f"{losses} channels shut, {sum(len(each.old_names) for each in communities)} renames, ", end="")
    print(f"{sum(len(far.published) for far in soak.sides)} posts, ", end="")
    print(f"{sum(len(far.rewritten) for far in soak.sides)} rewrites and {summaries} summaries")
    at_most("Deleted text in a new post or a summary", audit.deleted_when_shown(soak), 0)
    delay = max(audit.deleted_when_added(soak), default=0)
    at_most("Longest time from a deletion to a rewrite that added its text", delay, SLOW_CHECK_SECONDS, " s")
    at_most("Messages lost", total(audit.lost_messages), 0)
    at_most("Deleted messages still stored", total(audit.undeleted_messages), 0)
    at_most("Messages and posts left unfinished", audit.unfinished(store, soak.ended), 0)
    at_least("Digests posted", store.rows("SELECT count(*) FROM posts WHERE kind = 'digest' AND external")[0][0], 1)
    at_most("Digests doubled", sum(audit.doubled_posts(store, hall) for hall in halls), 0)
    at_most("Digests or their messages missed", sum(audit.missed_digests(store, hall, soak.began) for hall in halls), 0)
    at_most("Deleted or edited text still quoted", sum(map(audit.outdated_quotes, communities)), 0)
    at_most("Shut channels' text still quoted", sum(map(audit.quotes_of_the_shut, communities)), 0)
    at_most("Old names still in a digest", sum(map(audit.outdated_names, communities)), 0)
    at_most("Deleted or edited text on disk", audit.outdated_on_disk(store, soak.rooms), 0)
    at_most("Texts in the wrong workspace", sum(audit.strangers_texts(store, each) for each in communities), 0)
    at_most("Log lines with a message's text", sum("班、" in line for line in soak.process.output), 0)
    frames = [number for number, line in enumerate(soak.process.output) if "File " in line]
    for number in frames:
        print(*soak.process.output[number - 1 : number + 1], sep="\n")
    at_most("Lines of traceback in the log", len(frames), 0)
    violations = [violation for far in soak.sides for violation in far.violations]
    at_most("Platform rules broken", len(violations), 0)
    for violation in sorted(set(violations)):
        print(f"  {violation}")

    last_life = [megabytes for when, megabytes in soak.memory if when >= soak.last_start]
    quarter = max(1, len(last_life) // 4)
    warm, end = median(last_life[quarter : 2 * quarter]), median(last_life[-quarter:])
    print(f"Memory over the last {len(last_life)} s: {warm:.0f} MB in the second quarter, {end:.0f} MB in the fourth")
    at_most("Growth after warm-up", 100 * (end / warm - 1), 10, "%")
    at_most("Peak memory", max(megabytes for _, megabytes in soak.memory) / 1000, 1.5, " GB")


async def measure(folder, options):
    script = Script()
    async with far_sides(*SHARES) as sides:
        homes = [sides[0]] * (options.workspaces - len(sides)) + sides
        communities = [Community(far, far.add_workspace(), script) for far in homes]
        rooms = [room for community in communities for room in community.rooms]
        for community in communities:
            await community.fill_the_past()
        listed = {far: [room.channel for room in rooms if room.far is far] for far in sides}
        installation = Installation(folder, listed, model=options.model)
        store = installation.store
        async with Process(installation) as process, AsyncExitStack() as at_the_end:
            if options.log:
                at_the_end.callback(lambda: options.log.write_text("\n".join(process.output), encoding="utf-8"))
            await process.start()
            await eventually(lambda: all(room.far.posts(room.channel) for room in rooms))
            await eventually(lambda: not any(audit.lost_messages(store, room) for room in rooms), SETTLING_SECONDS, 1)
            for each in communities:
                assert "Saved" in (await each.hall.command(f"schedule * * * * * channels:<#{each.annex.channel}>")).text
            soak = Soak(process, sides, communities)
            await soak.run(options.rate, 60 * options.minutes, options.kills)

            def settled():
                readable = [room for room in rooms if room.readable]
                behind = [audit.lost_messages(store, room) + audit.undeleted_messages(store, room) for room in readable]
                behind += [audit.quotes_of_the_shut(each) + audit.outdated_names(each) for each in communities]
                due = store.rows("SELECT 1 FROM schedules WHERE due <= ?", time.time())
                return not due and not audit.unfinished(store, time.time()) and not any(behind)

            began = time.monotonic()
            with suppress(TimeoutError):
                await eventually(settled, SETTLING_SECONDS, 3)
            print(f"Waited {time.monotonic() - began:.0f} s after the last message")
            at_most("Exit status on SIGTERM", abs(await process.terminate()), 0)
            report(soak, store)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--workspaces", type=int, default=50)
    parser.add_argument("--rate", type=float, default=30, help="Messages a second, in all.")
    parser.add_argument("--kills", type=int, default=3)
    parser.add_argument("--log", type=Path, help="A file for the bot's log.")
    options = parser.parse_args()
    if options.workspaces < len(SHARES) or options.minutes < options.kills + 1:
        parser.error("it takes a workspace for each of the three platforms, and a minute more than there are kills")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), options))


if __name__ == "__main__":
    main()
