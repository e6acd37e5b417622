"""Reads messages back from Slack."""

from collections.abc import AsyncIterator, Collection, Iterator
from datetime import datetime, timedelta

from yoriai.adapters.slack.api import Json, SlackApi
from yoriai.adapters.slack.directory import Directory, ids_in
from yoriai.adapters.slack.messages import to_message
from yoriai.bot.domain.messages import Message, MessageRef, Place
from yoriai.bot.ports.platform import Failure, PlatformError

_PAGE = 999
_ROOT_AGE = timedelta(days=90)
_MAX_OLDER_MESSAGES = 10_000
"""Slack lists no replies by date. New ones are found through their thread's root, within these two bounds."""


def timestamp(time: datetime) -> str:
    return f"{max(time.timestamp(), 0):.6f}"


class History:
    def __init__(self, api: SlackApi, directory: Directory, site: str, bridges: Collection[str]) -> None:
        self._api = api
        self._directory = directory
        self._site = site
        self._bridges = bridges

    def translate(self, raw: Json, channel: Place) -> Message | None:
        """With the names that are known so far."""
        names, bots = self._directory.names, self._directory.bots
        return to_message(
            raw, channel, user_names=names, channel_names=names, bots=bots, bridges=self._bridges, site=self._site
        )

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

    def pages(self, place: Place, since: datetime, **arguments: object) -> AsyncIterator[list[Json]]:
        """A thread's messages, or a channel's outside its threads, as Slack gives them."""
        method = "conversations.replies" if place.thread else "conversations.history"
        window = {"oldest": timestamp(since), "inclusive": True, "limit": _PAGE}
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
