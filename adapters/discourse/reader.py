"""Reads posts as messages: a category's history, or one post as it stands."""

import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from datetime import datetime

from cachetools import LRUCache

from yoriai.adapters.discourse.api import Json
from yoriai.adapters.discourse.forum import Forum, is_listed
from yoriai.adapters.discourse.posts import to_message
from yoriai.adapters.discourse.reactions import Reactions
from yoriai.adapters.discourse.typed import addressed_text
from yoriai.bot.domain.messages import Message, MessageRef, Place

_SHARED_SECONDS = 600
_MOST_SHARED_PAGES = 100


@dataclass(frozen=True, slots=True)
class Sighting:
    """A post that the bot was told of. It holds no text."""

    place: Place
    created: datetime
    state: int | None = None
    """A hash of what was reported, or None if the post should be reported again."""


@dataclass(frozen=True, slots=True)
class _Page:
    before: int
    posts: list[Json]
    read_at: float


def created_at(entry: Json) -> datetime:
    return datetime.fromisoformat(entry["created_at"])


def reaches_past(page: list[Json], since: datetime) -> bool:
    """Whether paging can stop. One old post proves nothing, as imports and moves give old posts new ids."""
    return all(created_at(post) < since for post in page)


class DiscourseReader:
    def __init__(self, forum: Forum) -> None:
        self._forum = forum
        self._post_ids: LRUCache[int, dict[int, str]] = LRUCache(20_000)
        self._user_ids: LRUCache[str, str] = LRUCache(50_000)
        self._names: LRUCache[int, str] = LRUCache(50_000)
        """As last read from the forum, since a shared page may be minutes old."""
        self._shared: list[_Page] = []
        self._paging = asyncio.Lock()
        self.reactions = Reactions(forum, self._user_ids)
        self.sightings: dict[int, Sighting] = {}

    async def page(self, before: int | None, *, background: bool) -> list[Json]:
        posts = await self._forum.latest_posts(before, background=background)
        for post in posts:
            self._note(post)
            self._note_name(post)
        self._shared = [page for page in self._shared if time.monotonic() - page.read_at < _SHARED_SECONDS]
        return posts

    def drop_shared_pages(self) -> None:
        self._shared = []

    async def message(self, post: Json, place: Place, *, find_parent: bool, background: bool) -> Message | None:
        """None for what is not part of the discussion, such as a command or the bot's own post."""
        forum = self._forum
        if str(post.get("user_id")) == forum.me.id or addressed_text(post, forum.me.username) is not None:
            return None
        post_ids, parent = self._note(post), post.get("reply_to_post_number")
        unknown = find_parent and parent and parent not in post_ids
        if unknown and (found := await forum.post_at(post["topic_id"], parent, background=background)):
            post_ids = self._note(found)
        message = to_message(post, place, post_ids=post_ids, user_ids=self._user_ids, site=forum.api.url)
        name = self._names.get(post.get("user_id") or 0)
        return message and replace(message, reactions=self.reactions.on(post), author_name=name or message.author_name)

    async def history(self, channel: Place, since: datetime) -> AsyncIterator[Message]:
        await self._forum.category(channel)
        posts: list[Json] = []
        page = await self.page(None, background=True)
        while not reaches_past(page, since):
            posts += [
                post for post in page if str(post["category_id"]) == channel.channel and created_at(post) >= since
            ]
            page = await self._shared_page(page[-1]["id"])
        # Only now, when the posts that these reply to are known without asking.
        for post in reversed(posts):
            if message := await self.message(post, channel, find_parent=True, background=True):
                self.sightings[post["id"]] = Sighting(message.place, created_at(post))
                yield message

    async def fetch(self, ref: MessageRef) -> Message | None:
        forum = self._forum
        post = await forum.post(ref.id, background=True)
        topic = post and await forum.topic(post["topic_id"], background=True)
        if not post or not topic:
            await forum.category(ref.place)  # Raises if it is the bot that has lost its access.
            return None
        if not is_listed(topic):
            return None
        self._note_name(post)
        return await self.message(post, forum.place(topic["category_id"]), find_parent=True, background=True)

    async def from_feed(self, ids: set[int]) -> list[Message]:
        """One page of the feed gives the present text and category of many posts."""
        found = []
        while ids:
            page = await self.page(max(ids) + 1, background=False)
            for post in [post for post in page if post["id"] in ids]:
                place = self._forum.place(post["category_id"])
                if message := await self.message(post, place, find_parent=False, background=False):
                    found.append(message)
            ids = {each for each in ids if page and each < page[-1]["id"]}
        return found

    async def _shared_page(self, before: int) -> list[Json]:
        """The feed mixes all categories, so those that catch up at about the same time read each page once."""
        async with self._paging:
            for page in self._shared:
                if page.posts[-1]["id"] < before <= page.before:
                    return [post for post in page.posts if post["id"] < before]
            posts = await self.page(before, background=True)
            if posts and len(self._shared) < _MOST_SHARED_PAGES:
                self._shared.append(_Page(before, posts, time.monotonic()))
            return posts

    def _note_name(self, post: Json) -> None:
        name, member = post.get("name") or post.get("username"), post.get("user_id")
        if name and member:
            if self._names.get(member) not in (None, name):
                self.drop_shared_pages()  # Others' posts mention the old name.
            self._names[member] = name

    def _note(self, post: Json) -> dict[int, str]:
        """Posts name one another by number, and members by username. Returns the topic's ids by number."""
        if post.get("username") and post.get("user_id"):
            self._user_ids[post["username"].lower()] = str(post["user_id"])
        post_ids = self._post_ids[post["topic_id"]] = self._post_ids.get(post["topic_id"], {})
        post_ids[post["post_number"]] = str(post["id"])
        return post_ids
