"""What the loopback Discord knows, and how its API spells it."""

import itertools
from bisect import insort
from dataclasses import dataclass, field
from datetime import UTC, datetime

ADMINISTRATOR, REACT, VIEW, SEND, MANAGE_MESSAGES, EMBED, HISTORY = (1 << bit for bit in (3, 6, 10, 11, 13, 14, 16))
CONNECT, MANAGE_THREADS, SEND_IN_THREADS = 1 << 20, 1 << 34, 1 << 38
ORDINARY = VIEW | SEND | HISTORY | REACT | EMBED | SEND_IN_THREADS
TEXT, DIRECT, VOICE, CATEGORY, PUBLIC_THREAD, PRIVATE_THREAD, FORUM = 0, 1, 2, 4, 11, 12, 15
EPHEMERAL = 64
OBFUSCATED = 1 << 17
_EPOCH = 1_420_070_400_000
_serial = itertools.count(1)


def now():
    return datetime.now(UTC)


def snowflake(at=None):
    return str(int((at or now()).timestamp() * 1000) - _EPOCH << 22 | next(_serial) % (1 << 22))


def time_of(flake):
    return datetime.fromtimestamp(((int(flake) >> 22) + _EPOCH) / 1000, UTC)


def emoji_json(emoji):
    """A server's own is given as in a route: `name:id`."""
    name, _, id = emoji.partition(":")
    return {"id": id or None, "name": name}


class Refusal(Exception):
    def __init__(self, status, code, message):
        self.status, self.body = status, {"code": code, "message": message}


@dataclass(eq=False)
class User:
    name: str
    locale: str = "ja"
    bot: bool = False
    takes_direct_messages: bool = True
    id: str = field(default_factory=snowflake)

    def json(self):
        return {"id": self.id, "username": self.name, "discriminator": "0", "avatar": None, "bot": self.bot}


@dataclass(eq=False)
class Guild:
    id: str = field(default_factory=snowflake)
    owner: str = field(default_factory=snowflake)
    roles: dict = field(default_factory=dict)
    """Each role's permissions."""
    members: dict = field(default_factory=dict)
    """Each member's roles."""
    nicknames: dict = field(default_factory=dict)
    channels: dict = field(default_factory=dict)
    available: bool = True

    def role_json(self, role):
        name = "@everyone" if role == self.id else "staff"
        return {"id": role, "name": name, "permissions": str(self.roles[role])}

    def member_json(self, user):
        roles, nickname = self.members[user.id], self.nicknames.get(user.id)
        return {"user": user.json(), "roles": roles, "nick": nickname, "flags": 0, "joined_at": now().isoformat()}

    def json(self):
        return {"id": self.id, "name": "server", "owner_id": self.owner, "roles": list(map(self.role_json, self.roles))}


@dataclass(eq=False)
class Channel:
    guild: Guild | None
    name: str
    type: int = TEXT
    id: str = field(default_factory=snowflake)
    overwrites: dict = field(default_factory=dict)
    """(allow, deny) by role or member."""
    nsfw: bool = False
    parent: "Channel | None" = None
    owner: str | None = None
    members: set = field(default_factory=set)
    """Of a thread or a direct message."""
    archived: datetime | None = None
    locked: bool = False
    message_ids: list = field(default_factory=list)
    """Sorted numbers."""

    def permissions(self, user):
        guild = self.guild
        if guild is None:
            return ORDINARY if user in self.members else 0
        if user not in guild.members:
            return 0
        if self.parent:
            granted = self.parent.permissions(user)
            return granted if self.type != PRIVATE_THREAD or user in self.members or granted & MANAGE_THREADS else 0
        granted = guild.roles[guild.id]
        for role in guild.members[user]:
            granted |= guild.roles[role]
        if granted & ADMINISTRATOR or user == guild.owner:
            return (1 << 53) - 1
        for layer in ([guild.id], guild.members[user], [user]):
            overwrites = [self.overwrites[target] for target in layer if target in self.overwrites]
            for _, deny in overwrites:
                granted &= ~deny
            for allow, _ in overwrites:
                granted |= allow
        return granted if granted & VIEW else 0

    def json(self):
        last = str(self.message_ids[-1]) if self.message_ids else None
        data = {"id": self.id, "type": self.type, "last_message_id": last}
        if self.guild is None:
            return data | {"recipients": [User(self.name, id=self.owner).json()]}
        data |= {"guild_id": self.guild.id, "name": self.name}
        if self.parent is None:
            overwrites = [
                {"id": target, "type": int(target not in self.guild.roles), "allow": str(allow), "deny": str(deny)}
                for target, (allow, deny) in self.overwrites.items()
            ]
            data |= {"bitrate": 64_000, "user_limit": 0} if self.type == VOICE else {}
            return data | {"position": 0, "nsfw": self.nsfw, "permission_overwrites": overwrites}
        metadata = {
            "archived": bool(self.archived),
            "locked": self.locked,
            "auto_archive_duration": 1440,
            "archive_timestamp": (self.archived or time_of(self.id)).isoformat(),
        }
        counts = {"message_count": len(self.message_ids), "member_count": len(self.members)}
        return data | counts | {"parent_id": self.parent.id, "owner_id": self.owner, "thread_metadata": metadata}


@dataclass(eq=False, slots=True)
class Message:
    channel: Channel
    author: User
    id: str
    body: dict
    """Content, embeds, components, flags and whatever else differs from a bare message."""
    reactions: dict = field(default_factory=dict)
    """Users' ids by emoji."""


class World:
    def __init__(self):
        self.bot = User("Yoriai", bot=True)
        self.users = {self.bot.id: self.bot}
        self.guilds, self.channels, self.messages = {}, {}, {}

    def add_channel(self, channel):
        self.channels[channel.id] = channel
        if channel.guild:
            channel.guild.channels[channel.id] = channel
        return channel

    def add_message(self, channel, author, body, id):
        self.messages[id] = Message(channel, author, id, body)
        insort(channel.message_ids, int(id))
        return self.messages[id]

    def remove_message(self, id):
        message = self.messages.pop(id)
        message.channel.message_ids.remove(int(id))
        return message

    def bot_sees(self, channel):
        return bool(channel.permissions(self.bot.id) & VIEW)

    def gateway_json(self, channel):
        """A channel that the bot cannot view comes obfuscated."""
        if self.bot_sees(channel):
            return channel.json()
        shut = {"id": channel.guild.id, "type": 0, "allow": "0", "deny": str(VIEW)}
        return channel.json() | {"name": "___hidden___", "flags": OBFUSCATED, "permission_overwrites": [shut]}

    def message_json(self, message, *, event=False):
        """Only events say who the people in a message are in its server."""
        guild = message.channel.guild if event else None
        mentioned = [self.users[user] for user in message.body.get("mentions", ())]
        data = {
            "id": message.id,
            "channel_id": message.channel.id,
            "author": message.author.json(),
            "type": 0,
            "content": "",
            "timestamp": time_of(message.id).isoformat(),
            **message.body,
            "mentions": [user.json() | _membership(guild, user) for user in mentioned],
            "reactions": [
                {
                    "emoji": emoji_json(emoji),
                    "count": len(users),
                    "count_details": {"normal": len(users), "burst": 0},
                    "me": self.bot.id in users,
                }
                for emoji, users in message.reactions.items()
                if users
            ],
        }
        return data | {"guild_id": guild.id} | _membership(guild, message.author) if guild else data

    def guild_create(self, guild):
        channels = guild.channels.values()
        return guild.json() | {
            "unavailable": False,
            "member_count": len(guild.members),
            "members": [guild.member_json(self.bot)],
            "channels": [self.gateway_json(channel) for channel in channels if not channel.parent],
            "threads": [each.json() for each in channels if each.parent and not each.archived and self.bot_sees(each)],
        }


def _membership(guild, user):
    if guild is None or user.id not in guild.members:
        return {}
    return {"member": {key: value for key, value in guild.member_json(user).items() if key != "user"}}
