"""Translates posts in the shape of Discourse's API, which a saved topic shares."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from yoriai.adapters.discourse.cooked import Cooked, read_cooked
from yoriai.adapters.discourse.emojis import DEFAULT_LIKE, emoji_of
from yoriai.bot.domain.messages import Message, Place, Reaction, merged_reactions

_REGULAR, _STAFF_COLOURED = 1, 2
_LIKE = 2


def to_message(
    post: Mapping[str, Any],
    category: Place,
    *,
    post_ids: Mapping[int, str],
    user_ids: Mapping[str, str],
    site: str | None = None,
) -> Message | None:
    """A person's post that every reader of the topic can see, or None.

    A post names others only by number and username: `post_ids` maps the topic's post numbers to ids, and `user_ids`
    maps usernames in lower case to ids.
    """
    if not is_visible(post) or int(post.get("user_id") or 0) < 0:  # The system user and bots have negative ids.
        return None
    cooked = read_cooked(post["cooked"] or "")
    if not cooked.text:
        return None
    topic, author = str(post["topic_id"]), str(post.get("user_id") or "")
    created = datetime.fromisoformat(post["created_at"])
    updated = datetime.fromisoformat(post.get("updated_at") or post["created_at"])
    return Message(
        place=replace(category, thread=topic),
        id=str(post["id"]),
        author=author,
        author_name=str(post.get("name") or post.get("username") or author),
        text=cooked.text,
        time=created,
        edited=updated if updated > created else None,
        reply_to=post_ids.get(int(post.get("reply_to_post_number") or _quoted_number(cooked, topic))),
        mentions=tuple(user_ids[name] for name in cooked.mentions if name in user_ids),
        reactions=_reactions(post),
        url=f"{site.rstrip('/')}/t/{topic}/{post['post_number']}" if site else None,
    )


def is_visible(post: Mapping[str, Any]) -> bool:
    """False for whispers, notices such as "closed", and hidden or deleted posts, all of which staff can fetch."""
    withdrawn = post.get("hidden") or post.get("deleted_at") or post.get("user_deleted")
    return int(post.get("post_type") or _REGULAR) in (_REGULAR, _STAFF_COLOURED) and not withdrawn


def _quoted_number(cooked: Cooked, topic: str) -> int:
    """The one post of this topic that is quoted, or 0. Discourse records no reply to a topic's first post."""
    numbers = {number for its_topic, number in cooked.quoted if its_topic in (None, topic) and number.isdecimal()}
    return int(numbers.pop()) if len(numbers) == 1 else 0


def _reactions(post: Mapping[str, Any]) -> tuple[Reaction, ...]:
    # Where the reactions plugin runs, its counts include the likes.
    likes = sum(action.get("count") or 0 for action in post.get("actions_summary") or () if action["id"] == _LIKE)
    counts = {each["id"]: each.get("count") for each in post.get("reactions") or ()} or {DEFAULT_LIKE: likes}
    return merged_reactions(Reaction(emoji_of(name), unnamed=int(count)) for name, count in counts.items() if count)
