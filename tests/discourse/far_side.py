"""A Discourse forum on 127.0.0.1, with the Reactions plugin.

The bot polls, so there are no events to withhold or replay. Each category has a standing topic, where `say` posts.
"""

import html
import re
import time
from datetime import UTC, datetime

from tests.discourse.server import API_KEY, Server
from tests.discourse.world import LIKE, REGULAR, WHISPER, Category, User
from tests.live.far_side import FarSide, Shown
from tests.live.waiting import PATIENCE_SECONDS, eventually
from yoriai.adapters.discourse.forum import workspace_at

EMOJIS = {"👍": LIKE, "👎": "-1", "❌": "x", "🤝": "handshake", "⚖️": "balance_scale", "❓": "red_question_mark"}
EMOJIS |= {"💡": "light_bulb", "💭": "thought_balloon", "ℹ️": "information_source", "📖": "open_book"}


def shown(post):
    text = html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"<br>|<ul>|</li>", "\n", post.cooked)))
    payload = post.payload | {"id": post.id, "topic_id": post.topic.id}
    markdown = html.unescape("".join(re.findall(r"<pre><code>(.*?)</code></pre>", post.cooked, re.DOTALL)))
    return Shown(re.sub(r"\n+", "\n", text).strip(), payload, private=post.topic.category is None, markdown=markdown)


class DiscourseFarSide(Server, FarSide):
    name = "discourse"

    def __init__(self):
        super().__init__()
        self._standing = {}

    def settings(self):
        return {"url": self.url, "poll_seconds": 0.2, "requests_per_minute": 100_000}

    def environment(self):
        return {"DISCOURSE_API_KEY": API_KEY}

    async def connected(self):
        await self.polled(2, 60)  # In a soak, the first poll after a kill has a backlog and meets rate limits.

    async def polled(self, times, seconds=PATIENCE_SECONDS):
        """Waits until the bot has begun so many more polls."""
        begun = self.calls["GET /user_actions.json"]
        await eventually(lambda: self.calls["GET /user_actions.json"] >= begun + times, seconds)

    def add_workspace(self):
        return workspace_at(self.url).id

    def add_member(self, workspace, name, *, moderator=False, locale="ja"):
        number = len(self.world.users) + 1000
        self.world.users[number] = User(number, f"member{number}", name, moderator=moderator)
        return str(number)

    def add_channel(self, workspace, name, *, readers=None):
        category = Category(len(self.world.categories) + 5, name)
        self.world.categories[category.id] = category
        self._set_readers(category, readers)
        self._standing[category.id] = topic = self.world.add_topic(f"About the {name} category", category)
        self.world.add_post(topic, self.world.system, "Welcome")
        return str(category.id)

    async def set_readers(self, channel, readers):
        self._set_readers(self.category(channel), readers)

    async def set_bot_access(self, channel, *, read=True, react=True, post=True):
        self.category(channel).bot_may = {
            name for name, may in {"read": read, "react": react, "post": post}.items() if may
        }

    async def delete_channel(self, channel, *, deliver=True):
        """Its topics must go first, and then answer as the category does."""
        self.category(channel).bot_may = set()

    async def rename_member(self, member, name):
        user, username = self.user(member), re.sub(r"\W", "", name.lower())
        for post in self.world.posts:  # Mentions are rewritten, which is no edit.
            post.raw = re.sub(rf"@{user.username}\b", f"@{username}", post.raw)
            post.cooked = re.sub(rf"(@|/u/){user.username}\b", rf"\g<1>{username}", post.cooked)
        user.username, user.name = username, None if re.fullmatch(r"anon\d+", name) else name

    async def remove_bot(self, workspace):
        self.key = None

    async def say(self, channel, member, text, *, reply_to=None, thread_of=None, at=None, deliver=True, whisper=False):
        parent = self.world.post(reply_to or thread_of or 0)
        topic = parent.topic if parent else self._standing[int(channel)]
        number = parent.number if parent and parent.number > 1 else None
        kind = WHISPER if whisper else REGULAR
        return str(self.world.add_post(topic, self.user(member), text, reply_to=number, at=at, kind=kind).id)

    async def edit(self, channel, message, text, *, deliver=True):
        self.world.revise(self.world.post(message), text)

    async def delete(self, channel, message, *, deliver=True):
        post = self.world.post(message)
        post.deleted_at = datetime.now(UTC)
        if post.number == 1:
            post.topic.deleted_at = post.deleted_at

    async def react(self, channel, message, member, emoji, *, added=True):
        reactions = self.world.post(message).reactions
        reactions.pop(self.user(member), None)
        if added:
            reactions[self.user(member)] = EMOJIS.get(emoji, emoji), datetime.now(UTC)

    async def replay_events(self):
        """Every poll already brings the same posts again."""

    def forget_recent_posts(self):
        self.routes.memoized.clear()

    async def command(self, channel, member, text, *, message=None):
        """By personal message, naming the category, so that the answer is private as it is elsewhere."""
        name, _, rest = text.partition(" ")
        rest = re.sub(r"<#(\d+)>", lambda named: self.hashtag(named[1]), rest)
        rest = re.sub(r"<@(\d+)>", lambda named: f"@{self.user(named[1]).username}", rest)
        link = f"\n{self.link(message)}" if message else ""
        return await self.answer_to(self.send_message(member, f"@yoriai {name} {self.hashtag(channel)} {rest}{link}"))

    async def act(self, channel, member, action, message):
        raise NotImplementedError("Discourse has no message actions")

    async def press(self, shown, member, label):
        raise NotImplementedError("Discourse has no buttons")

    async def submit(self, form, member, answers):
        raise NotImplementedError("Discourse has no forms")

    def bot_reactions(self, channel, message):
        own = self.world.post(message).reactions.get(self.world.bot)
        return {emoji for emoji, name in EMOJIS.items() if own and own[0] == name}

    def posts(self, channel):
        return [shown(post) for post in self.world.bot_posts[self.category(channel)] if not post.deleted_at]

    def whispers(self, member):
        sent = (post for post in self.world.bot_posts[None] if self.user(member) in post.topic.people)
        return [shown(post) for post in sent if 'data-yoriai-key="answer' not in post.raw]

    def direct_messages(self, member):
        return self.whispers(member)

    def close_direct_messages(self, member):
        self.user(member).takes_messages = False

    def mention(self, member):
        return f"@{self.user(member).username}"

    def messages_to(self, member):
        return [shown(post) for post in self.world.bot_posts[None] if self.user(member) in post.topic.people]

    def open_topic(self, channel, member, text, *, at=None):
        """Returns its first post."""
        topic = self.world.add_topic(f"Topic number {len(self.world.topics)}", self.category(channel))
        return str(self.world.add_post(topic, self.user(member), text, at=at).id)

    def send_message(self, member, text, *, others=(), at=None):
        topic = self.world.add_topic("A message", None, [self.world.bot, *map(self.user, (member, *others))])
        return str(self.world.add_post(topic, self.user(member), text, at=at).id)

    async def answer_to(self, command):
        """The bot's first post after a command: in the command's topic, or in a new message to its author."""
        asked, began = self.world.post(command), time.monotonic()

        def answers(post):
            mine = post.topic is asked.topic or (post.number == 1 and asked.user in post.topic.people)
            return post.user is self.world.bot and mine

        answer = shown(await eventually(lambda: next(filter(answers, self.world.posts[asked.id :]), None)))
        answer.acknowledged_after = time.monotonic() - began
        return answer

    def move_post(self, message, to):
        """Into the topic of the post `to`."""
        post, topic = self.world.post(message), self.world.post(to).topic
        del post.topic.posts[post.number]
        post.topic, post.number, post.reply_to = topic, max(topic.posts) + 1, None
        topic.posts[post.number] = post

    def category(self, channel):
        return self.world.categories[int(channel)]

    def user(self, member):
        return self.world.users[int(member)]

    def hashtag(self, channel):
        category = self.category(channel)
        return f"#{category.slug or category.name}"

    def link(self, message):
        post = self.world.post(message)
        return f"{self.url}/t/topic/{post.topic.id}/{post.number}?u=someone"

    def _set_readers(self, category, readers):
        """Gives each reader a group of their own, so that any two audiences can be compared."""
        category.groups = None if readers is None else {f"group{member}" for member in readers}
        for member in readers or ():
            self.user(member).groups.add(f"group{member}")
