"""What the loopback Slack remembers, and the shapes in which Slack hands it out."""

import bisect
import re
from dataclasses import dataclass, field

TEAM = "T0LOOPBACK"
TEAM_URL = "https://loopback.slack.test/"
BOT_USER = "U0YORIAI"
BOT_ID = "B0YORIAI"
EMOJI_NAMES = {
    "🤝": "handshake",
    "⚖️": "scales",
    "❓": "question",
    "💡": "bulb",
    "💭": "thought_balloon",
    "ℹ️": "information_source",
    "📖": "book",
    "👍": "+1",
    "👎": "-1",
    "❌": "x",
    "🎉": "tada",
    "👀": "eyes",
}
EMOJIS = {name: emoji for emoji, name in EMOJI_NAMES.items()} | {"open_book": "📖"}
SKIN_TONES = "🏻🏼🏽🏾🏿"


class Refusal(Exception):
    """An `"ok": false` answer, with its error code."""


@dataclass
class Channel:
    id: str
    name: str
    private: bool
    members: set
    flags: dict = field(default_factory=dict)
    """More fields of `conversations.info`, such as `is_ext_shared`."""
    may_react: bool = True
    may_post: bool = True
    messages: dict = field(default_factory=dict)
    timeline: list = field(default_factory=list)
    """The timestamps that `conversations.history` lists, in order."""
    replies: dict = field(default_factory=dict)

    def add(self, message):
        self.messages[message["ts"]] = message
        if root := message.get("thread_ts"):
            bisect.insort(self.replies.setdefault(root, []), message["ts"])
        if not root or message.get("subtype") == "thread_broadcast":
            bisect.insort(self.timeline, message["ts"])

    def remove(self, ts):
        root = self.messages.pop(ts).get("thread_ts")
        if root:
            self.replies[root].remove(ts)
        if ts in self.timeline:
            self.timeline.remove(ts)

    def view(self, ts, *, metadata=False):
        message = dict(self.messages[ts])
        if replies := self.replies.get(ts):
            message |= {"thread_ts": ts, "reply_count": len(replies), "latest_reply": replies[-1]}
        if reactions := message.pop("reactions", None):
            message["reactions"] = [
                {"name": name, "users": list(users), "count": len(users)} for name, users in reactions.items() if users
            ]
        if "metadata" in message and not metadata:
            message["metadata"] = {"event_type": message["metadata"]["event_type"]}
        return message


def user(user_id, name, **fields):
    flags = ("deleted", "is_admin", "is_owner", "is_bot", "is_restricted", "is_ultra_restricted")
    profile = {"display_name": name, "real_name": name}
    known = {"id": user_id, "team_id": TEAM, "name": user_id.lower(), "real_name": name, "profile": profile}
    return known | dict.fromkeys(flags, False) | fields


def emoji_name(emoji):
    if emoji[-1] in SKIN_TONES:
        return f"{EMOJI_NAMES[emoji[:-1]]}::skin-tone-{SKIN_TONES.index(emoji[-1]) + 2}"
    return EMOJI_NAMES.get(emoji, emoji)


def as_sent(typed):
    """Escapes typed text as Slack's client does. `<@U…>` and `<#C…>` stand for mentions picked from its menu."""
    escaped = typed.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    linked = re.sub(r"https?://(?:(?!&[lg]t;)[!-{}~])+", r"<\g<0>>", escaped)
    return re.sub(r"&lt;([@#][UC][A-Z0-9]+)&gt;", r"<\1>", linked)
