"""The loopback Discord's HTTP API, for everything but interactions."""

import time
from bisect import bisect_right
from collections import Counter
from datetime import datetime

from tests.discord import limits
from tests.discord import world as w
from tests.discord.world import Channel, Refusal, snowflake

_NONCE_SECONDS = 120


class Rest:
    """Each route takes the body or query and the parts of its path, and returns what to answer."""

    def __init__(self, world, gateway, violations):
        self.world, self.gateway, self.violations = world, gateway, violations
        self.commands = {}
        self.nonces = {}
        self.reaction_times = {}
        self.bot_messages, self.published, self.rewritten = [], [], []
        self.calls = Counter()

    def routes(self):
        message = "/channels/{channel}/messages/{message}"
        return {
            "GET /users/@me": self.me,
            "GET /users/@me/guilds": self.my_guilds,
            "POST /users/@me/channels": self.open_direct,
            "GET /oauth2/applications/@me": self.application,
            "GET /gateway/bot": self.login_limit,
            "POST /applications/{application}/commands": self.upsert_command,
            "PUT /applications/{application}/commands": self.overwrite_commands,
            "GET /guilds/{guild}": self.get_guild,
            "GET /guilds/{guild}/members/{user}": self.get_member,
            "GET /channels/{channel}": self.get_channel,
            "PATCH /channels/{channel}": self.reopen_thread,
            "POST /channels/{channel}/threads": self.create_forum_post,
            "GET /channels/{channel}/threads/archived/{kind}": self.archived_threads,
            "GET /channels/{channel}/users/@me/threads/archived/private": self.joined_archived_threads,
            "GET /channels/{channel}/thread-members/{user}": self.thread_member,
            "GET /channels/{channel}/messages": self.history,
            "POST /channels/{channel}/messages": self.create_message,
            f"GET {message}": self.get_message,
            f"PATCH {message}": self.edit_message,
            f"DELETE {message}": self.delete_message,
            f"GET {message}/reactions/{{emoji}}": self.reactors,
            f"PUT {message}/reactions/{{emoji}}/@me": self.add_reaction,
            f"DELETE {message}/reactions/{{emoji}}/@me": self.remove_reaction,
        }

    async def me(self, query):
        return self.world.bot.json()

    async def my_guilds(self, query):
        return [guild.json() for guild in self.world.guilds.values() if self.world.bot.id in guild.members]

    async def open_direct(self, body):
        user = str(body["recipient_id"])
        known = [each for each in self.world.channels.values() if each.type == w.DIRECT and each.owner == user]
        direct = Channel(None, self.world.users[user].name, w.DIRECT, owner=user, members={user, self.world.bot.id})
        return (known[0] if known else self.world.add_channel(direct)).json()

    async def application(self, query):
        bot = self.world.bot
        texts = {"id": bot.id, "name": bot.name, "description": "", "icon": None, "verify_key": "", "owner": bot.json()}
        flags = self.gateway.message_content_allowed << 19
        return texts | {"bot_public": False, "bot_require_code_grant": False, "flags": flags}

    async def login_limit(self, query):
        limit = {"total": 1000, "remaining": self.gateway.logins_left, "reset_after": 43_200_000, "max_concurrency": 1}
        return {"url": "", "shards": 1, "session_start_limit": limit}

    async def upsert_command(self, body, application):
        self.refuse(limits.invalid_in_command(body))
        self.commands[body["name"]] = {"description": "", **body, "id": snowflake(), "application_id": application}
        return self.commands[body["name"]]

    async def overwrite_commands(self, body, application):
        self.commands.clear()
        return [await self.upsert_command(command, application) for command in body]

    async def get_guild(self, query, guild):
        return self.world.guilds[guild].json()

    async def get_member(self, query, guild, user):
        if user not in self.world.guilds[guild].members:
            raise Refusal(404, 10007, "Unknown Member")
        return self.world.guilds[guild].member_json(self.world.users[user])

    async def get_channel(self, query, channel):
        return self._channel(channel).json()

    async def reopen_thread(self, body, channel):
        await self.wake(self._channel(channel))
        return self._channel(channel).json()

    async def create_forum_post(self, body, channel):
        forum, bot = self._channel(channel, w.SEND), self.world.bot
        self.check_message(body["message"])
        post = self.world.add_channel(Channel(forum.guild, body["name"], w.PUBLIC_THREAD, parent=forum, owner=bot.id))
        await self.announce("THREAD_CREATE", post, post.json())
        return post.json() | {"message": await self._publish(post, body["message"], post.id)}

    async def archived_threads(self, query, channel, kind):
        private = kind == "private"
        parent = self._channel(channel, w.HISTORY | (w.MANAGE_THREADS if private else 0))
        before = datetime.fromisoformat(query["before"]) if "before" in query else w.now()
        threads = [each for each in self._archived(parent, private) if each.archived < before]
        return _page_of(sorted(threads, key=lambda thread: thread.archived, reverse=True), query)

    async def joined_archived_threads(self, query, channel):
        threads = self._archived(self._channel(channel, w.HISTORY), True)
        threads = [each for each in threads if int(each.id) < int(query.get("before", 1 << 64))]
        return _page_of(sorted(threads, key=lambda thread: -int(thread.id)), query)

    async def thread_member(self, query, channel, user):
        if user not in self._channel(channel).members:
            raise Refusal(404, 10007, "Unknown Member")
        return {"id": channel, "user_id": user, "join_timestamp": w.now().isoformat(), "flags": 0}

    async def history(self, query, channel):
        source = self._text_channel(channel)
        if not source.permissions(self.world.bot.id) & w.HISTORY:
            return []
        start = bisect_right(source.message_ids, int(query["after"]))
        page = source.message_ids[start : start + min(int(query["limit"]), 100)]
        return [self.world.message_json(self.world.messages[str(each)]) for each in reversed(page)]

    async def create_message(self, body, channel):
        target = self._text_channel(channel)
        self._channel(channel, w.SEND_IN_THREADS if target.parent else w.SEND)
        if target.type == w.DIRECT and not self.world.users[target.owner].takes_direct_messages:
            raise Refusal(403, 50007, "Cannot send messages to this user")
        self.check_message(body)
        sent_at, sent = self.nonces.get(body.get("nonce"), (0, None))
        if sent and body.get("enforce_nonce") and time.monotonic() - sent_at < _NONCE_SECONDS:
            return sent
        await self.wake(target)
        sent = await self._publish(target, body, snowflake())
        self.nonces[body.get("nonce")] = time.monotonic(), sent
        return sent

    async def get_message(self, query, channel, message):
        return self.world.message_json(self._message(channel, message, w.HISTORY))

    async def edit_message(self, body, channel, message):
        edited = self._message(channel, message, awake=True)
        self.check_message(body)
        self.rewritten.append((time.monotonic(), str(edited.body), str(body)))
        edited.body = edited.body | body | {"edited_timestamp": w.now().isoformat()}
        await self.announce("MESSAGE_UPDATE", edited.channel, self.world.message_json(edited, event=True))
        return self.world.message_json(edited)

    async def delete_message(self, query, channel, message):
        source = self.world.remove_message(self._message(channel, message).id).channel
        await self.announce("MESSAGE_DELETE", source, {"id": message, "channel_id": channel})

    async def reactors(self, query, channel, message, emoji):
        users = sorted(self._message(channel, message, w.HISTORY).reactions.get(emoji, ()), key=int)
        users = [user for user in users if int(user) > int(query.get("after", 0))]
        return [self.world.users[user].json() for user in users[: int(query["limit"])]]

    async def add_reaction(self, query, channel, message, emoji):
        self.reaction_times.setdefault(message, time.monotonic())
        target = self._message(channel, message, w.HISTORY | w.REACT, awake=True)
        if not target.reactions.get(emoji) and sum(map(bool, target.reactions.values())) >= 20:
            raise Refusal(403, 30010, "Maximum number of reactions reached (20)")
        await self.react(target, self.world.bot, emoji, added=True)

    async def remove_reaction(self, query, channel, message, emoji):
        await self.react(self._message(channel, message, awake=True), self.world.bot, emoji, added=False)

    async def react(self, message, user, emoji, *, added):
        users = message.reactions.setdefault(emoji, set())
        if added == (user.id in users):
            return
        users ^= {user.id}
        channel = message.channel
        event = {"user_id": user.id, "channel_id": channel.id, "message_id": message.id, "burst": False, "type": 0}
        event["emoji"] = w.emoji_json(emoji)
        if added:
            await self.announce("MESSAGE_REACTION_ADD", channel, event | {"member": channel.guild.member_json(user)})
        else:
            await self.announce("MESSAGE_REACTION_REMOVE", channel, event)

    async def announce(self, name, channel, data):
        if channel.guild and channel.guild.available and self.world.bot_sees(channel):
            await self.gateway.emit(name, data | {"guild_id": channel.guild.id})

    async def wake(self, channel):
        if channel.locked:
            raise Refusal(403, 160005, "Thread is locked")
        if channel.archived:
            channel.archived = None
            await self.announce("THREAD_UPDATE", channel, channel.json())

    def check_message(self, body):
        self.violations.extend(limits.unsafe_in(body))
        self.refuse(limits.invalid_in_message(body))

    def refuse(self, problems):
        if problems := list(problems):
            self.violations.extend(problems)
            raise Refusal(400, 50035, "Invalid Form Body")

    async def _publish(self, channel, body, id):
        kept = {key: value for key, value in body.items() if key != "nonce" and value is not None}
        if not channel.permissions(self.world.bot.id) & w.EMBED:
            kept["embeds"] = []
        message = self.world.add_message(channel, self.world.bot, kept, id)
        self.bot_messages.append(message)
        self.published.append((time.monotonic(), str(kept)))
        await self.announce("MESSAGE_CREATE", channel, self.world.message_json(message, event=True))
        return self.world.message_json(message)

    def _channel(self, id, needed=0):
        if id not in self.world.channels:
            raise Refusal(404, 10003, "Unknown Channel")
        granted = self.world.channels[id].permissions(self.world.bot.id)
        if not granted & w.VIEW:
            raise Refusal(403, 50001, "Missing Access")
        if granted & needed != needed:
            raise Refusal(403, 50013, "Missing Permissions")
        return self.world.channels[id]

    def _text_channel(self, id):
        if self._channel(id).type in (w.FORUM, w.CATEGORY):
            raise Refusal(400, 50008, "Cannot send messages in a non-text channel")
        return self._channel(id)

    def _message(self, channel, id, needed=0, *, awake=False):
        source, message = self._channel(channel, needed), self.world.messages.get(id)
        if message is None or message.channel is not source:
            raise Refusal(404, 10008, "Unknown Message")
        if awake and source.archived:
            raise Refusal(400, 50083, "Thread is archived")
        return message

    def _archived(self, parent, private):
        threads = [each for each in parent.guild.channels.values() if each.parent is parent and each.archived]
        return [each for each in threads if (each.type == w.PRIVATE_THREAD) == private and self.world.bot_sees(each)]


def _page_of(threads, query):
    limit = int(query["limit"])
    return {"threads": [thread.json() for thread in threads[:limit]], "members": [], "has_more": len(threads) > limit}
