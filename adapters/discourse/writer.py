"""Everything that the bot changes on the forum: topics, replies, personal messages, edits and reactions."""

import re
from datetime import datetime
from http import HTTPStatus
from zoneinfo import ZoneInfo

from yoriai.adapters.discourse.api import ApiError, Json
from yoriai.adapters.discourse.emojis import EMOJI_NAMES
from yoriai.adapters.discourse.forum import Forum
from yoriai.adapters.discourse.reader import created_at
from yoriai.adapters.discourse.rendering import marker, plain_title, render
from yoriai.bot.domain.messages import MessageRef, Place
from yoriai.bot.domain.views import View
from yoriai.bot.ports.platform import Failure, PlatformError
from yoriai.classifier.labels import Label

_NEW_TOPIC, _REPLY, _SENT_MESSAGE = 4, 5, 12
_LONGEST_HEADING = 150


class Writer:
    def __init__(self, forum: Forum, zone: ZoneInfo) -> None:
        self._forum = forum
        self._zone = zone

    async def post(self, place: Place, view: View, key: str) -> MessageRef:
        forum = self._forum
        if place.thread:
            topic = await forum.topic(place.thread)
            # Its audience was checked for the category that it was in.
            if not topic or topic.get("deleted_at") or str(topic.get("category_id")) != place.channel:
                raise PlatformError(Failure.REFUSED, "the topic has left the category")
            post = await self.reply(place.thread, view, key)
        else:
            name = (await forum.category(place)).name
            heading = view.title if name in view.title else f"{view.title or 'Yoriai'} · {name}"
            post = await self._open_topic(heading, view, key, category=int(place.channel))
        return MessageRef(forum.place(place.channel, post["topic_id"]), str(post["id"]))

    async def reply(self, topic: int | str, view: View, key: str, to_number: int = 1) -> Json:
        to = {"reply_to_post_number": to_number} if to_number > 1 else {}
        return await self._create(view, key, topic_id=int(topic), **to)

    async def send_personally(self, username: str, view: View, key: str) -> Json:
        heading = f"Yoriai · {view.title}" if view.title else "Yoriai"
        return await self._open_topic(heading, view, key, archetype="private_message", target_recipients=username)

    async def find_post(self, place: Place, key: str, since: datetime) -> MessageRef | None:
        """A place without a category stands for personal messages."""
        forum = self._forum
        if place.channel:
            await forum.category(place)
        kind = _SENT_MESSAGE if not place.channel else _REPLY if place.thread else _NEW_TOPIC
        async for entry in forum.own_activity((kind,)):
            if created_at(entry) < since:
                break
            if place.thread in (None, str(entry["topic_id"])):
                post = await forum.post_at(entry["topic_id"], entry["post_number"])
                if post and marker(key) in post["raw"]:
                    return MessageRef(forum.place(place.channel, post["topic_id"]), str(post["id"]))
        return None

    async def rewrite(self, ref: MessageRef, view: View) -> None:
        api = self._forum.api
        post = await api.get(f"/posts/{ref.id}.json")
        key = re.search(marker(r"(\w+)"), post["raw"])
        raw = render(view, key[1] if key else ref.id, self._forum.site.max_post_length)
        await self._hide_last_edit(post)  # An earlier attempt may have stopped short of this.
        if raw != post["raw"]:
            edited = await api.put(f"/posts/{ref.id}.json", {"post": {"raw": raw}, "bypass_bump": True})
            await self._hide_last_edit(edited["post"])

    async def set_reaction(self, ref: MessageRef, label: Label, shown: bool) -> None:
        """The plugin only toggles, so the post is read first. An account has one reaction, which another replaces."""
        forum, names = self._forum, EMOJI_NAMES[label]
        name = forum.site.reactions.get(label, names[0])
        if shown and label not in forum.site.reactions:
            raise PlatformError(Failure.FORBIDDEN, f"{name} in discourse_reactions_enabled_reactions")
        own = (await forum.api.get(f"/posts/{ref.id}.json", background=True)).get("current_user_reaction")
        if bool(own and own["id"] in names) == shown:
            return
        if own and not own["can_undo"]:
            raise PlatformError(Failure.REFUSED, "post_undo_action_window_mins")
        name = own["id"] if own and not shown else name
        await forum.api.put(f"/discourse-reactions/posts/{ref.id}/custom-reactions/{name}/toggle.json", background=True)

    async def _hide_last_edit(self, post: Json) -> None:
        """Anyone could otherwise read the withdrawn quote in the edit history."""
        api, revisions = self._forum.api, f"/posts/{post['id']}/revisions"
        if post["version"] > 1 and not (await api.get(f"{revisions}/latest.json"))["previous_hidden"]:
            await api.put(f"{revisions}/{post['version']}/hide.json")

    async def _open_topic(self, heading: str, view: View, key: str, **fields: str | int) -> Json:
        """Titles must be unique and, by default, 15 characters long. The time sees to both, or else the key does."""
        title = f"{plain_title(heading)[:_LONGEST_HEADING]} · {datetime.now(self._zone):%Y-%m-%d %H:%M}"
        try:
            return await self._create(view, key, title=title, **fields)
        except ApiError as error:
            if error.status != HTTPStatus.UNPROCESSABLE_ENTITY:
                raise
        return await self._create(view, key, title=f"{title} · {key}", **fields)

    async def _create(self, view: View, key: str, **fields: str | int) -> Json:
        post = await self._forum.api.create_post(raw=render(view, key, self._forum.site.max_post_length), **fields)
        if "id" not in post:
            raise PlatformError(Failure.FORBIDDEN, "posting without approval")
        return post
