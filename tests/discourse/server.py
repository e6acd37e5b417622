"""The forum's front door: the key, the rate limit and injected faults."""

import asyncio
import random
import time
from collections import Counter

from aiohttp import web

from tests.discourse.routes import RefusalError, Routes
from tests.discourse.world import World
from tests.live.far_side import Faults, Setbacks

API_KEY = "0123456789abcdef" * 4
IN_FLIGHT_SECONDS = 0.5


class Server:
    def __init__(self):
        self.world = World()
        self.faults, self.faults_met, self.setbacks = Faults(), 0, Setbacks()
        self.answers_posts = asyncio.Event()
        self.answers_posts.set()
        self.violations, self.reaction_times = [], {}
        self.routes = Routes(self.world, self.violations, self.reaction_times)
        self.published, self.rewritten = self.routes.published, self.routes.rewritten
        self.calls = Counter()
        """By method and path."""
        self.key = API_KEY
        self.intercept = None
        """A function of the request, whose answer, if it gives one, takes the forum's place."""
        self._random = random.Random(7)
        self._limited_at = self._limited_until = 0.0

    async def start(self):
        app = web.Application(middlewares=[self._front])
        app.add_routes(
            web.route(each.method, self.world.root + each.path, each.handler) for each in self.routes.table()
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}{self.world.root}"

    async def stop(self):
        await self._runner.cleanup()

    async def drop_connections(self):
        for connection in self._runner.server.connections:
            if connection.transport:
                connection.transport.abort()

    def too_many_requests(self, seconds=1):
        self._limited_at, self._limited_until = time.monotonic(), time.monotonic() + seconds
        body = {"errors": ["Slow down"], "error_type": "rate_limit", "extras": {"wait_seconds": seconds}}
        return web.json_response(body, status=429, headers={"Retry-After": str(seconds)})

    def _meets(self, share):
        met = self._random.random() < share
        self.faults_met += met
        return met

    @web.middleware
    async def _front(self, request, handler):
        self.calls[f"{request.method} {request.path.removeprefix(self.world.root)}"] += 1
        if request.path == "/session/current.json":  # A new process knows nothing of the last one's limit.
            self._limited_until = 0.0
        if self._limited_at + IN_FLIGHT_SECONDS < time.monotonic() < self._limited_until:
            self.violations.append(f"{request.path} before Retry-After")
        if self.intercept and (answer := self.intercept(request)) is not None:
            return answer
        planned = request.body_exists and await self.setbacks.meet()
        if planned == "rate_limited" or self._meets(self.faults.rate_limited):
            return self.too_many_requests()
        if planned == "server_error" or self._meets(self.faults.server_error):
            return web.Response(status=500, text="<h1>Oops</h1>", content_type="text/html")
        try:
            if (request.headers.get("Api-Key"), request.headers.get("Api-Username")) != (
                self.key,
                self.world.bot.username,
            ):
                raise RefusalError(403, "invalid_access")
            body = await handler(request)
        except RefusalError as refusal:
            return web.json_response({"errors": [refusal.reason]}, status=refusal.status)
        except web.HTTPException:
            self.violations.append(f"no such call: {request.method} {request.path}")
            raise
        if request.method == "POST":
            await self.answers_posts.wait()
        if planned == "lost_answer" or self._meets(self.faults.lost_answer):
            return web.Response(status=500, text="<h1>Oops</h1>", content_type="text/html")
        return web.Response() if body is None else web.json_response(body)
