"""Members who talk on the loopback platforms, in the words of the bundled discussions."""

import asyncio
import random
import time
from collections import deque
from contextlib import asynccontextmanager
from itertools import count, cycle

from tests.live.town import FAR_SIDES
from yoriai.classifier.corpus.jsonl import WRITTEN, read_corpus

MEMBERS = 30
REPLY_SHARE = 0.2
VOTE_SHARE = 0.05


@asynccontextmanager
async def far_sides(*names):
    sides = [FAR_SIDES[name]() for name in names]
    for far in sides:
        await far.start()
    try:
        yield sides
    finally:
        for far in sides:
            await far.stop()


class Script:
    """Each sentence starts with its message's number, so that no cache can answer and no two messages are alike."""

    def __init__(self):
        self.posts = read_corpus([WRITTEN / "ja"])
        self._upcoming, self._numbers = cycle(self.posts), count(1)

    def next(self):
        """A text, and the mark that it alone has."""
        mark = f"第{next(self._numbers)}班"
        return "\n".join(f"{mark}、{sentence.text}" for sentence in next(self._upcoming).sentences), mark

    def __str__(self):
        sentences = [sentence.text for post in self.posts for sentence in post.sentences]
        characters = sum(map(len, sentences)) / len(self.posts)
        return f"A message has {len(sentences) / len(self.posts):.1f} sentences and {characters:.0f} characters."


class Room:
    """A channel and its members. A fifth of their messages reply in a thread, and some get a 👍."""

    def __init__(self, far, workspace, script, name="hall"):
        self.far, self.workspace, self.name, self._script = far, workspace, name, script
        self.moderator = far.add_member(workspace, "Mio", moderator=True, locale="en")
        self.members = [far.add_member(workspace, f"{name} member {number}") for number in range(MEMBERS)]
        self.channel = far.add_channel(workspace, name)
        self.marks = {}
        """Of each message that stands, by its id."""
        self.every_mark = set()
        self.said_at = {}
        self.deleted_at = {}
        """By mark."""
        self.readable = True
        """To the bot."""
        self._roots = deque(maxlen=10)
        self._chance = random.Random(0)

    async def say(self, member=None, **how):
        chance, (text, mark) = self._chance, self._script.next()
        thread = chance.choice(self._roots) if self._roots and chance.random() < REPLY_SHARE else None
        began = time.monotonic()
        message = await self.far.say(self.channel, member or chance.choice(self.members), text, thread_of=thread, **how)
        self.marks[message], self.said_at[message] = mark, began
        self.every_mark.add(mark)
        if thread is None:
            self._roots.append(message)
        if self._roots and chance.random() < VOTE_SHARE:
            await self.far.react(self.channel, chance.choice(self._roots), chance.choice(self.members), "👍")
        return message

    async def say_in_the_past(self, messages, since, until):
        for number in range(messages):
            await self.say(at=since + (until - since) * number / messages, deliver=False)

    async def edit(self):
        if message := self._recent():
            text, self.marks[message] = self._script.next()
            self.every_mark.add(self.marks[message])
            await self.far.edit(self.channel, message, text)

    async def delete(self, message=None):
        if message := message or self._recent():
            self.deleted_at[self.marks.pop(message)] = time.monotonic()
            if message in self._roots:
                self._roots.remove(message)
            await self.far.delete(self.channel, message)

    async def command(self, text):
        return await self.far.command(self.channel, self.moderator, text)

    def _recent(self):
        recent = list(self.marks)[-100:]
        return self._chance.choice(recent) if len(recent) > 10 else None


async def at_rate(per_second, seconds, act):
    """Acts at random moments, as independent members do, and keeps the pace however the bot is doing."""
    chance, began = random.Random(0), time.monotonic()
    for moment in sorted(chance.uniform(0, seconds) for _ in range(round(per_second * seconds))):
        await asyncio.sleep(began + moment - time.monotonic())
        await act()
