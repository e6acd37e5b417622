"""What the bot needs of a platform. An adapter implements this, and reports events to `app.Bot`."""

import re
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Protocol

from yoriai.bot.domain.messages import Message, MessageRef, Origin, Place, Workspace
from yoriai.bot.domain.views import View
from yoriai.classifier.labels import Label

CLOCK_SKEW = timedelta(minutes=5)
"""How far a platform's clock may be from ours."""


class Failure(StrEnum):
    UNAVAILABLE = "unavailable"
    """An outage, a timeout or a lasting rate limit. The call may have taken effect, and is tried again."""
    FORBIDDEN = "forbidden"
    """A missing permission, which status names."""
    REFUSED = "refused"
    """Can never succeed: the message is gone, the thread locked, the reactions full."""


class PlatformError(Exception):
    """The only exception that a `Platform` raises. `detail` is a code or a permission, never a text or a token."""

    def __init__(self, failure: Failure, detail: str) -> None:
        super().__init__(f"{failure}: {detail}")
        self.failure = failure
        self.detail = detail


@dataclass(frozen=True, slots=True)
class Traits:
    origin: Origin
    may_train: bool = True
    """Whether the platform's terms allow learning from members' text."""
    max_reactions: int = 2
    buttons: bool = True
    """Without buttons and forms, the bot names the commands to type instead."""
    sends_files: bool = False
    """Whether a private answer can carry a `Document` of any length."""
    messages_move: bool = False
    """Whether a message can come back after deletion, or turn up under the same id in another channel."""
    sends_events: bool = True
    """Without events a deletion or a move may long go unnoticed, so each message is looked up before it is quoted."""
    keeps_answers: bool = False
    """Whether a private answer stays on the platform, and so must be withdrawn when what it quotes is deleted."""
    has_bridges: bool = False
    """Whether people's messages are relayed from another chat. The notice then tells them how to opt out."""
    anonymous_name: re.Pattern[str] | None = None
    """The names that the platform gives to accounts that it has anonymised."""
    command: str = "/yoriai"
    summary_command: str = "/summary"


class Platform(Protocol):
    """Every call obeys the platform's rate limits by waiting."""

    @property
    def traits(self) -> Traits: ...

    def history(self, channel: Place, since: datetime) -> AsyncIterator[Message]:
        """People's messages posted since then, in any order, with their threads' and with their reactions.

        One by someone who has no way to opt out comes, here and everywhere, without its author and its text.
        """
        ...

    async def fetch(self, ref: MessageRef) -> Message | None:
        """A message as it is now. None only on the platform's word that it is gone while its channel is readable."""
        ...

    async def fetch_together(self, refs: Sequence[MessageRef]) -> Sequence[Message]:
        """Those that fewer calls can give than `fetch` would take, as they are now. Someone may be waiting."""
        ...

    async def set_reaction(self, ref: MessageRef, label: Label, shown: bool) -> None:
        """Adds or removes the bot's own emoji. Doing so twice is no error."""
        ...

    async def post(self, place: Place, view: View, key: str) -> MessageRef:
        """Posts for all to read, marked with `key` (up to 24 letters and digits) so that `find_post` can find it."""
        ...

    async def find_post(self, place: Place, key: str, since: datetime) -> MessageRef | None:
        """The bot's own post with that key. None only if the place was read and it is not there."""
        ...

    async def rewrite(self, ref: MessageRef, view: View) -> None:
        """Deletes a post that can no longer be edited. `REFUSED` means that it is gone, or the view is barred."""
        ...

    async def post_directly(self, place: Place, member: str, view: View, key: str) -> MessageRef:
        """A direct message that stays, marked like a post. `REFUSED` means that the member takes none.

        Where the platform cannot tell which workspace its buttons are about, they come back as requests from `place`.
        """
        ...

    async def find_direct_post(self, place: Place, member: str, key: str, since: datetime) -> MessageRef | None: ...

    async def rewrite_direct_post(self, place: Place, ref: MessageRef, view: View) -> None: ...

    async def whisper(self, place: Place, member: str, view: View) -> None:
        """Shows a view to one member alone. Its buttons come back as requests from `place`."""
        ...

    async def is_moderator(self, place: Place, member: str) -> bool:
        """By the platform's own roles, or by the `moderators` setting."""
        ...

    async def can_read(self, place: Place, member: str) -> bool: ...

    async def readable(self, channels: Sequence[Place], member: str) -> Sequence[Place]:
        """`can_read` for whole channels of one workspace, at least one, in few calls however many they are."""
        ...

    async def member_name(self, workspace: Workspace, member: str) -> str | None:
        """None for someone whom the platform no longer knows."""
        ...

    async def readers_can_read(self, destination: Place, source: Place) -> bool:
        """Whether everyone who can read `destination` can also read `source`. False when in doubt."""
        ...

    async def channel_name(self, channel: Place) -> str:
        """Raises for a channel that the bot cannot read, that is another workspace's, or that is a direct message."""
        ...


class Platforms(dict[Origin, Platform]):
    """The platforms that this process serves."""

    def of(self, workspace: Workspace) -> Platform:
        if workspace.platform not in self:
            raise PlatformError(Failure.UNAVAILABLE, "not configured")
        return self[workspace.platform]
