"""The loopback Discord's WebSocket: sessions, resuming, and events."""

import asyncio
import base64
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.discord.world import snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
MESSAGE_CONTENT = 1 << 15
MEMBERS_AND_PRESENCES = 1 << 1 | 1 << 8


class Gateway:
    def __init__(self, world):
        self.world = world
        self.token = f"{base64.b64encode(world.bot.id.encode()).decode().rstrip('=')}.invented.for-tests"
        self.message_content_allowed = True
        self.logins_left = 1000
        self.logins = 0
        self.socket = None
        """Of the session that is listening."""
        self._session = None
        self._sent = []
        self._sockets = set()
        self._heartbeat = asyncio.Event()
        self._in_order = asyncio.Lock()
        self._waiting = []

    async def serve(self, request):
        socket = web.WebSocketResponse(timeout=0.2)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._answer(socket, frame.json(), f"ws://{request.host}/gateway")
        except ConnectionError:
            pass
        finally:
            self._sockets.discard(socket)
            if self.socket is socket:
                self.socket = None
        return socket

    def emit_soon(self, name, data):
        """Goes out before the next event, for callers that cannot wait."""
        if self._session:
            self._waiting.append((name, data))

    async def emit(self, name, data):
        self.emit_soon(name, data)
        async with self._in_order:
            while self._waiting:
                await self._dispatch(*self._waiting.pop(0))

    async def settle(self):
        """Whether the bot is listening and has read every event so far. Its heartbeat follows them."""
        if self.socket:
            self._heartbeat.clear()
            with suppress(ConnectionError, TimeoutError):
                await self.socket.send_json({"op": HEARTBEAT, "d": None})
                return await asyncio.wait_for(self._heartbeat.wait(), 1)
        return False

    async def cut(self, *, resumable=False, code=4000):
        self.socket = None
        if not resumable:
            self._session = None
        for socket in list(self._sockets):
            await socket.close(code=code)

    async def _answer(self, socket, frame, address):
        data = frame["d"]
        if frame["op"] == HEARTBEAT:
            self._heartbeat.set()
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif data["token"] != self.token:
            await socket.close(code=4004)
        elif frame["op"] == IDENTIFY:
            forbidden = MEMBERS_AND_PRESENCES | (0 if self.message_content_allowed else MESSAGE_CONTENT)
            await (socket.close(code=4014) if data["intents"] & forbidden else self._identify(socket, address))
        elif frame["op"] == RESUME and self._session and data["session_id"] == self._session:
            async with self._in_order:
                self.socket = socket
                for missed in self._sent[data["seq"] :]:
                    await socket.send_json(missed)
                await self._dispatch("RESUMED", {})
        else:
            await socket.send_json({"op": INVALID_SESSION, "d": False})

    async def _identify(self, socket, address):
        bot = self.world.bot
        guilds = [guild for guild in self.world.guilds.values() if bot.id in guild.members]
        self.logins, self.logins_left = self.logins + 1, self.logins_left - 1
        async with self._in_order:
            self.socket, self._session, self._sent, self._waiting = socket, snowflake(), [], []
            ready = {
                "user": bot.json(),
                "session_id": self._session,
                "resume_gateway_url": address,
                "application": {"id": bot.id, "flags": 0},
                "guilds": [{"id": guild.id, "unavailable": True} for guild in guilds],
            }
            await self._dispatch("READY", ready)
            for guild in guilds:
                if guild.available:
                    await self._dispatch("GUILD_CREATE", self.world.guild_create(guild))

    async def _dispatch(self, name, data):
        self._sent.append({"op": DISPATCH, "t": name, "s": len(self._sent) + 1, "d": data})
        if self.socket:
            with suppress(ConnectionError):
                await self.socket.send_json(self._sent[-1])
