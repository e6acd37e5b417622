"""Stands where the bot does, to show exactly what the adapter reports."""

from collections import defaultdict

from tests.live.waiting import eventually
from yoriai.bot.domain.views import View
from yoriai.bot.ports.settings import Settings

_REPORTS = {
    *("connected", "disconnected", "removed", "receive", "deleted"),
    *("thread_deleted", "channel_deleted", "reacted", "reactions_cleared"),
    *("access_changed", "missed_events"),
}


class Recorder:
    def __init__(self, *, known_workspaces=(), known_channels=()):
        self.settings = Settings()
        self.answer = View(lead="done")
        self.requests = []
        self.reports = defaultdict(list)
        self._workspaces, self._channels = list(known_workspaces), list(known_channels)

    def __getattr__(self, name):
        if name not in _REPORTS:
            raise AttributeError(name)

        async def record(*arguments):
            self.reports[name].append(arguments if len(arguments) > 1 else arguments[0])

        return record

    async def reported(self, name, count=1):
        await eventually(lambda: len(self.reports[name]) >= count)
        return self.reports[name]

    def attach(self, platform):
        self.platform = platform

    async def workspaces(self, origin):
        return self._workspaces

    async def channels(self, workspace):
        return self._channels

    async def listens(self, place):
        return True

    async def handle(self, request):
        self.requests.append(request)
        return await self.answer(request) if callable(self.answer) else self.answer
