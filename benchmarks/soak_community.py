"""One workspace of the soak, and the upsets that could make the bot publish what is gone."""

import random
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from benchmarks.live_traffic import Room
from benchmarks.soak_audit import marks_in

OLD_MESSAGES = 25


class Community:
    """The hall's digest also draws on an annex, which is shut to the bot now and then."""

    def __init__(self, far, workspace, script):
        self.far = far
        self.rooms = self.hall, self.annex = [Room(far, workspace, script, name) for name in ("hall", "annex")]
        self.answers = []
        """The time of asking and the text of each private summary."""
        self.old_names = []
        self.losses = self.unseen_deletions = 0
        self._old = set()
        self._chance = random.Random(0)

    async def fill_the_past(self):
        now = datetime.now(UTC)
        for room in self.rooms:
            await room.say_in_the_past(OLD_MESSAGES, now - timedelta(days=28), now - timedelta(days=16))
            self._old |= room.every_mark

    async def set_annex(self, *, readable):
        self.losses += self.annex.readable and not readable
        self.annex.readable = readable
        await self.far.set_bot_access(self.annex.channel, read=readable)

    async def delete_quotes(self, *, only_in_annex=False):
        """An old message and a new one in each room, among those that have been quoted if there are any."""
        quoted = marks_in([*(post.text for post in self.far.posts(self.hall.channel)), *dict(self.answers).values()])
        for room in [self.annex] if only_in_annex else self.rooms:
            for old in (True, False):
                of_its_age = [message for message, mark in room.marks.items() if (mark in self._old) == old]
                if chosen := [message for message in of_its_age if room.marks[message] in quoted] or of_its_age:
                    await room.delete(self._chance.choice(chosen))
                    self.unseen_deletions += 1

    async def rename_someone(self):
        """Someone whom a digest names. Discord tells a bot of it only with their next message."""
        posted = " ".join(post.text for post in self.far.posts(self.hall.channel)) + " "
        names = {member: f"hall member {number}" for number, member in enumerate(self.hall.members)}
        unchanged = [member for member, name in names.items() if name not in self.old_names]
        if chosen := [member for member in unchanged if names[member] in posted] or unchanged:
            member = self._chance.choice(chosen)
            self.old_names.append(names[member])
            await self.far.rename_member(member, f"anon{member[-9:].lstrip('U')}")
            await self.hall.say(member=member)

    async def summarize_the_month(self):
        """A command that meets a kill or a dropped socket gets no answer, as on the real platforms."""
        with suppress(TimeoutError):
            asked = time.monotonic()
            shown = await self.hall.command(f"summary 30d channels:<#{self.annex.channel}>")
            self.answers.append((asked, shown.text))
            if "Share" in shown.buttons:
                await self.far.press(shown, self.hall.moderator, "Share")
