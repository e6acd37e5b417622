"""Discourse as the bot needs it. A category is a channel, and a topic is a thread."""

import re
import secrets
from collections.abc import AsyncIterator, Collection, Sequence
from datetime import datetime

from yoriai.adapters.discourse.forum import Account, Forum
from yoriai.adapters.discourse.reader import DiscourseReader
from yoriai.adapters.discourse.writer import Writer
from yoriai.bot.domain.messages import Message, MessageRef, Origin, Place, Workspace
from yoriai.bot.domain.views import View
from yoriai.bot.ports.platform import Failure, PlatformError, Traits
from yoriai.classifier.labels import Label


class DiscoursePlatform:
    def __init__(self, forum: Forum, reader: DiscourseReader, writer: Writer, moderators: Collection[str]) -> None:
        self._forum = forum
        self._reader = reader
        self._writer = writer
        self._moderators = {moderator.lstrip("@").lower() for moderator in moderators}

    @property
    def traits(self) -> Traits:
        name, site = f"@{self._forum.me.username}", self._forum.site
        return Traits(
            Origin.DISCOURSE,
            max_reactions=int(site.has_reactions),
            buttons=False,
            messages_move=True,
            sends_events=False,
            keeps_answers=True,
            anonymous_name=re.compile(r"anon\d+"),
            command=name,
            summary_command=f"{name} summary",
        )

    def history(self, channel: Place, since: datetime) -> AsyncIterator[Message]:
        return self._reader.history(channel, since)

    async def fetch(self, ref: MessageRef) -> Message | None:
        return await self._reader.fetch(ref)

    async def fetch_together(self, refs: Sequence[MessageRef]) -> Sequence[Message]:
        return await self._reader.from_feed({int(ref.id) for ref in refs})

    async def set_reaction(self, ref: MessageRef, label: Label, shown: bool) -> None:
        await self._writer.set_reaction(ref, label, shown)

    async def post(self, place: Place, view: View, key: str) -> MessageRef:
        return await self._writer.post(place, view, key)

    async def find_post(self, place: Place, key: str, since: datetime) -> MessageRef | None:
        return await self._writer.find_post(place, key, since)

    async def rewrite(self, ref: MessageRef, view: View) -> None:
        await self._writer.rewrite(ref, view)

    async def whisper(self, place: Place, member: str, view: View) -> None:
        """By personal message: a Discourse whisper would reach all the staff."""
        await self.post_directly(place, member, view, secrets.token_hex(4))

    async def post_directly(self, place: Place, member: str, view: View, key: str) -> MessageRef:
        account = await self._forum.account(member)
        if account is None:
            raise PlatformError(Failure.REFUSED, "no such member")
        sent = await self._writer.send_personally(account.username, view, key)
        return MessageRef(self._forum.place(None, sent["topic_id"]), str(sent["id"]))

    async def find_direct_post(self, place: Place, member: str, key: str, since: datetime) -> MessageRef | None:
        return await self._writer.find_post(self._forum.place(None), key, since)

    async def rewrite_direct_post(self, place: Place, ref: MessageRef, view: View) -> None:
        await self._writer.rewrite(ref, view)

    async def is_moderator(self, place: Place, member: str) -> bool:
        account = await self._able_to_log_in(member)
        if account is None:
            return False
        # A number in the setting is an id, since anyone could take it as a username.
        by_name = not account.username.isdecimal() and account.username.lower() in self._moderators
        return account.staff or account.id in self._moderators or by_name

    async def can_read(self, place: Place, member: str) -> bool:
        try:
            category = await self._forum.category(place)
        except PlatformError as error:
            if error.failure is Failure.UNAVAILABLE:
                raise
            return False
        if not category.restricted:
            return await self._sees_open_categories(member)
        account = await self._able_to_log_in(member)
        return account is not None and (account.admin or bool(account.groups & (category.groups or frozenset())))

    async def readable(self, channels: Sequence[Place], member: str) -> Sequence[Place]:
        if not await self._sees_open_categories(member):
            return []
        for_all = await self._forum.open_categories() if channels[0].workspace == self._forum.workspace else ()
        return [each for each in channels if each.channel in for_all or await self.can_read(each, member)]

    async def member_name(self, workspace: Workspace, member: str) -> str | None:
        account = await self._forum.account(member)
        return (account.name or account.username) if account else None

    async def readers_can_read(self, destination: Place, source: Place) -> bool:
        if destination.whole_channel == source.whole_channel:
            return True
        origin = await self._forum.category(source)
        if not origin.restricted:
            return True
        target = await self._forum.category(destination)
        # Only an administrator is sure to be shown every group.
        if not self._forum.me.admin or not target.restricted or target.groups is None or origin.groups is None:
            return False
        return target.groups <= origin.groups

    async def channel_name(self, channel: Place) -> str:
        return (await self._forum.category(channel)).name

    async def _sees_open_categories(self, member: str) -> bool:
        return not self._forum.site.needs_login or await self._able_to_log_in(member) is not None

    async def _able_to_log_in(self, member: str) -> Account | None:
        account = await self._forum.account(member)
        return None if account is None or account.locked_out else account
