"""Reports Slack's message and reaction events to the bot."""

import asyncio
import time
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from yoriai.adapters.slack.api import Json
from yoriai.adapters.slack.directory import ids_in
from yoriai.adapters.slack.messages import emoji_of, user_of
from yoriai.adapters.slack.platform import SlackPlatform
from yoriai.adapters.slack.written import written_text
from yoriai.bot.domain.messages import MessageRef, Place
from yoriai.bot.ports.platform import PlatformError

if TYPE_CHECKING:
    from yoriai.bot.app import Bot

_NAME_PATIENCE = 1.0


class Events:
    def __init__(self, bot: "Bot", platform: SlackPlatform) -> None:
        self._bot = bot
        self._platform = platform
        self._directory = platform.directory
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def message(self, event: Json) -> None:
        if event.get("channel_type") in ("im", "mpim", "app_home"):
            return
        channel, deadline = (
            Place(self._platform.identity.workspace, event["channel"]),
            time.monotonic() + _NAME_PATIENCE,
        )
        # It waits for no turn. A message that it overtakes is kept out by the record of erasures.
        if deleted := _deleted_by(event):
            thread = deleted.get("thread_ts") if deleted.get("thread_ts") != deleted["ts"] else None
            await self._bot.deleted(MessageRef(Place(channel.workspace, channel.channel, thread), deleted["ts"]))
            return
        async with self._turn(channel.channel):
            raw = await self._new_text(event, channel)
            if raw is None:
                return
            named = await self._directory.wait_for(ids_in(raw), deadline - time.monotonic())
            try:
                await self._receive(raw, channel)
            except PlatformError:  # It may be an outsider's, and waits until that is known.
                named = False
        if not named:
            await self._directory.learn({user} if (user := user_of(raw)) else ())
            await self._receive(raw, channel)

    async def reaction(self, event: Json) -> None:
        item, member = event["item"], event["user"]
        if item["type"] != "message" or member in self._directory.uncounted:
            return
        deadline = time.monotonic() + _NAME_PATIENCE
        # Slack does not say which thread the message is in.
        ref = MessageRef(Place(self._platform.identity.workspace, item["channel"]), item["ts"])
        async with self._turn(member):
            await self._directory.wait_for({member}, deadline - time.monotonic())
            # Follows its message, but gives the turn back: no message may wait on a correction, which calls Slack.
            async with self._turn(item["channel"]):
                pass
            if member not in self._directory.uncounted:
                await self._bot.reacted(ref, member, emoji_of(event["reaction"]), event["type"] == "reaction_added")

    async def account(self, account: Json) -> None:
        member = account["id"]
        before = self._directory.names.get(member)
        self._directory.remember(account)
        if self._directory.names[member] != before:
            await self._bot.renamed(self._platform.identity.workspace, member, self._directory.names[member])

    def _turn(self, key: str) -> asyncio.Lock:
        """Keeps a channel's messages, or a member's reactions, in order while one of them waits."""
        return self._turns.setdefault(key, asyncio.Lock())

    async def _new_text(self, event: Json, channel: Place) -> Json | None:
        """The message to store, if any."""
        before = event.get("previous_message") or {}
        match event:
            case {"subtype": "message_changed", "message": dict(raw)}:
                # Link previews and replies also "change" a message.
                if written_text(raw) != written_text(before):
                    # Slack dates edits to the second, and an administrator's not at all.
                    undated = before and raw.get("edited") == before.get("edited")
                    return raw | {"edited": {"ts": event["ts"]}} if undated else raw
            case _ if await self._bot.listens(channel):
                return event
        return None

    async def _receive(self, raw: Json, channel: Place) -> None:
        if message := self._platform.messages.translate(raw, channel):
            await self._bot.receive(message)


def _deleted_by(event: Json) -> Json | None:
    before: Json = event.get("previous_message") or {}
    match event:
        case {"subtype": "message_deleted"}:
            return before | {"ts": event["deleted_ts"]}
        case {"subtype": "message_changed", "message": dict(raw)}:
            if raw.get("subtype") == "tombstone" or (written_text(before) and not written_text(raw)):
                return raw
    return None
