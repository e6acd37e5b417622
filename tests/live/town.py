"""One invented community on a loopback platform: a channel, two members and a moderator."""

import asyncio
from datetime import UTC, datetime

from tests.discord.far_side import DiscordFarSide
from tests.discourse.far_side import DiscourseFarSide
from tests.live.waiting import eventually
from tests.slack.far_side import SlackFarSide
from yoriai.bot.wording.notices import NOTICE_TITLE

FAR_SIDES = {side.name: side for side in (DiscordFarSide, SlackFarSide, DiscourseFarSide)}


class Town:
    def __init__(self, far):
        self.far = far
        self.workspace = far.add_workspace()
        self.aoi = far.add_member(self.workspace, "Aoi", locale="en")
        self.ren = far.add_member(self.workspace, "Ren", locale="en")
        self.moderator = far.add_member(self.workspace, "Mio", moderator=True, locale="en")
        self.hall = self.add_channel("hall")
        self.typed = []
        """Every text that a member has written, none of which may reach a log."""

    def add_channel(self, name, readers=None):
        return self.far.add_channel(self.workspace, name, readers=readers)

    async def say(self, text, member=None, channel=None, **how):
        self.typed.append(text)
        return await self.far.say(channel or self.hall, member or self.aoi, text, **how)

    async def edit(self, message, text, **how):
        self.typed.append(text)
        await self.far.edit(self.hall, message, text, **how)

    async def command(self, text, member=None, channel=None, **how):
        """From the moderator, unless another member is named."""
        shown = await self.far.command(channel or self.hall, member or self.moderator, text, **how)
        # Platforms cut times to the millisecond, which could date the next message before the command took effect.
        await asyncio.sleep(0.002)
        return shown

    async def answer_with(self, words, command="summary", **how):
        """Repeats a command until its answer has the words."""

        async def answer():
            shown = await self.command(command, **how)
            return words in shown.text and shown

        return await eventually(answer)

    async def schedule(self, options="", **how):
        """A daily digest that the clock will not bring during a test."""
        hour = (datetime.now(UTC).hour + 12) % 24
        return await self.command(f"schedule daily {hour}:00 timezone:UTC {options}".strip(), **how)

    def emojis(self, message, channel=None):
        return self.far.bot_reactions(channel or self.hall, message)

    async def shows(self, message, emojis, channel=None):
        """Waits until these are the bot's only emojis on a message."""
        await eventually(lambda: self.emojis(message, channel) == set(emojis))

    async def ask(self, question, **how):
        """Posts a question, and waits for its emoji. Whatever was said before it has then been heard too."""
        message = await self.say(question, **how)
        await self.shows(message, "❓", how.get("channel"))
        return message

    async def heard(self, store, text, member=None, channel=None, **how):
        """Posts any message, and waits until it has its labels."""
        message = await self.say(text, member, channel, **how)
        await eventually(lambda: message in store.texts(channel or self.hall))
        return message

    async def add_board(self):
        """An enabled channel that Aoi cannot read."""
        board = self.add_channel("board", readers=[self.moderator, self.ren])
        await self.command("enable", channel=board)
        await eventually(lambda: self.notices(board))
        return board

    async def answer_without(self, words, command, **how):
        async def answer():
            shown = await self.command(command, **how)
            return words not in shown.text + shown.markdown and shown

        return await eventually(answer)

    def sent_to(self, member, words):
        return [each for each in self.far.direct_messages(member) if words in each.text]

    def notices(self, channel=None):
        return [post for post in self.far.posts(channel or self.hall) if NOTICE_TITLE.en in post.text]

    def digests(self, channel=None):
        return [post for post in self.far.posts(channel or self.hall) if NOTICE_TITLE.en not in post.text]

    def posted(self, channel=None):
        return "\n".join(post.text for post in self.digests(channel))

    def secrets(self):
        return self.typed + [value for name, value in self.far.environment().items() if name.endswith(("TOKEN", "KEY"))]
