"""Runs the real bot, with a keyword model, against the loopback forum."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing, suppress

from tests.discourse.server import API_KEY
from tests.live.scripted import ScriptedModel
from yoriai.adapters.discourse.connector import DiscourseConnector
from yoriai.adapters.discourse.settings import DiscourseSettings
from yoriai.bot.app import Bot
from yoriai.bot.ports.settings import Settings
from yoriai.bot.store.database import DATABASE_NAME


def connector_for(forum, key=API_KEY, **settings):
    return DiscourseConnector(DiscourseSettings(**forum.settings() | {"poll_seconds": 0.03} | settings), key)


class Operator:
    def __init__(self, forum, data_dir, channel):
        self.forum, self.data_dir, self.channel = forum, data_dir, channel

    @asynccontextmanager
    async def running(self, *channels, **settings):
        connector = connector_for(self.forum, channels=[self.channel, *channels], **settings)
        async with Bot.open(Settings(data_dir=self.data_dir, language="en"), model=ScriptedModel()) as bot:
            serving = asyncio.create_task(connector.serve(bot))
            try:
                await self.forum.connected()
                yield bot
            finally:
                serving.cancel()
                with suppress(asyncio.CancelledError):
                    await serving

    def rows(self, query, *parameters):
        with closing(sqlite3.connect(self.data_dir / DATABASE_NAME)) as db:
            return db.execute(query, parameters).fetchall()

    def stored(self):
        """Each message's text, by its id."""
        return dict(self.rows("SELECT external, text FROM messages JOIN contents ON message = id"))

    def votes(self, message):
        return set(self.rows("SELECT emoji, member, count FROM reactions WHERE message = ?", message))

    def has_on_disk(self, text):
        return any(text.encode() in path.read_bytes() for path in self.data_dir.rglob("*") if path.is_file())
