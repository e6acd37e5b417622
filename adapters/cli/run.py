"""`yoriai run`."""

import logging
import signal
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer

from yoriai.adapters.cli.terminal import progress_bars
from yoriai.classifier.errors import YoriaiError

ConfigPath = Annotated[Path, typer.Option("--config", metavar="FILE", help="The settings file.")]
DEFAULT_CONFIG = Path("config.toml")


def run(config: ConfigPath = DEFAULT_CONFIG) -> None:
    """Run the bot on every platform that has a token."""
    import asyncio

    from yoriai.adapters.config import load_config, load_tokens
    from yoriai.adapters.connectors import configured_connectors
    from yoriai.adapters.serving import serve
    from yoriai.bot.app import Bot

    settings = load_config(config)
    connectors = configured_connectors(settings, load_tokens(config))
    if not connectors:
        raise YoriaiError(
            "No token is set. Set DISCORD_TOKEN, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN, or DISCOURSE_API_KEY."
        )
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("yoriai").setLevel(logging.INFO)

    async def main() -> None:
        async with AsyncExitStack() as stack:
            with progress_bars() as progress:
                bot = await stack.enter_async_context(Bot.open(settings, progress=progress))
            serving = asyncio.create_task(serve(bot, connectors))
            for stop in (signal.SIGTERM, signal.SIGINT):
                signal.signal(stop, lambda *_: serving.get_loop().call_soon_threadsafe(serving.cancel))
            with suppress(asyncio.CancelledError):
                await serving

    asyncio.run(main())
