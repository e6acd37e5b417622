"""Yoriai's part in a Bolt app, whether its own or a host's."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from slack_bolt import BoltResponse
from slack_bolt.async_app import AsyncAck, AsyncApp

from yoriai.adapters.slack import wording
from yoriai.adapters.slack.answers import open_form, show_privately
from yoriai.adapters.slack.api import Json
from yoriai.adapters.slack.events import Events
from yoriai.adapters.slack.manifest import EVENTS, TRAITS
from yoriai.adapters.slack.platform import SlackPlatform
from yoriai.adapters.slack.requests import is_own_interaction, read_request
from yoriai.bot.domain.messages import Place
from yoriai.bot.domain.views import Form, View
from yoriai.bot.ports.health import log_failure
from yoriai.bot.ports.platform import PlatformError
from yoriai.bot.ports.requests import Request

if TYPE_CHECKING:
    from yoriai.bot.app import Bot

log = logging.getLogger(__name__)

_LANGUAGE_PATIENCE = 0.7
_FIRST_COMMANDS = ("enable", "summary")
"""Slack offers them in every channel, also where nobody has invited the bot yet."""


class Listener:
    """Bolt runs only the first listener that matches. So events are watched from a middleware, which passes them on."""

    def __init__(self, bot: "Bot", platform: SlackPlatform, channels: tuple[str, ...], app: AsyncApp) -> None:
        self._bot = bot
        self._platform = platform
        self._workspace = platform.identity.workspace
        self._channels = channels
        self._app = app
        self._events = Events(bot, platform)
        self._tasks: set[asyncio.Task[None]] = set()
        self._registered = self._closed = False
        app.use(self._watch)

    def connected(self) -> None:
        self._platform.directory.expire()
        self._start(self._bot.connected(self._workspace, self._channels))

    async def close(self) -> None:
        """What is cut short here is found again by the next start's catch-up."""
        self._closed = True
        self._platform.directory.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _watch(self, body: Json, next_: Callable[[], Awaitable[BoltResponse]]) -> BoltResponse:
        self._register_last()
        if is_own_interaction(body):
            self._start(self._answer(body))
            return BoltResponse(status=200)
        if body.get("type") == "event_callback":
            self._start(self._report(body["event"]))
        return await next_()

    def _register_last(self) -> None:
        """By the first request a host has its own listeners, and these get only what none of them takes."""
        if self._registered:
            return
        self._registered = True
        for command in (TRAITS.command, TRAITS.summary_command):
            self._app.command(command)(self._command)
        # Bolt acknowledges no event that lacks a listener.
        for event in {name.partition(".")[0] for name in EVENTS}:
            self._app.event(event)(_acknowledge)

    async def _command(self, ack: AsyncAck, body: Json) -> None:
        await ack()
        self._start(self._answer(body))

    async def _report(self, event: Json) -> None:
        own_user = self._platform.identity.user
        match event["type"]:
            case "message":
                await self._events.message(event)
            case "reaction_added" | "reaction_removed":
                await self._events.reaction(event)
            case "channel_deleted" | "group_deleted":
                await self._bot.channel_deleted(Place(self._workspace, event["channel"]))
            case "member_joined_channel" if event["user"] == own_user:
                self.connected()
            case "channel_left" | "group_left":
                await self._bot.access_changed(Place(self._workspace, event["channel"]))
            case "user_change":
                await self._events.account(event["user"])
            case "app_uninstalled":
                self._platform.api.revoked.set()
            case "tokens_revoked" if own_user in event["tokens"].get("bot", ()):
                self._platform.api.revoked.set()

    async def _answer(self, body: Json) -> None:
        api, directory = self._platform.api, self._platform.directory
        received, (request, visit) = time.time(), read_request(body, self._workspace)
        await directory.wait_for({request.member}, _LANGUAGE_PATIENCE)
        request = replace(request, language=directory.languages.get(request.member), sent=api.clock.between(received))
        language = request.language or self._bot.settings.language
        answer = await self._bot.handle(request)
        if isinstance(answer, Form):
            with suppress(PlatformError):
                return await open_form(api, visit, body["trigger_id"], answer)
            answer = View(lead=wording.FORM_TOO_LATE(language))
        elif not answer.title and await self._lacks_invitation(request):
            answer = View(lead=wording.NOT_INVITED(language, name=self._platform.identity.user_name))
        try:
            await show_privately(api, visit, request.member, answer)
        except PlatformError as error:
            log.warning("Slack did not take an answer: %s", error)

    async def _lacks_invitation(self, request: Request) -> bool:
        if request.action not in _FIRST_COMMANDS or request.place.channel.startswith("D"):
            return False
        try:
            await self._platform.channel_name(request.place)
        except PlatformError as error:
            return error.detail in ("not_in_channel", "channel_not_found")
        return False

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        if self._closed or self._platform.api.revoked.is_set():
            return work.close()
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return None

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            log_failure("Handling a Slack event", error)


async def _acknowledge() -> None:
    pass
