"""Points discord.py at the loopback server, and shortens its waits."""

import os
import threading
from functools import partialmethod

import discord
import yarl
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from discord.state import ConnectionState

ADDRESS = "YORIAI_TEST_DISCORD"


def redirect(patch=setattr):
    """Without an address, discord.py is left with none that it could connect to."""
    address = os.environ.get(ADDRESS)
    patch(discord.http.Route, "BASE", f"http://{address}/api/v10" if address else "nowhere:")
    patch(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{address}/gateway" if address else "nowhere:"))
    patch(ConnectionState, "__init__", partialmethod(ConnectionState.__init__, guild_ready_timeout=0.05))
    patch(discord.Client, "before_identify_hook", _identify_at_once)


def stop_heartbeats():
    """A connection that was cut while logging in leaves its heartbeat thread running past its loop's end."""
    for thread in threading.enumerate():
        if isinstance(thread, KeepAliveHandler):
            thread.stop()


async def _identify_at_once(client, shard_id, *, initial=False):
    pass
