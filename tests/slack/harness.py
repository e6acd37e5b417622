"""Runs the adapter against the loopback server."""

import asyncio
from collections import defaultdict
from contextlib import asynccontextmanager

from tests.slack.server import APP_TOKEN, BOT_TOKEN
from tests.slack.world import TEAM
from yoriai.adapters.slack.connector import SlackConnector
from yoriai.adapters.slack.settings import SlackSettings
from yoriai.bot.domain.messages import Origin, Place, Workspace
from yoriai.bot.domain.views import View
from yoriai.bot.ports.settings import Settings

WORKSPACE = Workspace(Origin.SLACK, TEAM)


def place(channel, thread=None):
    return Place(WORKSPACE, channel, thread)


def connector(slack, bot_token=BOT_TOKEN, app_token=APP_TOKEN, **settings):
    return SlackConnector(SlackSettings(**slack.settings(), **settings), bot_token, app_token)


@asynccontextmanager
async def serving(slack, bot, **settings):
    task = asyncio.create_task(connector(slack, **settings).serve(bot))
    try:
        yield task
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


class Recorder:
    """Stands in for the bot where a test is about exactly what the adapter reports."""

    settings = Settings()

    def __init__(self, known=()):
        self.known = list(known)
        self.answer = View(lead="done")
        self.failing = set()
        self._reports = defaultdict(asyncio.Queue)

    def __getattr__(self, name):
        async def report(*arguments):
            self._reports[name].put_nowait(arguments[0] if len(arguments) == 1 else arguments)
            if name in self.failing:
                raise OSError("disk full")
            return {"handle": self.answer, "listens": True, "workspaces": self.known}.get(name)

        return report

    def attach(self, platform):
        self.platform = platform

    async def next(self, name):
        return await asyncio.wait_for(self._reports[name].get(), 20)

    def count(self, name):
        return self._reports[name].qsize()
