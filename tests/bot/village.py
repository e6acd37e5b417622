"""The real bot and store, on a platform that lives in memory and a clock that tests can move.

It serves the tests of rules that depend on time. `tests/live` runs the bot against the real client libraries.
"""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

from tests.live.scripted import ScriptedModel
from yoriai.bot.app import Bot
from yoriai.bot.domain.messages import Message, MessageRef, Origin, Place, Workspace
from yoriai.bot.ports.commands import parse_command
from yoriai.bot.ports.last_look import last_look
from yoriai.bot.ports.platform import Failure, PlatformError, Traits
from yoriai.bot.ports.requests import Request
from yoriai.bot.ports.settings import Settings
from yoriai.bot.wording import Language

HOME = Workspace(Origin.SLACK, "home")
HALL = Place(HOME, "hall")
MODERATOR = "mod"


def text_of(view):
    lines = [line for section in view.sections for item in section.items for line in (item.line, *item.details)]
    headings = [section.heading for section in view.sections]
    return "\n".join(
        [view.title, view.lead, *headings, *("".join(part.text for part in line) for line in lines), view.footer]
    )


class MemoryPlatform:
    def __init__(self):
        self.traits = Traits(Origin.SLACK)
        self.messages = {}
        self.emojis = defaultdict(set)
        self.posts = {}
        self.whispers = []
        self.closed = set()
        """The members who take no direct messages."""
        self.readers = {}
        self.failures = {}
        self.blocked_words = []
        self.empty_history = False
        self.shut = set()
        """The channels that the bot cannot read."""
        self.while_waiting = []
        """What happens before each of the next posts and rewrites can go."""
        self.ever_sent = []

    def _check(self, method):
        if failure := self.failures.get(method):
            raise PlatformError(failure, f"no_{method}")

    async def _take_turn(self, view):
        if self.while_waiting:
            await self.while_waiting.pop(0)()
        await last_look()
        self.ever_sent.append(text_of(view))

    async def history(self, channel, since):
        self._check("history")
        for message in [] if self.empty_history else list(self.messages.values()):
            if message.place.whole_channel == channel and message.time >= since:
                yield message

    async def fetch(self, ref):
        self._check("fetch")
        return self.messages.get(ref.id)

    async def fetch_together(self, refs):
        return ()

    async def set_reaction(self, ref, label, shown):
        self._check("set_reaction")
        (self.emojis[ref.id].add if shown else self.emojis[ref.id].discard)(label)

    async def post(self, place, view, key):
        self._check("post")
        await self._take_turn(view)
        ref = MessageRef(place, f"post{len(self.posts)}")
        self.posts[ref] = key, view
        self._check("answer")
        return ref

    async def find_post(self, place, key, since):
        return next((ref for ref, (its_key, _) in self.posts.items() if its_key == key), None)

    async def rewrite(self, ref, view):
        self._check("rewrite")
        await self._take_turn(view)
        if any(word in text_of(view) for word in self.blocked_words):
            raise PlatformError(Failure.REFUSED, "blocked_word")
        self.posts[ref] = self.posts[ref][0], view

    async def post_directly(self, place, member, view, key):
        if member in self.closed:
            raise PlatformError(Failure.REFUSED, "closed")
        return await self.post(Place(place.workspace, f"@{member}"), view, key)

    async def find_direct_post(self, place, member, key, since):
        return await self.find_post(place, key, since)

    async def rewrite_direct_post(self, place, ref, view):
        await self.rewrite(ref, view)

    async def readable(self, channels, member):
        return [each for each in channels if await self.can_read(each, member)]

    async def member_name(self, workspace, member):
        return member.title()

    async def whisper(self, place, member, view):
        self.whispers.append(view)

    async def is_moderator(self, place, member):
        return member.startswith(MODERATOR)

    async def can_read(self, place, member):
        return member in self.readers.get(place, self.readers.get(place.whole_channel, {member}))

    async def readers_can_read(self, destination, source):
        return source not in self.readers or self.readers.get(destination, {"anyone"}) <= self.readers[source]

    async def channel_name(self, channel):
        if channel.channel == "nowhere" or channel in self.shut:
            raise PlatformError(Failure.FORBIDDEN, "channel_not_found")
        return channel.channel


class Village:
    def __init__(self, data_dir):
        self.data_dir = data_dir
        self.platform = MemoryPlatform()
        self.time = datetime(2026, 4, 6, 1, 0, tzinfo=UTC)
        self._ids = count(1)
        self._running = AsyncExitStack()

    def now(self):
        self.time += timedelta(microseconds=10)
        return self.time

    async def start(self, listed=("hall",), model=None, **settings):
        settings = Settings(data_dir=self.data_dir, **settings)
        self.bot = await self._running.enter_async_context(Bot.open(settings, model or ScriptedModel(), now=self.now))
        self.bot.attach(self.platform)
        await self.bot.connected(HOME, listed)
        await self.settle()

    async def stop(self):
        await self._running.aclose()

    async def restart(self, **options):
        await self.stop()
        await self.start(**options)

    async def wait(self, **period):
        self.time += timedelta(**period)
        await self.settle()

    async def settle(self):
        """Until two rounds of looking for work have left no worker at work, other than waiting to try again."""
        quiet_rounds = 0
        async with asyncio.timeout(60):
            while quiet_rounds < 2:
                crew, before = self.bot._crew, await self._changes()
                workers = [*crew.workers, self.bot._retries]
                await crew._hand_out_work()
                for lanes in workers:
                    lanes.hurry()
                await asyncio.sleep(0.003)
                while any(lanes.at_work for lanes in workers):  # noqa: ASYNC110
                    await asyncio.sleep(0.003)
                quiet_rounds = quiet_rounds + 1 if before == await self._changes() else 0

    async def _changes(self):
        tables = """SELECT (SELECT total(stage + revision) FROM messages), (SELECT total(shown) FROM emojis),
            (SELECT total(state = 'posted') FROM posts), (SELECT total(up_to) FROM rereading)"""
        return tuple((await self.sql(tables))[0])

    async def sql(self, query, *parameters):
        async with self.bot.core.database.read() as db:
            return await db.all(query, *parameters)

    async def texts(self):
        return [text for (text,) in await self.sql("SELECT text FROM contents ORDER BY message")]

    def on_disk(self, text):
        return any(text.encode() in file.read_bytes() for file in self.data_dir.rglob("*") if file.is_file())

    async def say(self, text, author="ann", place=HALL, deliver=True, **fields):
        self.time += timedelta(seconds=1)
        number = f"{next(self._ids):05}"
        fields = {"time": self.now(), "url": f"https://chat.example/{number}"} | fields
        message = self.platform.messages[number] = Message(place, number, author, author.title(), text, **fields)
        if deliver:
            await self.bot.receive(message)
            await self.settle()
        return message

    async def edit(self, message, text, deliver=True):
        self.time += timedelta(seconds=1)
        edited = self.platform.messages[message.id] = replace(message, text=text, edited=self.now())
        if deliver:
            await self.bot.receive(edited)
            await self.settle()
        return edited

    async def delete(self, message, deliver=True):
        del self.platform.messages[message.id]
        if deliver:
            await self.bot.deleted(message.ref)
            await self.settle()

    async def react(self, message, member, emoji, added=True):
        await self.bot.reacted(message.ref, member, emoji, added)
        await self.settle()

    async def request(self, action, member=MODERATOR, place=HALL, message=None, **fields):
        ref = message and message.ref
        reply = await self.bot.handle(Request(place, member, action, message=ref, language=Language.EN, **fields))
        await self.settle()
        return reply

    async def command(self, text, member=MODERATOR, place=HALL, message=None, **fields):
        action, arguments = parse_command(text)
        return await self.request(action, member, place, message, arguments=arguments, **fields)

    async def ask(self, text, *args, **fields):
        return text_of(await self.command(text, *args, **fields))

    async def press(self, view, label, member=MODERATOR, place=HALL):
        return await self.request(next(each.action for each in view.buttons if label in each.label), member, place)

    def posted(self, place=HALL):
        return [text_of(view) for ref, (_, view) in self.platform.posts.items() if ref.place == place]

    def sent_to(self, member):
        return self.posted(Place(HOME, f"@{member}"))

    def digests(self, place=HALL):
        return [text for text in self.posted(place) if "optout" not in text]
