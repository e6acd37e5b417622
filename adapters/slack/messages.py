"""Translates messages in the shape of Slack's API, which its exports share."""

import re
from collections.abc import Container, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from yoriai.adapters.slack.written import written_text
from yoriai.bot.domain.emojis import LABEL_EMOJIS, THUMBS_DOWN, THUMBS_UP, WRONG
from yoriai.bot.domain.messages import Message, Place, Reaction, bridged_author, merged_reactions
from yoriai.classifier.labels import Label

SHORT_NAMES = {
    LABEL_EMOJIS[Label.AGREE]: "handshake",
    LABEL_EMOJIS[Label.DISAGREE]: "scales",
    LABEL_EMOJIS[Label.QUESTION]: "question",
    LABEL_EMOJIS[Label.SUGGESTION]: "bulb",
    LABEL_EMOJIS[Label.OPINION]: "thought_balloon",
    LABEL_EMOJIS[Label.INFORMATION]: "information_source",
    LABEL_EMOJIS[Label.EXPERIENCE]: "book",
    THUMBS_UP: "+1",
    THUMBS_DOWN: "-1",
    WRONG: "x",
}
_EMOJIS = {name: emoji for emoji, name in SHORT_NAMES.items()} | {
    "thumbsup": THUMBS_UP,
    "thumbsdown": THUMBS_DOWN,
    "open_book": LABEL_EMOJIS[Label.EXPERIENCE],
}

_WRITTEN_BY_PEOPLE = {None, "", "thread_broadcast", "reply_broadcast", "file_share", "file_comment", "me_message"}
_SLACKBOT = "USLACKBOT"
_ENTITY = re.compile(r"<((?:[@#!]|[a-z]+:)[^<>|\s]+)(?:\|([^<>]*))?>")


def to_message(
    raw: Mapping[str, Any],
    channel: Place,
    *,
    user_names: Mapping[str, str],
    channel_names: Mapping[str, str],
    bots: Container[str] = (),
    bridges: Container[str] = (),
    site: str = "https://slack.com",
) -> Message | None:
    """A person's message, or None for a bot's, a notice such as a join, or one without text."""
    if is_notice(raw) or not (named := writer(raw, user_names, bots, bridges)):
        return None
    text = _readable(written_text(raw), user_names, channel_names)
    if not text.strip():
        return None
    ts = str(raw["ts"])
    root = str(raw.get("thread_ts") or ts)
    thread = None if root == ts else root
    edited = (raw.get("edited") or {}).get("ts")
    return Message(
        place=replace(channel, thread=thread),
        id=ts,
        author=named[0],
        author_name=named[1],
        text=text,
        time=time_of(ts),
        edited=time_of(edited) if edited else None,
        reply_to=thread,
        mentions=tuple(user for user in mentioned_users(raw) if not _is_bot(user, bots)),
        reactions=_reactions(raw, bots),
        url=permalink(site, channel.channel, ts, thread),
    )


def is_notice(raw: Mapping[str, Any]) -> bool:
    return raw.get("subtype") not in (*_WRITTEN_BY_PEOPLE, "bot_message")


def writer(
    raw: Mapping[str, Any], user_names: Mapping[str, str], bots: Container[str], bridges: Container[str]
) -> tuple[str, str] | None:
    """The id and name of the person who wrote a message, or None where a bot did."""
    user, app, name = user_of(raw), raw.get("bot_id"), raw.get("username")
    if app and name and app in bridges:
        return bridged_author(app, name), name
    # An app posts as a member or as its own bot user, and only the directory tells which.
    if not user or _is_bot(user, bots) or raw.get("subtype") == "bot_message" or (app and user not in user_names):
        return None
    return user, user_names.get(user) or _profile_name(raw.get("user_profile") or {}) or user


def user_of(raw: Mapping[str, Any]) -> str | None:
    comment = raw.get("comment") if raw.get("subtype") == "file_comment" else None
    user: str | None = (comment or raw).get("user")
    return user


def mentioned_users(raw: Mapping[str, Any]) -> tuple[str, ...]:
    targets = (entity[1] for entity in _ENTITY.finditer(written_text(raw)))
    return tuple(dict.fromkeys(target[1:] for target in targets if target.startswith("@")))


def display_name(user: Mapping[str, Any]) -> str:
    """The name that Slack shows for a user object."""
    return str(_profile_name(user.get("profile") or {}) or user.get("real_name") or user.get("name") or user["id"])


def emoji_of(short_name: str) -> str:
    """Unicode for the emojis that the bot knows, and the name without its skin tone for any other."""
    name = short_name.partition("::")[0]
    return _EMOJIS.get(name, name)


def time_of(ts: str) -> datetime:
    return datetime.fromtimestamp(float(ts), UTC)


def permalink(site: str, channel: str, ts: str, thread: str | None = None) -> str:
    link = f"{site.rstrip('/')}/archives/{channel}/p{ts.replace('.', '')}"
    return f"{link}?thread_ts={thread}&cid={channel}" if thread else link


def _is_bot(user: str, bots: Container[str]) -> bool:
    return user == _SLACKBOT or user in bots


def _profile_name(profile: Mapping[str, Any]) -> str:
    return str(profile.get("display_name") or profile.get("real_name") or "")


def _readable(text: str, user_names: Mapping[str, str], channel_names: Mapping[str, str]) -> str:
    def shown(entity: re.Match[str]) -> str:
        target, label = entity.groups()
        sigil, name = target[0], target[1:]
        if sigil == "@":
            return f"@{user_names.get(name) or label or name}"
        if sigil == "#":
            return f"#{channel_names.get(name) or label or name}"
        if sigil == "!":
            return label if label and "^" in name else f"@{name.partition('^')[0]}"
        if not label:
            return target
        # Slack labels a typed address with itself, less the scheme that it added.
        if target.endswith(label) or not target.startswith("http"):
            return target if "/" in label else label
        return f"[{label}]({target})"

    return _ENTITY.sub(shown, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _reactions(raw: Mapping[str, Any], bots: Container[str]) -> tuple[Reaction, ...]:
    def reaction(each: Mapping[str, Any]) -> Reaction:
        users = each.get("users") or []
        # Slack lists only the first users of a popular reaction.
        unlisted = max(int(each.get("count") or 0) - len(users), 0)
        return Reaction(emoji_of(each["name"]), tuple(user for user in users if not _is_bot(user, bots)), unlisted)

    return merged_reactions(map(reaction, raw.get("reactions") or ()))
