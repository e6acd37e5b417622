"""Serves the loopback Discord's routes, with its authentication, rate limits and faults."""

import asyncio
import json
import random
import time

from aiohttp import web

from tests.discord.world import Refusal
from tests.live.far_side import Faults, Setbacks

_RETRY_AFTER = 0.2
_BUCKET = {"X-RateLimit-Limit": "50", "X-RateLimit-Remaining": "49", "X-RateLimit-Reset-After": "0.1"}


class Server:
    def __init__(self, rest, interactions):
        self._rest = rest
        self._random = random.Random(0)
        self._held_until = {}
        self.faults, self.faults_met, self.setbacks = Faults(), 0, Setbacks()
        self.answers_posts = asyncio.Event()
        self.answers_posts.set()
        self.lose_next_answer_to = None
        """A route's name."""
        self.down = False
        self.gateway_down = False
        self.address = None
        application = web.Application()
        application.router.add_get("/gateway", self._gateway)
        for routes, needs_token in ((rest.routes(), True), (interactions.routes(), False)):
            for line, route in routes.items():
                method, path = line.split()
                application.router.add_route(method, f"/api/v10{path}", self._handler(route, needs_token))
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)

    async def start(self):
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"

    async def stop(self):
        await self._runner.cleanup()

    async def _gateway(self, request):
        return web.Response(status=503) if self.down or self.gateway_down else await self._rest.gateway.serve(request)

    def _handler(self, route, needs_token):
        async def handle(request):
            if self.down:
                return web.Response(status=503, text="no healthy upstream")
            if needs_token and request.headers.get("Authorization") != f"Bot {self._rest.gateway.token}":
                return _json(401, {"code": 0, "message": "401: Unauthorized"})
            if request.content_type == "multipart/form-data":
                parts = await request.post()
                with parts["files[0]"].file as file:
                    body = json.loads(parts["payload_json"]) | {"file": file.read().decode(), "attachments": []}
                return await self._call(route, request, json.dumps(body))
            return await self._call(route, request, await request.read())

        return handle

    def _meets(self, share):
        met = self._random.random() < share
        self.faults_met += met
        return met

    async def _call(self, route, request, body):
        self._rest.calls[route.__name__] += 1
        call = request.method, request.path, body
        # Two reads that are alike may be in flight at once, so only a write shows that a 429 was ignored.
        if time.monotonic() < self._held_until.pop(call, 0) and request.method != "GET":
            self._rest.violations.append(f"{route.__name__} before Retry-After")
        planned = route.__name__ in ("create_message", "edit_message") and await self.setbacks.meet()
        if planned == "rate_limited" or self._meets(self.faults.rate_limited):
            self._held_until[call] = time.monotonic() + _RETRY_AFTER - 0.01
            return _json(429, {"message": "You are being rate limited.", "retry_after": _RETRY_AFTER, "global": False})
        broken = _json(500, {"code": 0, "message": "500: Internal Server Error"})
        if planned == "server_error" or self._meets(self.faults.server_error):
            return broken
        try:
            answer = await route(json.loads(body) if body else request.query, **request.match_info)
        except Refusal as refusal:
            return _json(refusal.status, refusal.body)
        if route.__name__ == "create_message":
            await self.answers_posts.wait()
        if self.lose_next_answer_to == route.__name__:
            self.lose_next_answer_to = None
            return broken
        if planned == "lost_answer" or self._meets(self.faults.lost_answer):
            return broken
        return web.Response(status=204, headers=_BUCKET) if answer is None else _json(200, answer)


def _json(status, data):
    # discord.py wants no charset, and takes a 429 without `Via` for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 google", **_BUCKET}
    return web.Response(status=status, body=json.dumps(data).encode(), headers=headers)
