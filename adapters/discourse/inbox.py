"""Carries out each command once, in order, however long ago it was sent."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from yoriai.adapters.discourse.api import Json
from yoriai.adapters.discourse.forum import Forum, is_personal
from yoriai.adapters.discourse.posts import is_visible
from yoriai.adapters.discourse.reader import created_at
from yoriai.adapters.discourse.typed import PostLink, Typed, addressed_text, own_words, read_command
from yoriai.adapters.discourse.writer import Writer
from yoriai.bot.commands import COMMANDS
from yoriai.bot.health import log_failure
from yoriai.bot.messages import MessageRef
from yoriai.bot.platform import Failure, PlatformError
from yoriai.bot.requests import Request
from yoriai.bot.views import View

if TYPE_CHECKING:
    from yoriai.bot.app import Bot

_CURSOR = "commands"
_MENTIONED, _GOT_MESSAGE = 7, 13
_OVERLAP = timedelta(minutes=10)
"""Entries are written by background jobs, so one may appear behind a later one."""
_ABOUT_THE_FIRST_POST = {"labels", "correct", "resolve", "decide", "miscount"}
"""Discourse records no reply to a topic's first post. `hide` and `unmark` without a post mean the whole topic."""


@dataclass(slots=True)
class _Cursor:
    """Everything up to `floor` has been dealt with, and so have the later entries in `done`."""

    floor: datetime
    done: dict[str, datetime]

    @classmethod
    def read(cls, stored: str) -> "_Cursor":
        values = json.loads(stored)
        done = {key: datetime.fromisoformat(time) for key, time in values["done"].items()}
        return cls(datetime.fromisoformat(values["floor"]), done)

    def written(self) -> str:
        return json.dumps({"version": 1, "floor": self.floor, "done": self.done}, default=datetime.isoformat)

    def mark(self, entry: Json) -> None:
        self.floor = max(self.floor, created_at(entry) - _OVERLAP)
        self.done[_key(entry)] = created_at(entry)
        self.done = {key: time for key, time in self.done.items() if time > self.floor}


class Inbox:
    """Reads the account's own activity, which lists its mentions, whispered ones too, and its personal messages."""

    def __init__(self, forum: Forum, writer: Writer, bot: "Bot") -> None:
        self._forum = forum
        self._writer = writer
        self._bot = bot
        self._cursor: _Cursor | None = None

    async def waiting(self) -> list[Json]:
        """The entries that have not been dealt with, oldest first."""
        stored = None if self._cursor else await self._bot.bookmark(self._forum.workspace, _CURSOR)
        known = self._cursor or (_Cursor.read(stored) if stored else None)
        cursor = known or _Cursor(datetime.fromtimestamp(0, UTC), {})
        entries = {}
        async for entry in self._forum.own_activity((_MENTIONED, _GOT_MESSAGE)):
            if created_at(entry) <= cursor.floor:
                break
            if _key(entry) not in cursor.done:
                entries[_key(entry)] = entry
        if not known:
            # Of what was sent before the first run, only the wish not to be read still stands.
            for key, entry in list(entries.items()):
                if not re.search("opt(out|in)", entry.get("excerpt") or "", re.IGNORECASE):
                    cursor.done[key] = created_at(entries.pop(key))
            await self._bot.set_bookmark(self._forum.workspace, _CURSOR, cursor.written())
        self._cursor = cursor
        return list(reversed(entries.values()))

    async def carry_out(self, entry: Json) -> None:
        """Raises only for what may pass, and the entry is then tried again."""
        forum = self._forum
        post = await forum.post_at(entry["topic_id"], entry["post_number"])
        topic = await forum.topic(entry["topic_id"]) if post and self._is_from_a_member(post) else None
        if not post or not topic:
            await forum.api.get("/session/current.json")  # A revoked key must not pass for a deleted post.
        try:
            request = post and topic and await self._request(post, topic)
        except (KeyError, TypeError, ValueError) as error:
            log_failure("Reading a Discourse command", error)
            request = None
        answer = await self._bot.handle(request) if request else None
        await self._finish(entry)
        if request and post and topic and isinstance(answer, View) and answer != View():
            try:
                await self._answer(request, answer, post, topic)
            except PlatformError as error:
                log_failure("Answering on Discourse", error)

    async def _finish(self, entry: Json) -> None:
        """If the cursor cannot be stored, neither could the command's effect be: it is carried out again."""
        assert self._cursor
        cursor = _Cursor(self._cursor.floor, dict(self._cursor.done))
        cursor.mark(entry)
        await self._bot.set_bookmark(self._forum.workspace, _CURSOR, cursor.written())
        self._cursor = cursor

    def _is_from_a_member(self, post: Json) -> bool:
        author = post.get("user_id") or 0
        return author > 0 and str(author) != self._forum.me.id and not post.get("is_auto_generated")

    def _is_tete_a_tete(self, post: Json, topic: Json) -> bool:
        details = topic.get("details") or {}
        people = {str(user["id"]) for user in details.get("allowed_users") or ()}
        alone = people == {self._forum.me.id, str(post["user_id"])} and not details.get("allowed_groups")
        return is_personal(topic) and alone and is_visible(post)

    async def _request(self, post: Json, topic: Json) -> Request | None:
        forum = self._forum
        text = addressed_text(post, forum.me.username)
        if text is None and self._is_tete_a_tete(post, topic):
            text = own_words(post.get("raw") or "").strip()
        if text is None:
            return None
        typed = read_command(text, post, forum.api.url)
        # Others can edit a post, and must not borrow its author's rights. An opt-out is honoured regardless.
        withdrawn = post.get("hidden") or post.get("deleted_at") or post.get("user_deleted")
        if (post["version"] > 1 or withdrawn) and typed.action != "optout":
            return None
        here = forum.place(None) if is_personal(topic) else forum.place(topic["category_id"], topic["id"])
        message = await self._message(typed, post, topic)
        place = here
        if typed.category:
            place = forum.place(typed.category)
        elif message and not here.channel:
            place = message.place
        stays_here = place == here and "channels" not in typed.arguments and (not message or message.place == here)
        public = COMMANDS[typed.action].open_answer and stays_here and is_visible(post) and bool(here.channel)
        arguments = {name: await self._with_members(name, value) for name, value in typed.arguments.items()}
        return Request(place, str(post["user_id"]), typed.action, arguments, message=message, public=public)

    async def _message(self, typed: Typed, post: Json, topic: Json) -> MessageRef | None:
        link = typed.link
        if not link and not is_personal(topic) and (number := post.get("reply_to_post_number")):
            link = PostLink(topic=str(topic["id"]), number=str(number))
        link = link or typed.quoted
        if not link and typed.action in _ABOUT_THE_FIRST_POST and post["post_number"] > 1:
            link = PostLink(topic=str(topic["id"]))
        if not link:
            return None
        forum = self._forum
        target = await (forum.post(link.id) if link.id else forum.post_at(link.topic, link.number))
        its_topic = target and (topic if target["topic_id"] == topic["id"] else await forum.topic(target["topic_id"]))
        if not target or not its_topic or is_personal(its_topic):
            return None
        return MessageRef(forum.place(its_topic["category_id"], its_topic["id"]), str(target["id"]))

    async def _with_members(self, name: str, value: str) -> str:
        """Writes a lone `@username` as the bot expects a member."""
        mention = re.fullmatch(r"@([\w.-]+)", value) if name != "text" else None
        member = mention and await self._forum.member_named(mention[1])
        return f"<@{member}>" if member else value

    async def _answer(self, request: Request, view: View, post: Json, topic: Json) -> None:
        key = f"answer{post['id']}"
        if request.public or self._is_tete_a_tete(post, topic):
            try:
                await self._writer.reply(topic["id"], view, key, to_number=post["post_number"])
                return
            except PlatformError as error:
                if error.failure is Failure.UNAVAILABLE:
                    raise
        await self._writer.send_personally(post["username"], view, key)


def _key(entry: Json) -> str:
    """A personal message's first post is listed without its id."""
    return str(entry.get("post_id") or f"topic{entry['topic_id']}")
