"""A Discourse topic, as saved from /t/ID.json."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from yoriai.adapters.discourse.posts import to_message
from yoriai.adapters.exports.parts import Options, Part, expecting, file_place
from yoriai.adapters.exports.times import with_zone
from yoriai.bot.domain.messages import Message, Origin


def read_discourse(topic: Mapping[str, Any], source: str, options: Options) -> list[Part]:
    with expecting("a Discourse topic", source):
        posts = list(topic["post_stream"]["posts"])
        identifier = str(topic.get("id") or posts[0]["topic_id"] if posts else topic["id"])
        post_ids = {int(post["post_number"]): str(post["id"]) for post in posts}
        user_ids = {post["username"].lower(): str(post.get("user_id")) for post in posts if post.get("username")}
        total = len(topic["post_stream"].get("stream") or ())
        site = _site(posts)
    category = file_place(str(topic.get("category_id") or ""), Origin.DISCOURSE)

    def messages() -> Iterator[Message]:
        if total > len(posts):
            options.note(f"{source} holds {len(posts)} of {total} posts. /t/{identifier}.json?print=true gives more.")
        for number, post in enumerate(posts, start=1):
            with expecting("a Discourse post", f"{source}, post {number}"):
                if message := to_message(post, category, post_ids=post_ids, user_ids=user_ids, site=site):
                    yield replace(message, time=message.time and with_zone(message.time, options.timezone))

    title, slug = str(topic.get("title") or identifier), str(topic.get("slug") or identifier)
    private = topic.get("archetype") == "private_message"
    return [Part(title, messages, (Origin.DISCOURSE, f"{identifier}/{slug}"), (identifier, slug), private)]


def _site(posts: list[Mapping[str, Any]]) -> str | None:
    """The forum's address. The JSON never states it, but the path of an uploaded avatar names the host."""
    for post in posts:
        if match := re.search(r"/user_avatar/([\w\-]+(?:\.[\w\-]+)+)/", post.get("avatar_template") or ""):
            folder = match.string[: match.start()]
            return f"https://{match[1]}{folder if re.fullmatch(r'/[a-z-]+', folder) else ''}"
    return None
