"""The API calls that the bot makes, after Discourse's controllers and their default site settings."""

import json
import re
import time
from datetime import UTC, datetime
from itertools import islice

from aiohttp import web

from tests.discourse.world import GOT_MESSAGE, NEW_TOPIC, can_undo, stamp

MAX_POST_LENGTH = 32_000
HARMLESS_TAG = re.compile(
    r'</?(div|h2|h3|p|small|pre|code|ul|li|strong|br|a)>|<div data-yoriai-key="\w+">|<a href="[^"]+\?silent=true">'
)


class RefusalError(Exception):
    def __init__(self, status, reason):
        self.status, self.reason = status, reason


class Routes:
    def __init__(self, world, violations, reaction_times):
        self.world, self.violations, self.reaction_times = world, violations, reaction_times
        self.memoized, self.published, self.rewritten = {}, [], []

    def table(self):
        reactions = r"/discourse-reactions/posts/{post:\d+}"
        return [
            web.get("/session/current.json", self.session),
            web.get("/site/settings.json", self.site_settings),
            web.get(r"/c/{category:\d+}/show.json", self.category),
            web.get(r"/admin/users/{user:-?\d+}.json", self.admin_user),
            web.get("/u/{username}.json", self.user),
            web.get("/user_actions.json", self.user_actions),
            web.get(r"/t/{topic:\d+}.json", self.topic),
            web.get("/posts.json", self.latest),
            web.get(r"/posts/{post:\d+}.json", self.show),
            web.get(r"/posts/by_number/{topic:\d+}/{number:\d+}.json", self.by_number),
            web.get("/post_action_users.json", self.likers),
            web.post("/posts.json", self.create),
            web.put(r"/posts/{post:\d+}.json", self.update),
            web.get(r"/posts/{post:\d+}/revisions/latest.json", self.latest_revision),
            web.put(r"/posts/{post:\d+}/revisions/{revision:\d+}/hide.json", self.hide_revision),
            web.get(reactions + "/reactions-users.json", self.old_reactors),
            web.get(reactions + "/reactions-users-list.json", self.reactors),
            web.get("/categories.json", self.categories),
            web.put(reactions + "/custom-reactions/{name}/toggle.json", self.toggle),
        ]

    async def session(self, request):
        return {"current_user": self.world.bot.json()}

    async def site_settings(self, request):
        return {
            "max_post_length": MAX_POST_LENGTH,
            "login_required": self.world.login_required,
            "discourse_reactions_enabled": self.world.plugin,
            "discourse_reactions_reaction_for_like": "heart",
            "discourse_reactions_enabled_reactions": "|".join(self.world.allowed_reactions),
        }

    async def category(self, request):
        return {"category": self.world.category_json(self._category(request.match_info["category"]))}

    async def admin_user(self, request):
        user = found(self.world.bot.staff and self.world.users.get(int(request.match_info["user"])))
        return user.json() | {"active": True} | user.standing

    async def user(self, request):
        return {"user": found(self.world.user_named(request.match_info["username"])).json()}

    async def user_actions(self, request):
        kinds, offset = set(map(int, request.query["filter"].split(","))), int(request.query.get("offset", 0))
        world, entries = self.world, []
        newest_first = sorted(world.activity, key=lambda entry: (entry[1], entry[2].id), reverse=True)
        for kind, at, post in newest_first:
            if kind in kinds and not post.topic.deleted_at and world.bot_sees_topic(post.topic):
                of_topic = post.number == 1 and kind in (NEW_TOPIC, GOT_MESSAGE)
                entry = {"action_type": kind, "created_at": stamp(at), "excerpt": post.cooked[:300]}
                entry |= {"topic_id": post.topic.id, "post_number": post.number}
                entries.append(entry | {"post_id": None if of_topic else post.id})
                if len(entries) == offset + 30:
                    break
        return {"user_actions": entries[offset:]}

    async def topic(self, request):
        return self.world.topic_json(self._topic(request.match_info["topic"]))

    async def latest(self, request):
        world = self.world
        end = min(int(request.query.get("before", 2**31)) - 1, len(world.posts))
        page = islice(filter(world.in_feed, (world.posts[index] for index in range(end - 1, -1, -1))), 50)
        return {"latest_posts": [world.post_json(post) | {"category_id": post.topic.category.id} for post in page]}

    async def show(self, request):
        return self.world.post_json(self._post(request.match_info["post"]))

    async def by_number(self, request):
        topic = self._topic(request.match_info["topic"])
        return self.world.post_json(found(topic.posts.get(int(request.match_info["number"]))))

    async def likers(self, request):
        reactions = self._post(request.query["id"]).reactions
        return {"post_action_users": [{"id": user.id, "username": user.username} for user in reactions][:200]}

    async def categories(self, request):
        seen = filter(self.world.bot_sees, self.world.categories.values())
        return {"category_list": {"categories": [self.world.category_json(each) for each in seen]}}

    async def reactors(self, request):
        found(self.world.plugin and not self.world.old_plugin)
        limit = min(int(request.query.get("limit", 30)), 50)
        start = limit * int(request.query.get("page", 0))
        reactions = self._post(request.match_info["post"]).reactions
        users = [{"id": user.id, "username": user.username, "reaction": name} for user, (name, _) in reactions.items()]
        return {"users": users[start : start + limit], "total_rows": len(users)}

    async def old_reactors(self, request):
        found(self.world.plugin and self.world.old_plugin)
        users = {}
        for user, (name, _) in self._post(request.match_info["post"]).reactions.items():
            users.setdefault(name, []).append({"username": user.username, "name": user.name})
        return {"reaction_users": [{"id": name, "count": len(its), "users": its[:27]} for name, its in users.items()]}

    async def toggle(self, request):
        found(self.world.plugin)
        post, name, bot = self._post(request.match_info["post"]), request.match_info["name"], self.world.bot
        self.reaction_times.setdefault(str(post.id), time.monotonic())
        self._require(name in self.world.allowed_reactions, f"the reaction {name} is not allowed")
        own = post.reactions.get(bot)
        if "react" not in post.topic.category.bot_may or (own and not can_undo(own)):
            raise RefusalError(403, "invalid_access")
        post.reactions.pop(bot, None)
        if not own or own[0] != name:
            post.reactions[bot] = name, datetime.now(UTC)
        return self.world.post_json(post)

    async def create(self, request):
        fields = await request.json()
        signature = json.dumps(fields, sort_keys=True)
        made_at, answer = self.memoized.get(signature, (0, None))
        if not answer or time.monotonic() - made_at > 120:
            answer = self.world.post_json(self._create(fields))
            self.memoized[signature] = time.monotonic(), answer
        return answer

    async def update(self, request):
        post, fields = self._post(request.match_info["post"]), await request.json()
        self._require(post.user is self.world.bot, "an edit of someone else's post")
        self._check_text(fields["post"]["raw"])
        self.rewritten.append((time.monotonic(), post.raw, fields["post"]["raw"]))
        self.world.revise(post, fields["post"]["raw"])
        post.payload = fields
        return {"post": self.world.post_json(post)}

    async def latest_revision(self, request):
        post = self._post(request.match_info["post"])
        hidden = {"previous_hidden": found(post.revisions)[-1][1], "current_hidden": post.hidden}
        return {"current_revision": len(post.revisions) + 1, "username": post.editor.username, **hidden}

    async def hide_revision(self, request):
        revision = self._post(request.match_info["post"]).revisions[int(request.match_info["revision"]) - 2]
        self._require(not revision[1], "a revision hidden twice")
        revision[1] = True

    def _create(self, fields):
        world = self.world
        self._check_text(fields["raw"])
        if "topic_id" in fields:
            topic = self._topic(fields["topic_id"])
            if topic.deleted_at or (topic.category and "post" not in topic.category.bot_may):
                raise RefusalError(422, "The topic was not found")
        elif fields.get("archetype") == "private_message":
            self._require(2 <= len(fields["title"]) <= 255, "a title's length")
            if not (recipient := found(world.user_named(fields["target_recipients"]))).takes_messages:
                raise RefusalError(422, "Sorry, this user is not accepting messages at the moment.")
            topic = world.add_topic(fields["title"], None, [world.bot, recipient])
        else:
            category = self._category(fields["category"])
            self._require(15 <= len(fields["title"]) <= 255, "a title's length")
            if "post" not in category.bot_may:
                raise RefusalError(403, "invalid_access")
            if any(topic.category and topic.title == fields["title"] for topic in world.topics.values()):
                raise RefusalError(422, "Title has already been used")
            topic = world.add_topic(fields["title"], category)
        post = world.add_post(topic, world.bot, fields["raw"], reply_to=fields.get("reply_to_post_number"))
        post.payload = fields
        self.published.append((time.monotonic(), post.raw))
        return post

    def _check_text(self, raw):
        self._require(20 <= len(re.sub(r"<!--.*?-->", "", raw).strip()) <= MAX_POST_LENGTH, "a post's length")
        self.violations += live_markup(raw, self.world.cook(raw))

    def _require(self, condition, violation):
        if not condition:
            self.violations.append(violation)
            raise RefusalError(422, violation)

    def _category(self, category_id):
        category = found(self.world.categories.get(int(category_id)))
        return allowed(category, self.world.bot_sees(category))

    def _topic(self, topic_id):
        topic = self.world.topics.get(int(topic_id))
        return found(topic and self.world.bot_sees_topic(topic) and topic)

    def _post(self, post_id):
        post = found(self.world.post(post_id))
        return allowed(post, self.world.bot_sees_topic(post.topic))


def live_markup(raw, cooked):
    """Whatever would ping, embed, or link with a notification."""
    return re.findall(r"<[^>]*>?", HARMLESS_TAG.sub("", cooked)) + re.findall(r"\[quote=", raw)


def found(thing):
    if not thing:
        raise RefusalError(404, "not_found")
    return thing


def allowed(thing, visible):
    if not visible:
        raise RefusalError(403, "invalid_access")
    return thing
