"""Runs the bot and its connectors until the process is told to stop."""

import asyncio
import gc
import logging
import sys
from collections.abc import Mapping

from yoriai.adapters.connector import Connector, Finding, LoginError, SetupError
from yoriai.adapters.setup import wording as words
from yoriai.bot.app import Bot
from yoriai.bot.ports.health import log_failure

log = logging.getLogger("yoriai")

RESTART_SECONDS = 120
"""Discord resets a token that logs in more than 1,000 times a day."""


async def serve(bot: Bot, connectors: Mapping[str, Connector]) -> None:
    """One platform's refusal stops no other. When all have refused, there is nothing left to do."""
    # Each database call passes the interpreter's lock to and fro, and by default a busy thread keeps it for 5 ms.
    sys.setswitchinterval(0.001)
    # A full collection would otherwise walk every library and model, with the event loop stopped.
    gc.freeze()
    # A digest makes several objects for each message, none in a cycle, and by default sets off a collection every 700.
    gc.set_threshold(20_000)
    log.info("%s", words.SERVING(bot.settings.language, platforms=", ".join(connectors)))
    async with asyncio.TaskGroup() as group:
        serving = [group.create_task(_serve_one(bot, name, connector)) for name, connector in connectors.items()]
        try:
            await asyncio.wait(serving)
        finally:
            # Workers first, or their calls would meet a closed connection.
            await bot.stop_work()
    raise SetupError(Finding(words.ALL_REFUSED, words.RUN_DOCTOR)(bot.settings.language))


async def _serve_one(bot: Bot, name: str, connector: Connector) -> None:
    while True:
        try:
            await connector.serve(bot)
        except LoginError as error:
            log.error("%s", error.finding(bot.settings.language))
            return
        except Exception as error:
            log_failure(f"The connection to {name}", error)
        finally:
            for workspace in [each for each in bot.health.connected if each.platform == name.lower()]:
                await bot.disconnected(workspace)
        await asyncio.sleep(RESTART_SECONDS)
