"""The real `yoriai run`, serving all three platforms at once, under signals and a full disk."""

import asyncio
import resource
from itertools import count

import pytest

from tests.live.launch import Installation, Process
from tests.live.town import FAR_SIDES, Town
from tests.live.waiting import eventually


@pytest.fixture
async def towns():
    sides = [side() for side in FAR_SIDES.values()]
    for far in sides:
        await far.start()
    yield [Town(far) for far in sides]
    for far in sides:
        await far.stop()
    assert [violation for far in sides for violation in far.violations] == []


@pytest.fixture
def installation(towns, tmp_path):
    return Installation(tmp_path, {town.far: [town.hall] for town in towns})


@pytest.fixture
async def process(towns, installation):
    async with Process(installation) as process:
        await process.start()
        await eventually(lambda: all(town.notices() for town in towns))
        yield process
    log = "\n".join(process.output)
    assert [secret for town in towns for secret in town.secrets() if secret in log] == []
    assert "Traceback" not in log


async def test_a_kill_in_mid_stream_loses_no_message_and_doubles_no_digest(towns, store, process):
    said = {town: {} for town in towns}

    async def talk():
        for number in count():
            for town in towns:
                text = f"{town.far.name} の{number}番の部屋は空いていますか？"
                said[town][await town.say(text)] = text
            await asyncio.sleep(0.1)

    for town in towns:
        await town.schedule()
    talking = asyncio.create_task(talk())
    await eventually(lambda: all(store.texts(town.hall) for town in towns))
    # Each platform takes the digest, and the process dies before it hears so.
    for town in towns:
        town.far.answers_posts.clear()
    await store.make_digests_due()
    await eventually(lambda: all(town.digests() for town in towns))
    await process.kill()
    assert store.rows("SELECT state FROM posts WHERE kind = 'digest'") == [("sending",)] * len(towns)
    for town in towns:
        town.far.answers_posts.set()
        town.far.forget_recent_posts()
    await process.start()
    talking.cancel()

    await eventually(lambda: all(said[town].items() <= store.texts(town.hall).items() for town in towns))
    await eventually(lambda: not store.unfinished())
    for town in towns:
        assert len(town.digests()) == len(town.notices()) == 1
        assert [other for other in towns if f"{other.far.name} の" in town.digests()[0].text] == [town]


async def test_a_second_process_is_refused_and_sigterm_stops_the_first_cleanly(towns, installation, store, process):
    async with Process(installation) as second:
        await second.spawn()
        assert await second.ended() == 1
    assert "already running" in " ".join(second.output)

    asked = [await town.ask("会場はどこですか？") for town in towns]
    printed = len(process.output)
    assert await process.terminate() == 0
    assert [line for line in process.output[printed:] if "INFO" not in line] == []
    assert not list(store.data_dir.glob("*-wal"))
    assert all(message in store.texts(town.hall) for town, message in zip(towns, asked, strict=True))


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to limit another process's files")
async def test_a_full_disk_loses_nothing_and_the_bot_catches_up(towns, store, process):
    kept = {town: await town.ask("会場はどこですか？") for town in towns}
    doomed = {town: await town.ask("鍵の番号は4649ですか？") for town in towns}
    await eventually(lambda: not store.unfinished())
    limits = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    missed = {town: await town.say("会費はいくらですか？") for town in towns}
    for town in towns:
        await town.far.delete(town.hall, doomed[town])
    await eventually(lambda: sum("Trouble with storing" in line for line in process.output) == len(towns))
    assert "check the disk" in (await towns[0].command("status")).text
    assert all(store.texts(town.hall).keys() == {kept[town], doomed[town]} for town in towns)

    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limits)
    await eventually(lambda: all(store.texts(town.hall).keys() == {kept[town], missed[town]} for town in towns))
    await eventually(lambda: not store.holds("4649ですか"))
    assert store.rows("PRAGMA integrity_check") == [("ok",)]
