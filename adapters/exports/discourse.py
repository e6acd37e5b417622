"""A Discourse topic, as saved from /t/ID.json."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from yoriai.adapters.discourse.posts import is_visible, to_message
from yoriai.adapters.discourse.settings import DiscourseSettings
from yoriai.adapters.exports.parts import ChannelPart, Options, Skip, expecting, file_place, less_the_bots_own
from yoriai.adapters.exports.times import with_zone
from yoriai.bot.domain.messages import Message, Origin

_NOTICE = 3
_OWN_ACCOUNT = DiscourseSettings().username
_COMMAND = re.compile(rf"@{_OWN_ACCOUNT}(?![\w-]|\.\w)", re.IGNORECASE | re.ASCII)


def read_discourse(topic: Mapping[str, Any], source: str, options: Options) -> list[ChannelPart]:
    with expecting("a Discourse topic", source):
        posts = list(topic["post_stream"]["posts"])
        identifier = str(topic.get("id") or posts[0]["topic_id"] if posts else topic["id"])
        post_ids = {int(post["post_number"]): str(post["id"]) for post in posts}
        user_ids = {post["username"].lower(): str(post.get("user_id")) for post in posts if post.get("username")}
        total = len(topic["post_stream"].get("stream") or ())
        site = _site(posts)
        for post in filter(_is_by_a_person, posts):
            options.add_names(post.get("user_id"), post.get("username"), post.get("name"))
    category = file_place(str(topic.get("category_id") or ""), Origin.DISCOURSE)

    def messages() -> Iterator[Message]:
        if total > len(posts):
            options.note(f"{source} holds {len(posts)} of {total} posts. /t/{identifier}.json?print=true gives more.")
        for number, post in enumerate(posts, start=1):
            with expecting("a Discourse post", f"{source}, post {number}"):
                if not is_visible(post):
                    options.skipped[Skip.NOTICE if post.get("post_type") == _NOTICE else Skip.WITHDRAWN] += 1
                elif not _is_by_a_person(post):
                    options.skip_bot()
                elif not (message := to_message(post, category, post_ids=post_ids, user_ids=user_ids, site=site)):
                    options.skipped[Skip.NO_TEXT] += 1
                elif _COMMAND.match(message.text):
                    options.skipped[Skip.COMMAND] += 1
                else:
                    time = message.time and with_zone(message.time, options.timezone)
                    yield replace(message, time=time, reactions=less_the_bots_own(message.reactions))

    title, slug = str(topic.get("title") or identifier), str(topic.get("slug") or identifier)
    private = topic.get("archetype") == "private_message"
    return [ChannelPart(title, messages, (Origin.DISCOURSE, f"{identifier}/{slug}"), (identifier, slug), private)]


def _is_by_a_person(post: Mapping[str, Any]) -> bool:
    return int(post.get("user_id") or 0) >= 0 and str(post.get("username")).lower() != _OWN_ACCOUNT


def _site(posts: list[Mapping[str, Any]]) -> str | None:
    """The forum's address. The JSON never states it, but the path of an uploaded avatar names the host."""
    for post in posts:
        if match := re.search(r"/user_avatar/([\w\-]+(?:\.[\w\-]+)+)/", post.get("avatar_template") or ""):
            folder = match.string[: match.start()]
            return f"https://{match[1]}{folder if re.fullmatch(r'/[a-z-]+', folder) else ''}"
    return None
