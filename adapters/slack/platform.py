"""What the bot can ask of Slack."""

from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import replace
from datetime import datetime

from yoriai.adapters.slack.access import SlackAccess, joined_channel_info
from yoriai.adapters.slack.answers import send_view
from yoriai.adapters.slack.api import SlackApi
from yoriai.adapters.slack.directory import SlackDirectory
from yoriai.adapters.slack.history import SlackHistory
from yoriai.adapters.slack.login import Identity
from yoriai.adapters.slack.manifest import TRAITS
from yoriai.adapters.slack.messages import SHORT_NAMES, display_name
from yoriai.adapters.slack.requests import Visit
from yoriai.bot.domain.emojis import LABEL_EMOJIS
from yoriai.bot.domain.messages import Message, MessageRef, Place, Workspace
from yoriai.bot.domain.views import View
from yoriai.bot.ports.platform import Failure, PlatformError
from yoriai.classifier.labels import Label


def _mark(key: str) -> dict[str, object]:
    return {"event_type": "yoriai_post", "event_payload": {"key": key}}


class SlackPlatform:
    def __init__(
        self, api: SlackApi, identity: Identity, moderators: Collection[str], bridges: Collection[str] = ()
    ) -> None:
        self.traits = replace(TRAITS, has_bridges=bool(bridges))
        self.api = api
        self.identity = identity
        self.directory = SlackDirectory(api, identity.workspace.id)
        self.directory.bots.add(identity.user)
        self.directory.uncounted.add(identity.user)
        self.messages = SlackHistory(api, self.directory, identity.url, bridges)
        self._access = SlackAccess(api, self.directory, identity.workspace.id, moderators)

    def history(self, channel: Place, since: datetime) -> AsyncIterator[Message]:
        return self.messages.since(self._own(channel), since)

    async def fetch(self, ref: MessageRef) -> Message | None:
        self._own(ref.place)
        return await self.messages.fetch(ref)

    async def fetch_together(self, refs: Sequence[MessageRef]) -> Sequence[Message]:
        for ref in refs:
            self._own(ref.place)
        return await self.messages.fetch_together(refs)

    async def set_reaction(self, ref: MessageRef, label: Label, shown: bool) -> None:
        method, name = "reactions.add" if shown else "reactions.remove", SHORT_NAMES[LABEL_EMOJIS[label]]
        try:
            await self.api.call(method, channel=self._own(ref.place).channel, timestamp=ref.id, name=name)
        except PlatformError as error:
            if error.detail not in ("already_reacted", "no_reaction"):
                raise

    async def post(self, place: Place, view: View, key: str) -> MessageRef:
        quiet = {"unfurl_links": False, "unfurl_media": False, "mrkdwn": False}
        ts = await send_view(
            self.api, "chat.postMessage", self._visit(place), view, thread_ts=place.thread, metadata=_mark(key), **quiet
        )
        return MessageRef(place, ts)

    async def find_post(self, place: Place, key: str, since: datetime) -> MessageRef | None:
        async for page in self.messages.pages(self._own(place), since, include_all_metadata=True):
            for raw in page:
                if raw.get("bot_id") == self.identity.bot and raw.get("metadata") == _mark(key):
                    return MessageRef(place, raw["ts"])
        return None

    async def rewrite(self, ref: MessageRef, view: View) -> None:
        """A workspace can limit the time for editing. Past it, the post is deleted with its outdated quotes."""
        try:
            await send_view(self.api, "chat.update", self._visit(ref.place), view, ts=ref.id)
        except PlatformError as error:
            if error.detail not in ("edit_window_closed", "cant_update_message"):
                raise
            await self.api.call("chat.delete", channel=ref.place.channel, ts=ref.id)

    async def post_directly(self, place: Place, member: str, view: View, key: str) -> MessageRef:
        return await self.post(await self._direct(place, member), view, key)

    async def find_direct_post(self, place: Place, member: str, key: str, since: datetime) -> MessageRef | None:
        return await self.find_post(await self._direct(place, member), key, since)

    async def rewrite_direct_post(self, place: Place, ref: MessageRef, view: View) -> None:
        await self.rewrite(ref, view)

    async def whisper(self, place: Place, member: str, view: View) -> None:
        await send_view(self.api, "chat.postEphemeral", self._visit(place), view, user=member, thread_ts=place.thread)

    async def is_moderator(self, place: Place, member: str) -> bool:
        self._own(place)
        return await self._access.is_moderator(member)

    async def can_read(self, place: Place, member: str) -> bool:
        return await self._access.can_read(self._own(place).channel, member)

    async def readable(self, channels: Sequence[Place], member: str) -> Sequence[Place]:
        ids = await self._access.readable([self._own(each).channel for each in channels], member)
        return [each for each in channels if each.channel in ids]

    async def member_name(self, workspace: Workspace, member: str) -> str | None:
        account = await self.directory.account(member)
        return display_name(account) if account else None

    async def readers_can_read(self, destination: Place, source: Place) -> bool:
        return await self._access.readers_can_read(self._own(destination).channel, self._own(source).channel)

    async def channel_name(self, channel: Place) -> str:
        return str((await joined_channel_info(self.api, self._own(channel).channel))["name"])

    async def _direct(self, place: Place, member: str) -> Place:
        if "im:history" in self.identity.missing_scopes:  # After a crash, what was sent could not be found again.
            raise PlatformError(Failure.FORBIDDEN, "missing_scope: im:history")
        return Place(
            self._own(place).workspace, (await self.api.call("conversations.open", users=member))["channel"]["id"]
        )

    def _visit(self, place: Place) -> Visit:
        return Visit(self._own(place).channel, place.thread)

    def _own(self, place: Place) -> Place:
        """The store may hold a workspace that an earlier token served."""
        if place.workspace != self.identity.workspace:
            raise PlatformError(Failure.FORBIDDEN, "another workspace")
        return place
