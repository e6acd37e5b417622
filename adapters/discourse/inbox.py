"""Carries out each command once, in order, however long ago it was sent."""

import re
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from yoriai.adapters.discourse.api import Json
from yoriai.adapters.discourse.cursor import Cursor, key_of
from yoriai.adapters.discourse.forum import Forum, is_personal
from yoriai.adapters.discourse.posts import is_visible
from yoriai.adapters.discourse.reader import created_at
from yoriai.adapters.discourse.typed import PostLink, Typed, addressed_text, own_words, read_command
from yoriai.adapters.discourse.writer import Writer
from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.views import View
from yoriai.bot.ports.commands import COMMANDS, OptionKind, answers_openly
from yoriai.bot.ports.health import log, log_failure
from yoriai.bot.ports.platform import Failure, PlatformError
from yoriai.bot.ports.requests import Request, to_the_millisecond

if TYPE_CHECKING:
    from yoriai.bot.app import Bot

_CURSOR = "commands"
_MENTIONED, _GOT_MESSAGE = 7, 13
_OVERLAP = timedelta(minutes=10)
"""Entries are written by background jobs, so one may appear behind a later one."""
_OPTING = re.compile("opt(out|in)", re.IGNORECASE)
_MENTION = re.compile(r"(?<![\w.])@(\w(?:[\w.-]*\w)?)")
_MOST_MENTIONS = 3
_TRIES_IN_ORDER, _MOST_TRIES = 5, 30
_ABOUT_THE_FIRST_POST = {"labels", "correct", "resolve", "decide", "miscount", "tasks", "draft"}
"""Discourse records no reply to a topic's first post. `hide` and `unmark` without a post mean the whole topic."""


class Inbox:
    """Reads the account's own activity, which lists its mentions, whispered ones too, and its personal messages."""

    def __init__(self, forum: Forum, writer: Writer, bot: "Bot") -> None:
        self._forum = forum
        self._writer = writer
        self._bot = bot
        self._cursor: Cursor | None = None
        self._failures: Counter[str] = Counter()

    async def waiting(self) -> list[Json]:
        """The entries that have not been dealt with, oldest first."""
        if self._cursor is None and (stored := await self._bot.bookmark(self._forum.workspace, _CURSOR)):
            self._cursor = Cursor.read(stored)
        cursor = self._cursor or Cursor(datetime.fromtimestamp(0, UTC), {})
        entries = {}
        async for entry in self._forum.own_activity((_MENTIONED, _GOT_MESSAGE)):
            if created_at(entry) <= cursor.floor:
                break
            entries[key_of(entry)] = entry
        if self._cursor is None:
            # Of what was sent before the first run, only the wish not to be read still stands.
            stale = [entry for entry in entries.values() if not _OPTING.search(entry.get("excerpt") or "")]
            await self._store(cursor := cursor.past(cursor.floor, *stale))
        waiting = [entry for key, entry in reversed(entries.items()) if key not in cursor.done]
        if entries and not waiting:
            self._cursor = cursor.past(min(max(map(created_at, entries.values())), datetime.now(UTC) - _OVERLAP))
        return waiting

    async def carry_out(self, entries: list[Json]) -> None:
        """An entry that the forum fails to serve is tried at the next polls. It holds up the others only briefly."""
        for entry in entries:
            try:
                await self._carry_out(entry)
            except PlatformError as error:
                self._failures[key_of(entry)] += 1
                if self._failures[key_of(entry)] < _TRIES_IN_ORDER:
                    return
                if self._failures[key_of(entry)] < _MOST_TRIES:
                    continue
                log.warning("Gave up on a command in Discourse topic %s: %s", entry["topic_id"], error)
                await self._finish(entry)

    async def _carry_out(self, entry: Json) -> None:
        forum = self._forum
        post = await forum.post_at(entry["topic_id"], entry["post_number"])
        if post and not self._may_be_a_command(post, entry):
            await self._finish(entry)
            return
        topic = post and await forum.topic(entry["topic_id"])
        if not post or not topic:
            await forum.api.get("/session/current.json")  # A revoked key must not pass for a deleted post.
            await self._finish(entry)
            return
        try:
            request = await self._request(post, topic)
        except (KeyError, TypeError, ValueError) as error:
            log_failure("Reading a Discourse command", error)
            request = None
        # If the disk is too full for this, it is for the command's effect too, and both are tried again.
        repeated = await self._begin(entry)
        with forum.remembering_accounts():
            answer = await self._bot.handle(request) if request else None
        if request and isinstance(answer, View) and answer != View():
            try:
                await self._answer(request, answer, post, topic, repeated=repeated)
            except PlatformError as error:
                if error.failure is Failure.UNAVAILABLE and not repeated:
                    raise
                log.warning("Could not answer a command in Discourse topic %s: %s", topic["id"], error)
        await self._finish(entry)

    async def _begin(self, entry: Json) -> bool:
        """Returns whether it was begun before, and so may have been answered."""
        assert self._cursor
        repeated = key_of(entry) in self._cursor.begun
        await self._store(replace(self._cursor, begun=self._cursor.begun | {key_of(entry)}))
        return repeated

    async def _finish(self, entry: Json) -> None:
        assert self._cursor
        await self._store(self._cursor.past(created_at(entry) - _OVERLAP, entry))
        del self._failures[key_of(entry)]

    async def _store(self, cursor: Cursor) -> None:
        await self._bot.set_bookmark(self._forum.workspace, _CURSOR, cursor.written())
        self._cursor = cursor

    def _may_be_a_command(self, post: Json, entry: Json) -> bool:
        me, author = self._forum.me, post.get("user_id") or 0
        # An out-of-office email would answer each of the bot's answers.
        by_a_member = author > 0 and str(author) != me.id and not post.get("is_auto_generated")
        return by_a_member and (entry["action_type"] == _GOT_MESSAGE or addressed_text(post, me.username) is not None)

    def _is_one_to_one(self, post: Json, topic: Json) -> bool:
        details = topic.get("details") or {}
        people = {str(user["id"]) for user in details.get("allowed_users") or ()}
        alone = people == {self._forum.me.id, str(post["user_id"])} and not details.get("allowed_groups")
        return is_personal(topic) and alone and is_visible(post)

    async def _request(self, post: Json, topic: Json) -> Request | None:
        forum = self._forum
        text = addressed_text(post, forum.me.username)
        if text is None and self._is_one_to_one(post, topic):
            text = own_words(post.get("raw") or "").strip()
        if text is None:
            return None
        typed = read_command(text, post, forum.api.url)
        if typed.has_unresolved_hashtag:  # A Japanese name has no slug, so the forum cannot resolve it.
            typed = read_command(text, post, forum.api.url, await forum.categories_by_name())
        # Others can edit a post, and must not borrow its author's rights. An opt-out is honoured regardless.
        withdrawn = post.get("hidden") or post.get("deleted_at") or post.get("user_deleted")
        if typed.action != "optout" and (withdrawn or not await forum.is_as_written(post)):
            return None
        here = forum.place(None) if is_personal(topic) else forum.place(topic["category_id"], topic["id"])
        message = await self._message(typed, post, topic)
        place = here
        if typed.category:
            place = forum.place(typed.category)
        elif typed.has_unresolved_hashtag and not COMMANDS[typed.action].options:
            place = forum.place(None)  # Going on without it would act on this category instead.
        elif message and not here.channel:
            place = message.place
        stays_here = place == here and (not message or message.place == here)
        public = (
            answers_openly(typed.action, typed.arguments) and stays_here and is_visible(post) and bool(here.channel)
        )
        arguments = await self._with_members(typed)
        member, sent, key = str(post["user_id"]), to_the_millisecond(created_at(post)), f"answer{post['id']}"
        return Request(place, member, typed.action, arguments, message=message, public=public, sent=sent, key=key)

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

    async def _with_members(self, typed: Typed) -> dict[str, str]:
        """The arguments, with each `@username` as the bot expects a member, if the command takes one."""
        if all(option.kind is not OptionKind.MEMBER for option in COMMANDS[typed.action].options):
            return typed.arguments
        usernames = _MENTION.findall(" ".join(typed.arguments.values()))[:_MOST_MENTIONS]
        members = {name: f"<@{member}>" for name in usernames if (member := await self._forum.member_named(name))}
        return {
            name: _MENTION.sub(lambda mention: members.get(mention[1], mention[0]), value)
            for name, value in typed.arguments.items()
        }

    async def _answer(self, request: Request, view: View, post: Json, topic: Json, *, repeated: bool) -> None:
        key, forum = request.key or "", self._forum
        places = [forum.place(None), *([request.place] if request.public else [])] if repeated else []
        for place in places:
            if found := await self._writer.find_post(place, key, created_at(post)):
                return await self._bot.answered(key, found)
        sent = await self._send(view, key, post, topic, in_place=request.public or self._is_one_to_one(post, topic))
        return await self._bot.answered(key, MessageRef(forum.place(None, sent["topic_id"]), str(sent["id"])))

    async def _send(self, view: View, key: str, post: Json, topic: Json, *, in_place: bool) -> Json:
        if in_place:
            try:
                return await self._writer.reply(topic["id"], view, key, to_number=post["post_number"])
            except PlatformError as error:
                if error.failure is Failure.UNAVAILABLE:
                    raise
        return await self._writer.send_personally(post["username"], view, key)
