"""A running bot's data folder, seen from outside."""

import asyncio
import sqlite3
import time
from contextlib import closing

from tests.live.waiting import eventually
from yoriai.bot.store.database import DATABASE_NAME


class Store:
    def __init__(self, data_dir):
        self.data_dir = data_dir

    def rows(self, query, *parameters):
        with closing(sqlite3.connect(self.data_dir / DATABASE_NAME, isolation_level=None, timeout=30)) as db:
            return db.execute(query, parameters).fetchall()

    def texts(self, channel):
        """Each tagged message's text, by its id."""
        query = """SELECT m.external, text FROM messages m JOIN contents ON message = m.id
            JOIN channels c ON c.id = m.channel WHERE c.external = ? AND stage > 0"""
        return dict(self.rows(query, channel))

    def unfinished(self):
        """How many messages, emojis, schedules and posts still wait for work."""
        query = """SELECT (SELECT count(*) FROM messages WHERE stage < 2)
            + (SELECT count(*) FROM emojis WHERE wanted IS NOT shown)
            + (SELECT count(*) FROM schedules WHERE due <= ?1) + (SELECT count(*) FROM subscriptions WHERE due <= ?1)
            + (SELECT count(*) FROM posts WHERE state IN ('waiting', 'sending') OR outdated > 0)"""
        return self.rows(query, time.time())[0][0]

    async def make_digests_due(self):
        """Ends each schedule's period now, which spares a wait for the clock."""
        # In a thread, because a bot in this same process needs the event loop to finish its own transaction.
        await asyncio.to_thread(self.rows, "UPDATE schedules SET due = ?", time.time())

    async def write(self, query, *parameters):
        await asyncio.to_thread(self.rows, query, *parameters)

    async def send_own_digests(self):
        """Ends each subscription's period now, and waits until all is sent."""
        await self.write("UPDATE subscriptions SET due = ?", time.time())
        await eventually(lambda: not self.unfinished())

    def holds(self, text):
        """Whether any file has these bytes."""
        return any(text.encode() in path.read_bytes() for path in self.data_dir.rglob("*") if path.is_file())
