"""Runs Yoriai against loopback platforms: as the real `yoriai run`, or inside the test's own process."""

import asyncio
import json
import os
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.live.scripted import ScriptedModel
from tests.live.store import Store
from yoriai.adapters.config import PlatformTokens, load_config, load_tokens
from yoriai.adapters.setup.platforms import configured_connectors
from yoriai.bot.app import Bot
from yoriai.classifier.folder import DESCRIPTION


class Installation:
    """A settings file and its data folder. `listed` gives each far side's channels to read."""

    def __init__(self, folder, listed, **settings):
        self.config = folder / "config.toml"
        self.store = Store(folder / "data")
        self.far_sides = list(listed)
        (folder / "scripted").mkdir()  # A model that is not built in must be a folder.
        (folder / "scripted" / DESCRIPTION).touch()
        self._settings = {"model": "scripted", "language": "en"} | settings
        self.list_channels(listed)

    def list_channels(self, listed):
        lines = _toml(self._settings)
        for far, channels in listed.items():
            lines += [f"[{far.name}]", *_toml(far.settings() | {"channels": list(channels)})]
        self.config.write_text("\n".join(lines), encoding="utf-8")

    def environment(self):
        """Any real token is blanked, so that nothing but the far sides is ever served."""
        blank = {name.upper(): "" for name in PlatformTokens.model_fields}
        return blank | {name: value for far in self.far_sides for name, value in far.environment().items()}

    async def connected(self):
        for far in self.far_sides:
            await far.connected()


def _toml(values):
    return [f"{key} = {json.dumps(value)}" for key, value in values.items()]


class Process:
    """`yoriai run`. `output` gathers the lines that it prints, over all of its lives."""

    def __init__(self, installation, module="tests.live.redirected"):
        self.output = []
        self._installation = installation
        self._module = module
        self._child = None

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        if self._child and self._child.returncode is None:
            await self.kill()

    @property
    def pid(self):
        return self._child.pid

    async def spawn(self):
        self._child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", self._module, "run", "--config", self._installation.config),
            cwd=Path(__file__).parents[2],
            env=os.environ | self._installation.environment(),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read())

    async def start(self):
        """Returns when it listens on every platform."""
        await self.spawn()
        listening = asyncio.create_task(self._installation.connected())
        await asyncio.wait([listening, self._reading], timeout=300, return_when=asyncio.FIRST_COMPLETED)
        if listening.cancel():
            raise RuntimeError("\n".join(["yoriai run did not start:", *self.output]))
        listening.result()

    async def ended(self):
        """Its exit status."""
        async with asyncio.timeout(60):
            await self._reading
            return await self._child.wait()

    async def terminate(self):
        self._child.terminate()
        return await self.ended()

    async def kill(self):
        self._child.kill()
        await self.ended()
        for far in self._installation.far_sides:
            await far.drop_connections()

    async def _read(self):
        async for line in self._child.stdout:
            self.output.append(line.decode().rstrip())


class InProcess:
    """The same bot and connectors, which start in a fraction of the time and on a clock that can be put forward."""

    def __init__(self, installation):
        self.ahead = timedelta()
        self._installation = installation
        self._running = AsyncExitStack()

    async def start(self):
        path = self._installation.config
        config = load_config(path)
        opening = Bot.open(config, ScriptedModel(), now=lambda: datetime.now(UTC) + self.ahead)
        self.bot = await self._running.enter_async_context(opening)
        for connector in configured_connectors(config, load_tokens(path)).values():
            await self._running.enter_async_context(_in_background(connector.serve(self.bot)))
        self._running.push_async_callback(self.bot.stop_work)
        await asyncio.wait_for(self._installation.connected(), 60)

    async def stop(self):
        await self._running.aclose()
        for far in self._installation.far_sides:
            await far.drop_connections()


@asynccontextmanager
async def _in_background(work):
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
        if not task.cancelled():
            task.result()
