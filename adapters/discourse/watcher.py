"""Finds what changed by reading the feed of latest posts again and again, as Discourse tells a poller of no event."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from yoriai.adapters.discourse.api import Json
from yoriai.adapters.discourse.forum import Forum, is_listed
from yoriai.adapters.discourse.reader import DiscourseReader, Sighting, created_at, reaches_past
from yoriai.bot.domain.messages import Message, MessageRef, Place
from yoriai.bot.ports.health import log_failure
from yoriai.bot.ports.platform import Failure, PlatformError

if TYPE_CHECKING:
    from yoriai.bot.app import Bot

_CURSOR = "latest-post"
_MOST_NEW_PAGES = 10
"""Any more are left to the bot's catch-up and to the sweep, so that commands do not wait."""
_RECENT = timedelta(days=14)
_TURNS_PER_OLD_PAGE = 3
_NAMED_PER_POLL, _NAMED_PER_SWEEP = 2, 10
_STATE = ("cooked", "updated_at", "user_deleted", "name", "username", "category_id", "topic_id", "post_number")


class Watcher:
    def __init__(self, forum: Forum, reader: DiscourseReader, bot: "Bot") -> None:
        self._forum = forum
        self._reader = reader
        self._bot = bot
        self._polled_to: int | None = None
        """The oldest post on the feed's first page, where the sweep takes over."""
        self._recent_at: int | None = None
        self._recent_end: int | None = None
        self._old_at: int | None = None
        self._turn = 0
        self._missing: set[int] = set()

    async def poll(self) -> None:
        """Reports the new posts, and any change among the newest."""
        workspace = self._forum.workspace
        cursor = int(await self._bot.bookmark(workspace, _CURSOR) or 0)
        known = set(self._reader.sightings)
        page = posts = await self._reader.page(None, background=False)
        self._polled_to = page[-1]["id"] if page else None
        for _ in range(_MOST_NEW_PAGES):
            if not page or page[-1]["id"] <= cursor:
                break
            page = await self._reader.page(page[-1]["id"], background=False)
            posts = posts + page
        await self._report(posts, _NAMED_PER_POLL, background=False)
        if posts and posts[0]["id"] > cursor:
            await self._bot.set_bookmark(workspace, _CURSOR, str(posts[0]["id"]))
        oldest = posts[-1]["id"] if page else 0
        self._missing |= {post for post in known if post >= oldest}.difference(post["id"] for post in posts)

    async def sweep(self) -> None:
        """Asks after missing posts, and rereads a page of the last two weeks and, less often, of older posts."""
        now = datetime.now(UTC)
        missing, self._missing = self._missing, set()
        await self._look_for(missing)
        if start := self._recent_at or self._polled_to:
            self._recent_at = await self._reread(start, now - _RECENT)
            if self._recent_at is None:
                self._recent_end = start
        self._turn += 1
        if self._turn % _TURNS_PER_OLD_PAGE == 0 and (start := self._old_at or self._recent_end):
            kept_since = now - timedelta(days=self._bot.settings.retention_days)
            self._old_at = await self._reread(start, kept_since)
            if self._old_at is None:
                sightings = self._reader.sightings
                for post in [post for post, seen in sightings.items() if post < start and seen.created < kept_since]:
                    del sightings[post]

    async def _reread(self, before: int, since: datetime) -> int | None:
        """Returns where the next page starts, or None at the end."""
        page = await self._reader.page(before, background=True)
        await self._report(page, _NAMED_PER_SWEEP, background=True)
        oldest = page[-1]["id"] if page else 0
        covered = {post for post in self._reader.sightings if oldest <= post < before}
        await self._look_for(covered.difference(post["id"] for post in page))
        return None if reaches_past(page, since) else oldest

    async def _report(self, posts: list[Json], most_named: int, *, background: bool) -> None:
        reactions = self._reader.reactions
        followed = {place.channel for place in await self._bot.channels(self._forum.workspace)}
        unnamed = [post for post in posts if str(post["category_id"]) in followed and reactions.lack_names(post)]
        for post in unnamed[:most_named]:
            await reactions.find_names(post, background=background)
        # The writes queue together. One by one, each would wait behind all that other channels are storing.
        reports = []
        try:
            for post in reversed(posts):
                with _skipping_a_bad_post():
                    if change := await self._change_in(post, str(post["category_id"]) in followed, background):
                        reports.append(asyncio.create_task(self._report_post(post, *change)))
        finally:
            await asyncio.gather(*reports)

    async def _change_in(self, post: Json, followed: bool, background: bool) -> tuple[Sighting, Message | None] | None:
        reader, place = self._reader, self._forum.place(post["category_id"], post["topic_id"])
        state = hash((followed, reader.reactions.on(post), *map(post.get, _STATE)))
        seen = reader.sightings.get(post["id"])
        if seen and seen.state == state:
            return None
        message = await reader.message(post, place, find_parent=followed, background=background)
        return Sighting(place, created_at(post), state), message

    async def _report_post(self, post: Json, sighting: Sighting, message: Message | None) -> None:
        """A post is passed on wherever it is, since it may have left a category that the bot reads."""
        reader, place = self._reader, sighting.place
        seen = reader.sightings.get(post["id"])
        with _skipping_a_bad_post():
            if message:
                await self._bot.receive(message, current=True)
            elif str(post.get("user_id")) != self._forum.me.id and (seen or post.get("user_deleted")):
                await self._deleted(MessageRef(seen.place if seen else place, str(post["id"])))
        if seen and seen.place != place:
            reader.drop_shared_pages()
        reader.sightings[post["id"]] = sighting

    async def _look_for(self, missing: set[int]) -> None:
        """Being absent from the feed proves nothing, so the forum is asked about each post."""
        sightings = self._reader.sightings
        by_topic: dict[Place, list[int]] = defaultdict(list)
        for post in sorted(missing & sightings.keys()):
            by_topic[sightings[post].place].append(post)
        unreadable = set()
        for place, posts in by_topic.items():
            try:
                if place.channel not in unreadable:
                    await self._look_in(place, posts)
            except PlatformError as error:
                if error.failure is Failure.UNAVAILABLE:
                    raise
                unreadable.add(place.channel)
                await self._bot.access_changed(place)
            for post in posts:
                sightings.pop(post, None)

    async def _look_in(self, place: Place, posts: list[int]) -> None:
        topic = await self._forum.topic(place.thread, background=True) if len(posts) > 1 else None
        withdrawn = topic is not None and not is_listed(topic)
        for post in posts:
            ref = MessageRef(place, str(post))
            if not withdrawn and (message := await self._reader.fetch(ref)):
                await self._bot.receive(message, current=True)
            else:
                await self._deleted(ref)

    async def _deleted(self, ref: MessageRef) -> None:
        self._reader.drop_shared_pages()
        await self._bot.deleted(ref)


@contextmanager
def _skipping_a_bad_post() -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError) as error:
        log_failure("Reading a Discourse post", error)
