"""What a forum holds, who may see it, and its shape in the API."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime

from tests.discourse.cooking import QUOTE, cook

REGULAR, STAFF_COLOURED, WHISPER = 1, 2, 4
NEW_TOPIC, REPLY, MENTION, SENT_MESSAGE, GOT_MESSAGE = 4, 5, 7, 12, 13
LIKE = "heart"


def stamp(time):
    return time and time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


@dataclass(eq=False)
class User:
    id: int
    username: str
    name: str
    admin: bool = False
    moderator: bool = False
    groups: set = field(default_factory=set)
    takes_messages: bool = True
    standing: dict = field(default_factory=dict)
    """What staff are told of a suspension, or of an account that is not active or approved."""

    @property
    def staff(self):
        return self.admin or self.moderator

    def json(self):
        names = ("id", "username", "name", "admin", "moderator")
        return {name: getattr(self, name) for name in names} | {"groups": [{"name": each} for each in self.groups]}


@dataclass(eq=False)
class Category:
    id: int
    name: str
    groups: set | None = None
    """None where everyone can read it."""
    bot_may: set = field(default_factory=lambda: {"read", "react", "post"})

    @property
    def slug(self):
        """Discourse makes none of a name that it cannot spell in ASCII."""
        return f"{self.name}-{self.id}".lower().replace(" ", "-") if self.name.isascii() else ""


@dataclass(eq=False)
class Topic:
    id: int
    title: str
    category: Category | None
    people: list = field(default_factory=list)
    """Those in a personal message."""
    visible: bool = True
    closed: bool = False
    deleted_at: datetime | None = None
    posts: dict = field(default_factory=dict)
    """By number."""


@dataclass(eq=False)
class Post:
    id: int
    topic: Topic
    number: int
    user: User
    raw: str
    cooked: str
    created_at: datetime
    updated_at: datetime
    reply_to: int | None = None
    kind: int = REGULAR
    hidden: bool = False
    user_deleted: bool = False
    deleted_at: datetime | None = None
    revisions: list = field(default_factory=list)
    """The text before each edit, and whether that edit is hidden."""
    editor: User | None = None
    reactions: dict = field(default_factory=dict)
    """By user: a name and a time."""
    payload: dict = field(default_factory=dict)


class World:
    def __init__(self):
        self.system = User(-1, "system", "system", admin=True)
        self.bot = User(1, "yoriai", "Yoriai", admin=True)
        self.users = {user.id: user for user in (self.system, self.bot)}
        self.categories, self.topics, self.posts = {}, {}, []
        self.activity = []
        """The bot's: a kind, a time and a post, oldest first."""
        self.bot_posts = defaultdict(list)
        """By category, and under None for personal messages."""
        self.root = ""
        """The subfolder that the forum lives in."""
        self.login_required = False
        self.plugin = True
        self.old_plugin = False
        self.allowed_reactions = [
            "+1",
            "-1",
            "laughing",
            "handshake",
            "balance_scale",
            "red_question_mark",
            "light_bulb",
        ]
        self.allowed_reactions += ["thought_balloon", "information_source", "open_book"]

    def post(self, post_id):
        return self.posts[int(post_id) - 1] if 0 < int(post_id) <= len(self.posts) else None

    def user_named(self, username):
        return next((user for user in self.users.values() if user.username == username.lower()), None)

    def cook(self, raw):
        paths = {each.slug: f"/c/{each.slug}/{each.id}" for each in self.categories.values() if each.slug}
        return cook(raw, paths).replace('href="/', f'href="{self.root}/')

    def add_topic(self, title, category, people=()):
        topic = Topic(len(self.topics) + 101, title, category, list(people))
        self.topics[topic.id] = topic
        return topic

    def add_post(self, topic, user, raw, *, reply_to=None, at=None, kind=REGULAR):
        now, number = datetime.now(UTC), next(reversed(topic.posts), 0) + 1
        post = Post(len(self.posts) + 1, topic, number, user, raw, self.cook(raw), at or now, at or now, reply_to, kind)
        topic.posts[number] = post
        self.posts.append(post)
        if user is self.bot:
            self.bot_posts[topic.category].append(post)
        if topic.category is None:
            if self.bot in topic.people:
                self.activity.append((SENT_MESSAGE if user is self.bot else GOT_MESSAGE, post.created_at, post))
        elif user is self.bot:
            self.activity.append((REPLY if number > 1 else NEW_TOPIC, now, post))
        else:
            self._note_mention(post)
        self._remove_full_quote(post)
        return post

    def _remove_full_quote(self, post):
        previous, quote = post.topic.posts.get(post.number - 1), QUOTE.match(post.raw)
        if previous and quote and quote[3] == previous.raw:
            self.revise(post, post.raw[quote.end() :].strip(), self.system)

    def revise(self, post, raw, editor=None):
        post.revisions.append([post.raw, False])
        post.editor = editor or post.user
        post.raw, post.cooked, post.updated_at = raw, self.cook(raw), datetime.now(UTC)
        if post.topic.category and all(post is not other for _, _, other in self.activity):
            self._note_mention(post)

    def _note_mention(self, post):
        if f'class="mention" href="{self.root}/u/{self.bot.username}"' in re.sub(
            r"(?s)<aside.*</aside>", "", post.cooked
        ):
            self.activity.append((MENTION, datetime.now(UTC), post))

    def bot_sees(self, category):
        member = self.bot.admin or category.groups is None or category.groups & self.bot.groups
        return "read" in category.bot_may and bool(member)

    def bot_sees_topic(self, topic):
        return self.bot_sees(topic.category) if topic.category else self.bot.admin or self.bot in topic.people

    def in_feed(self, post):
        topic = post.topic
        shown = post.kind == REGULAR and not (post.hidden or post.deleted_at or topic.deleted_at) and topic.visible
        return shown and topic.category is not None and self.bot_sees(topic.category)

    def post_json(self, post):
        own = post.reactions.get(self.bot)
        # The plugin backs every reaction but 👎 with a like.
        likes = sum(name != "-1" for name, _ in post.reactions.values())
        body = {
            "id": post.id,
            "name": post.user.name,
            "username": post.user.username,
            "user_id": post.user.id,
            "created_at": stamp(post.created_at),
            "updated_at": stamp(post.updated_at),
            "deleted_at": stamp(post.deleted_at),
            "raw": post.raw,
            "cooked": post.cooked,
            "post_number": post.number,
            "post_type": post.kind,
            "reply_to_post_number": post.reply_to,
            "topic_id": post.topic.id,
            "version": len(post.revisions) + 1,
            "hidden": post.hidden,
            "user_deleted": post.user_deleted,
            "actions_summary": [{"id": 2} | ({"count": likes} if likes else {}) | ({"acted": True} if own else {})],
        }
        if self.plugin:
            counts = Counter(name for name, _ in post.reactions.values())
            body["reactions"] = [{"id": name, "type": "emoji", "count": count} for name, count in counts.items()]
            body["current_user_reaction"] = own and {"id": own[0], "type": "emoji", "can_undo": can_undo(own)}
        return body

    def topic_json(self, topic):
        people = [{"id": user.id, "username": user.username} for user in topic.people]
        return {
            "id": topic.id,
            "title": topic.title,
            "archetype": "regular" if topic.category else "private_message",
            "category_id": topic.category and topic.category.id,
            "visible": topic.visible,
            "closed": topic.closed,
            "deleted_at": stamp(topic.deleted_at),
            "details": {} if topic.category else {"allowed_users": people, "allowed_groups": []},
        }

    def category_json(self, category):
        body = {"id": category.id, "name": category.name, "slug": category.slug}
        body |= {
            "read_restricted": category.groups is not None,
            "permission": 1 if "post" in category.bot_may else None,
        }
        if self.bot.admin:
            groups = ["everyone"] if category.groups is None else category.groups
            body["group_permissions"] = [{"permission_type": 1, "group_name": name} for name in groups]
        return body


def can_undo(reaction):
    return (datetime.now(UTC) - reaction[1]).total_seconds() < 600
