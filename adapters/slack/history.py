"""Reads messages back from Slack."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from yoriai.adapters.slack.api import Json, SlackApi
from yoriai.adapters.slack.directory import SlackDirectory, ids_in
from yoriai.adapters.slack.messages import to_message
from yoriai.bot.domain.messages import Message, MessageRef, Place, merged_reactions
from yoriai.bot.ports.platform import Failure, PlatformError

_PAGE = 999
_ROOT_AGE = timedelta(days=90)
_MAX_OLDER_MESSAGES = 10_000
"""Slack lists no replies by date. New ones are found through their thread's root, within these two bounds."""


def timestamp(time: datetime) -> str:
    return f"{max(time.timestamp(), 0):.6f}"


class SlackHistory:
    def __init__(self, api: SlackApi, directory: SlackDirectory, site: str, bridges: Collection[str]) -> None:
        self._api = api
        self._directory = directory
        self._site = site
        self._bridges = bridges

    def translate(self, raw: Json, channel: Place) -> Message | None:
        """With the names that are known so far."""
        directory, names, bots = self._directory, self._directory.names, self._directory.bots
        message = to_message(
            raw, channel, user_names=names, channel_names=names, bots=bots, bridges=self._bridges, site=self._site
        )
        if message is None:
            return None
        if message.author == raw.get("user") and directory.is_by_an_outsider(raw):
            return Message(message.place, message.id, author="", author_name="", text="", time=message.time)
        counted = (
            replace(each, members=tuple(member for member in each.members if member not in directory.uncounted))
            for each in message.reactions
        )
        return replace(message, reactions=merged_reactions(counted))

    async def since(self, channel: Place, since: datetime) -> AsyncIterator[Message]:
        start, roots, older = since.timestamp(), [], 0
        async for page in self.pages(channel.whole_channel, since - _ROOT_AGE):
            roots += [raw["ts"] for raw in page if float(raw.get("latest_reply", "-inf")) >= start]
            recent = [raw for raw in page if float(raw["ts"]) >= start]
            for message in await self._translate_all(recent, channel):
                yield message
            if (older := older + len(page) - len(recent)) >= _MAX_OLDER_MESSAGES:
                break
        for root in roots:
            async for message in self._replies(Place(channel.workspace, channel.channel, root), since):
                yield message

    async def fetch(self, ref: MessageRef) -> Message | None:
        try:
            # Given a reply's timestamp this returns the reply, so its thread need not be known.
            answer = await self._api.call(
                "conversations.replies",
                channel=ref.place.channel,
                ts=ref.id,
                oldest=ref.id,
                latest=ref.id,
                inclusive=True,
            )
        except PlatformError as error:
            if error.detail == "thread_not_found":
                return None
            raise
        found = [raw for raw in answer["messages"] if raw["ts"] == ref.id]
        if not found:
            raise PlatformError(Failure.UNAVAILABLE, "empty answer")
        if found[0].get("bot_id") and (user := found[0].get("user")) and user not in self._directory.names:
            # Raises if Slack is down. Else a member's post through an app would pass for a bot's, and so for deleted.
            await self._directory.account(user)
        return next(await self._translate_all(found, ref.place), None)

    async def fetch_together(self, refs: Sequence[MessageRef]) -> list[Message]:
        """One call for each thread, and one for each channel's other messages."""
        by_place: dict[Place, set[str]] = defaultdict(set)
        for ref in refs:
            by_place[ref.place].add(ref.id)
        pages = await asyncio.gather(*(self._among(place, ids) for place, ids in by_place.items()))
        return [message for page in pages for message in page]

    async def _among(self, place: Place, ids: set[str]) -> Iterable[Message]:
        try:
            page = await anext(self._between(place, min(ids, key=float), max(ids, key=float)))
        except PlatformError as error:
            if error.failure is Failure.UNAVAILABLE:
                raise
            return ()  # Asking for each will tell what is gone.
        return await self._translate_all([raw for raw in page if raw["ts"] in ids], place)

    def pages(self, place: Place, since: datetime, **arguments: object) -> AsyncIterator[list[Json]]:
        """A thread's messages, or a channel's outside its threads, as Slack gives them."""
        # With `oldest` alone, Slack starts from there rather than from the newest.
        return self._between(place, timestamp(since), timestamp(datetime.now(UTC) + timedelta(days=1)), **arguments)

    def _between(self, place: Place, oldest: str, latest: str, **arguments: object) -> AsyncIterator[list[Json]]:
        method = "conversations.replies" if place.thread else "conversations.history"
        window = {"oldest": oldest, "latest": latest, "inclusive": True, "limit": _PAGE}
        return self._api.pages(method, "messages", channel=place.channel, ts=place.thread, **window, **arguments)

    async def _replies(self, thread: Place, since: datetime) -> AsyncIterator[Message]:
        try:
            async for page in self.pages(thread, since):
                for message in await self._translate_all([raw for raw in page if raw["ts"] != thread.thread], thread):
                    yield message
        except PlatformError as error:
            if error.detail != "thread_not_found":  # Deleted since it was listed.
                raise

    async def _translate_all(self, page: list[Json], place: Place) -> Iterator[Message]:
        """Lazily, so that a full page does not hold up the event loop."""
        await self._directory.learn({key for raw in page for key in ids_in(raw)})
        return (message for raw in page if (message := self.translate(raw, place.whole_channel)))
