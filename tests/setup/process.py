"""The real command line in a process of its own, with a keyword model and no way to the real Discord."""

import asyncio
import os
import socket
import sys
from contextlib import asynccontextmanager
from pathlib import Path

_START = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
from tests.discord.redirect import redirect
from tests.live.scripted import ScriptedModel
from yoriai.adapters.cli.main import main
from yoriai.classifier import models
redirect()
models.load_model = lambda *_: ScriptedModel()
main()
"""


@asynccontextmanager
async def started(*arguments):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", _START, *arguments),
        stderr=asyncio.subprocess.PIPE,
        env=os.environ | {"PYTHONUTF8": "1"},
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def ended(process):
    _, log = await asyncio.wait_for(process.communicate(), 120)
    return process.returncode, log.decode()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]
