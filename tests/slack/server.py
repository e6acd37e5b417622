"""Slack's wire on 127.0.0.1: the Web API, response URLs and Socket Mode."""

import asyncio
import itertools
import json
import random
import time
from collections import Counter
from dataclasses import dataclass, field
from email.utils import formatdate

from aiohttp import WSMsgType, web

from tests.live.far_side import Faults, Setbacks
from tests.slack import block_kit
from tests.slack.web_api import WebApi
from tests.slack.world import BOT_ID, BOT_USER, TEAM, Refusal, user
from yoriai.adapters.slack.manifest import manifest
from yoriai.bot.wording import Language

BOT_TOKEN = "xoxb-loopback"
APP_TOKEN = "xapp-loopback"
IN_FLIGHT = 0.7
"""For so long after a 429, a call may have been on its way already."""


@dataclass
class Visit:
    """One command, shortcut, press or submission, until its answer is shown."""

    member: str
    channel: str
    thread: str | None
    public_message: bool = False
    began: float = field(default_factory=time.monotonic)
    answer: asyncio.Future = field(default_factory=asyncio.Future)
    responses_left: int = 5


class SlackServer:
    """It installs the shipped manifest: it grants only its scopes, and sends only its events."""

    def __init__(self):
        self.faults, self.violations, self.reaction_times = Faults(), [], {}
        self.faults_met, self.answers_posts = 0, asyncio.Event()
        self.answers_posts.set()
        self.manifest = manifest(Language.JA)
        self.direct, self.unreachable = {}, set()
        """Each member's conversation with the bot, and those with whom it can open none."""
        self.scopes = set(self.manifest["oauth_config"]["scopes"]["bot"])
        self.users = {BOT_USER: user(BOT_USER, "Yoriai", is_bot=True, bot_id=BOT_ID)}
        self.channels, self.visits, self.whispered = {}, {}, {}
        self.page_size, self.trigger_lifetime, self.max_blocks_length = 999, 3, float("inf")
        self.bot_token_error = None
        self.down = self.org_wide = False
        self.clock_ahead = 0
        """Seconds by which Slack's clock is ahead of this machine's."""
        self.stalls = {}
        """By method, an event that its calls wait for."""
        self.next_faults = {}
        """By method, the faults that its next calls meet: their names, or whole responses."""
        self.calls = Counter()
        self.unacknowledged = {}
        self.message_events, self.published, self.rewritten = [], [], []
        self.setbacks = Setbacks()
        self._api, self._random, self._numbers = WebApi(self), random.Random(0), itertools.count(1)
        self._limited_at, self._sockets, self._stamps = {}, {}, set()
        self._listening = asyncio.Event()

    async def start(self):
        app = web.Application()
        app.router.add_route("*", "/api/{method}", self._serve_api)
        app.router.add_post("/respond/{visit}", self._serve_response_url)
        app.router.add_get("/link", self._serve_socket)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def stop(self):
        await self.drop_connections()
        await self._runner.cleanup()

    async def connected(self):
        await asyncio.wait_for(self._listening.wait(), 120)

    async def drop_connections(self):
        for transport, _ in self._sockets.values():
            transport.abort()
        self._sockets.clear()
        self._listening.clear()

    def new_id(self, prefix):
        return f"{prefix}{next(self._numbers):09}"

    def new_ts(self, at=None):
        micros = round((at.timestamp() if at else time.time() + self.clock_ahead) * 1e6)
        while micros in self._stamps:
            micros += 1
        self._stamps.add(micros)
        return f"{micros // 10**6}.{micros % 10**6:06}"

    def send(self, frame):
        """Slack sends each frame over one of the app's sockets, and keeps nothing when there is none."""
        if self._sockets:
            next(reversed(self._sockets.values()))[1].put_nowait(json.dumps(frame))
        return bool(self._sockets)

    def deliver(self, kind, payload):
        """Returns a future of the time of its acknowledgement."""
        envelope_id, acknowledged = self.new_id("envelope-"), asyncio.Future()
        if self.send(
            {
                "envelope_id": envelope_id,
                "type": kind,
                "accepts_response_payload": kind != "events_api",
                "payload": payload,
            }
        ):
            self.unacknowledged[envelope_id] = acknowledged
        return acknowledged

    def emit(self, event):
        name = event["type"]
        if name == "message":
            name += ".groups" if event["channel_type"] == "group" else ".channels"
        if name in self.manifest["settings"]["event_subscriptions"]["bot_events"]:
            authorization = {"team_id": TEAM, "user_id": BOT_USER, "is_bot": True, "is_enterprise_install": False}
            wrapper = {
                "type": "event_callback",
                "team_id": TEAM,
                "event_id": self.new_id("Ev"),
                "authorizations": [authorization],
            }
            self.deliver("events_api", wrapper | {"event": event})

    def emit_message(self, channel, fields):
        if BOT_USER in channel.members:
            kind = "group" if channel.private else "channel"
            event = {"type": "message", "channel": channel.id, "channel_type": kind, "event_ts": fields["ts"], **fields}
            self.message_events.append(event)
            self.emit(event)

    def emit_reaction(self, channel, ts, member, name, *, added):
        if BOT_USER in self.channels[channel].members:
            item = {"type": "message", "channel": channel, "ts": ts}
            self.emit(
                {
                    "type": "reaction_added" if added else "reaction_removed",
                    "user": member,
                    "reaction": name,
                    "item": item,
                }
            )

    def show_ephemeral(self, args):
        """It answers a visit from the same thread, or one whose response URL is spent. Otherwise it is a whisper."""
        shown = block_kit.shown_message(args, private=True)
        for visit in self.visits.values():
            here = (visit.member, visit.channel) == (args["user"], args["channel"])
            expected = not visit.responses_left or (visit.thread and visit.thread == args.get("thread_ts"))
            if here and expected and not visit.answer.done():
                visit.answer.set_result(shown)
                return
        self.whispered.setdefault(args["user"], []).append(shown)

    def _fault(self, method):
        if self.down:
            return "server_error"
        if planned := self.next_faults.get(method):
            return planned.pop(0)
        fault = next((name for name, share in vars(self.faults).items() if self._random.random() < share), None)
        self.faults_met += fault is not None
        return fault

    async def _serve_api(self, request):
        method = request.match_info["method"]
        is_json = request.content_type == "application/json"
        args = {**request.query, **(await request.json() if is_json else await request.post())}
        for key in args.keys() & {"blocks", "metadata", "view"}:
            args[key] = json.loads(args[key]) if isinstance(args[key], str) else args[key]
        self.calls[method] += 1
        if method == "reactions.add":
            self.reaction_times.setdefault(args["timestamp"], time.monotonic())
        if method in self.stalls:
            await self.stalls[method].wait()
        if method == "auth.test":  # A new process knows nothing of the last one's limits.
            self._limited_at = {method: self._limited_at.get(method, float("-inf"))}
        waited = time.monotonic() - self._limited_at.get(method, float("-inf"))
        if IN_FLIGHT < waited < 1:
            self.violations.append(f"{method} was called before Retry-After")
        planned = method in ("chat.postMessage", "chat.update") and await self.setbacks.meet()
        fault = "rate_limited" if waited < 1 else planned or self._fault(method)
        if fault == "rate_limited":
            if waited >= 1:
                self._limited_at[method] = time.monotonic()
            return web.json_response({"ok": False, "error": "ratelimited"}, status=429, headers={"Retry-After": "1"})
        if isinstance(fault, web.Response):
            return fault
        if fault == "server_error":
            return web.Response(status=500, text="<h1>Server error</h1>", content_type="text/html")
        try:
            self._authorize(method, request.headers.get("Authorization", "").removeprefix("Bearer "))
            body = {"ok": True, **self._api.call(method, args)}
        except Refusal as refusal:
            body = {"ok": False, "error": refusal.args[0], **dict(*refusal.args[1:])}
        if method == "chat.postMessage":
            await self.answers_posts.wait()
        if fault == "lost_answer":
            return web.json_response({"ok": False, "error": "internal_error"}, status=500)
        date = formatdate(time.time() + self.clock_ahead, usegmt=True)
        return web.json_response(body, headers={"x-oauth-scopes": ",".join(sorted(self.scopes)), "Date": date})

    def _authorize(self, method, token):
        if token not in (BOT_TOKEN, APP_TOKEN):
            raise Refusal("invalid_auth")
        if method == "auth.test" and token == APP_TOKEN:
            raise Refusal("not_allowed_token_type")
        if (method == "apps.connections.open") != (token == APP_TOKEN):
            raise Refusal("not_allowed_token_type")
        if token == BOT_TOKEN and self.bot_token_error:
            raise Refusal(self.bot_token_error)

    async def _serve_response_url(self, request):
        visit, body = self.visits[request.match_info["visit"]], await request.json()
        if self._fault("response_url") == "server_error":
            return web.Response(status=500)
        if not visit.responses_left:
            return web.Response(status=404, text="used_url")
        visit.responses_left -= 1
        problems = block_kit.message_problems(body)
        if body.get("response_type") == "in_channel" or (
            visit.public_message and body.get("replace_original") is not False
        ):
            problems.append("a private answer was shown to the channel")
        self.violations += problems
        if problems:
            return web.Response(status=400, text="invalid_blocks")
        # A modal has no response URL of its own, and borrows that of the visit which opened it.
        for waiting in (visit, *self.visits.values()):
            if (waiting.member, waiting.channel) == (visit.member, visit.channel) and not waiting.answer.done():
                waiting.answer.set_result(block_kit.shown_message(body | {"channel": visit.channel}, private=True))
                break
        return web.Response(text="ok")

    async def _serve_socket(self, request):
        socket, outbox = web.WebSocketResponse(), asyncio.Queue()
        await socket.prepare(request)
        self._sockets[id(socket)] = (request.transport, outbox)
        self.send({"type": "hello", "num_connections": len(self._sockets)})
        self._listening.set()

        async def write():
            while True:
                await socket.send_str(await outbox.get())

        writer = asyncio.create_task(write())
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    acknowledged = self.unacknowledged.pop(json.loads(frame.data)["envelope_id"], None)
                    if acknowledged and not acknowledged.done():
                        acknowledged.set_result(time.monotonic())
        except ConnectionError:  # Cut while it answered a ping.
            pass
        finally:
            self._sockets.pop(id(socket), None)
            if not self._sockets:
                self._listening.clear()
            writer.cancel()
            await asyncio.gather(writer, return_exceptions=True)
        return socket
