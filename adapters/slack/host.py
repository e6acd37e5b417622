"""Adds Yoriai to an existing Bolt app."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from slack_bolt.adapter.socket_mode.async_handler import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp

from yoriai.adapters.config import load_config
from yoriai.adapters.slack.api import SlackApi, open_session
from yoriai.adapters.slack.connector import attach, report_removal
from yoriai.adapters.slack.login import log_in
from yoriai.adapters.slack.socket_mode import on_hello
from yoriai.bot.app import Bot
from yoriai.classifier.errors import YoriaiError


@asynccontextmanager
async def add_yoriai(host: AsyncSocketModeHandler | AsyncApp, config: Path | str = "config.toml") -> AsyncIterator[Bot]:
    """Runs Yoriai inside the block, with the host's token and API address.

    In Socket Mode pass the handler, so that Yoriai hears of each reconnection and catches up. Over HTTP pass the app.
    """
    app = host if isinstance(host, AsyncApp) else host.app
    if not app.client.token:
        raise YoriaiError("Yoriai needs a Bolt app for one workspace, made with its bot token: AsyncApp(token=...).")
    settings = load_config(Path(config))
    async with open_session() as session, Bot.open(settings) as bot:
        api = SlackApi(session, app.client.base_url, app.client.token, app.client.proxy)
        identity = await log_in(api)
        listener = attach(bot, api, identity, settings.slack, app)

        async def notice_removal() -> None:
            await api.revoked.wait()
            await bot.removed(identity.workspace)
            report_removal(bot)

        if not isinstance(host, AsyncApp):
            on_hello(host.client, listener.connected)
        listener.connected()
        removal = asyncio.create_task(notice_removal())
        try:
            yield bot
        finally:
            removal.cancel()
            await listener.close()
