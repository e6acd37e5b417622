"""What each loopback platform offers, so that one scenario suite and one soak can drive them all."""

import asyncio
from abc import ABC, abstractmethod
from dataclasses import dataclass, field


@dataclass
class Shown:
    """Something that the bot showed: a post, a private answer or a form."""

    text: str
    """As a reader sees it, with the platform's escapes undone."""
    payload: dict
    """As it was sent."""
    private: bool = False
    buttons: list[str] = field(default_factory=list)
    """Their labels."""
    fields: dict[str, dict[str, bool]] = field(default_factory=dict)
    """A form's fields by name: each choice's value, and whether it is ticked."""
    markdown: str = ""
    """What it gives to take away, as a file or as a block to copy."""
    acknowledged_after: float = 0.0
    """Seconds from the member's action to the bot's first response."""


@dataclass
class Faults:
    """The share of API calls, chosen with a seeded generator, that fail in each way."""

    rate_limited: float = 0.0
    server_error: float = 0.0
    lost_answer: float = 0.0
    """The call takes effect, and then a 500 comes back."""


class Setbacks:
    """For one scenario's fault at the worst moment: just as a post or a rewrite reaches the platform."""

    def __init__(self):
        self.planned = []

    def plan(self, fault, meanwhile):
        """`fault` names a field of `Faults`. `meanwhile` is awaited before the bot is answered."""
        self.planned.append((fault, meanwhile))

    async def meet(self):
        if not self.planned:
            return None
        fault, meanwhile = self.planned.pop(0)
        await meanwhile()
        return fault


class FarSide(ABC):
    """A platform on 127.0.0.1 that refuses whatever the real one documents as invalid.

    Ids are strings. With `deliver=False` a change is made but no event is sent, as in an outage.
    """

    name: str
    """Its section in the settings."""
    faults: Faults
    violations: list[str]
    """Each limit or rule that the bot broke: a size, a ping, a call before Retry-After."""
    reaction_times: dict[str, float]
    """By message id, `time.monotonic()` at the bot's first reaction call."""
    published: list[tuple[float, str]]
    """For each post of the bot's, `time.monotonic()` and all that it first held, whatever it was rewritten to."""
    rewritten: list[tuple[float, str, str]]
    """The same for each rewrite, with all that the post held before it and after."""
    setbacks: Setbacks
    faults_met: int
    """How many calls `faults` has failed."""
    answers_posts: asyncio.Event
    """While it is cleared, the bot's posts take effect and their answers wait."""

    @abstractmethod
    async def start(self): ...

    @abstractmethod
    async def stop(self): ...

    @abstractmethod
    def settings(self) -> dict:
        """The keys of its section that point the bot here."""

    @abstractmethod
    def environment(self) -> dict:
        """The tokens, and whatever else `launch.py` needs."""

    @abstractmethod
    async def connected(self):
        """Waits until the bot is listening."""

    @abstractmethod
    def add_workspace(self) -> str:
        """Before the bot starts. Only Discord takes more than one."""

    @abstractmethod
    def add_member(self, workspace, name, *, moderator=False, locale="ja") -> str: ...

    @abstractmethod
    def add_channel(self, workspace, name, *, readers=None) -> str:
        """Public, or private to `readers` and the bot."""

    @abstractmethod
    async def set_readers(self, channel, readers): ...

    @abstractmethod
    async def set_bot_access(self, channel, *, read=True, react=True, post=True): ...

    @abstractmethod
    async def delete_channel(self, channel, *, deliver=True): ...

    @abstractmethod
    async def rename_member(self, member, name): ...

    @abstractmethod
    async def remove_bot(self, workspace): ...

    @abstractmethod
    async def say(self, channel, member, text, *, reply_to=None, thread_of=None, at=None, deliver=True) -> str:
        """Posts `text` as typed, at the datetime `at` if given. `thread_of` is the message whose thread it joins."""

    @abstractmethod
    async def edit(self, channel, message, text, *, deliver=True): ...

    @abstractmethod
    async def delete(self, channel, message, *, deliver=True): ...

    @abstractmethod
    async def react(self, channel, message, member, emoji, *, added=True): ...

    @abstractmethod
    async def replay_events(self):
        """Sends every message event so far again, newest first."""

    @abstractmethod
    async def drop_connections(self):
        """Cuts the sockets, so that what was missed cannot be resumed."""

    @abstractmethod
    def forget_recent_posts(self):
        """As if minutes had passed, after which no platform knows a repeated post for one."""

    @abstractmethod
    async def command(self, channel, member, text, *, message=None) -> Shown:
        """Runs `text`, as `commands.parse_command` reads it, in the platform's own way. `message` is linked to."""

    @abstractmethod
    async def act(self, channel, member, action, message) -> Shown:
        """Runs one of `commands.MESSAGE_ACTIONS`."""

    @abstractmethod
    async def press(self, shown, member, label) -> Shown: ...

    @abstractmethod
    async def submit(self, form, member, answers) -> Shown:
        """`answers` maps field names to lists of values. The other fields stay as shown."""

    @abstractmethod
    def bot_reactions(self, channel, message) -> set[str]:
        """In Unicode, as `emojis.py` spells them."""

    @abstractmethod
    def posts(self, channel) -> list[Shown]:
        """What the bot has posted by itself or shared, as it stands now, oldest first."""

    @abstractmethod
    def whispers(self, member) -> list[Shown]:
        """What the bot has told one member unasked."""

    @abstractmethod
    def direct_messages(self, member) -> list[Shown]:
        """Those that stay, as they stand now, without the answers to commands."""

    @abstractmethod
    def close_direct_messages(self, member): ...

    @abstractmethod
    def mention(self, member) -> str:
        """As it is typed into a message."""
