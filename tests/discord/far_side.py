"""Discord on 127.0.0.1. A thread's id may be given wherever a channel's is."""

import asyncio
import re

from tests.discord import limits
from tests.discord import world as w
from tests.discord.gateway import Gateway
from tests.discord.interactions import COMMAND, PRESS, SUBMIT, Interactions, filled_in, seen
from tests.discord.redirect import ADDRESS
from tests.discord.rest import Rest
from tests.discord.server import Server
from tests.discord.world import Channel, Guild, User, World, snowflake
from tests.live.far_side import FarSide
from yoriai.bot.ports.commands import MESSAGE_ACTIONS, parse_command


class DiscordFarSide(FarSide):
    name = "discord"

    def __init__(self):
        self.violations = []
        self.world = World()
        self.gateway = Gateway(self.world)
        self.rest = Rest(self.world, self.gateway, self.violations)
        self.interactions = Interactions(self.rest)
        self.server = Server(self.rest, self.interactions)
        self.reaction_times, self.published = self.rest.reaction_times, self.rest.published
        self.rewritten = self.rest.rewritten
        self.answers_posts, self.setbacks = self.server.answers_posts, self.server.setbacks
        self._events = []

    @property
    def faults(self):
        return self.server.faults

    @faults.setter
    def faults(self, faults):
        self.server.faults = faults

    @property
    def faults_met(self):
        return self.server.faults_met

    async def start(self):
        await self.server.start()

    async def stop(self):
        await self.gateway.cut()
        await self.server.stop()

    def settings(self):
        return {}

    def environment(self):
        return {"DISCORD_TOKEN": self.gateway.token, ADDRESS: self.server.address}

    async def connected(self):
        last_command = MESSAGE_ACTIONS[-1].name.en
        while not (last_command in self.rest.commands and await self.gateway.settle()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    def add_workspace(self):
        guild = Guild(members={self.world.bot.id: []})
        guild.roles[guild.id] = w.ORDINARY
        self.world.guilds[guild.id] = guild
        return guild.id

    def add_role(self, workspace, permissions=0):
        role = snowflake()
        self.world.guilds[workspace].roles[role] = permissions
        return role

    def add_member(self, workspace, name, *, moderator=False, locale="ja", roles=(), bot=False):
        user, guild = User(name, locale, bot), self.world.guilds[workspace]
        self.world.users[user.id] = user
        guild.members[user.id] = list(roles)
        if moderator:
            guild.members[user.id].append(self.add_role(workspace, w.MANAGE_MESSAGES))
            role = guild.role_json(guild.members[user.id][-1])
            self.gateway.emit_soon("GUILD_ROLE_CREATE", {"guild_id": workspace, "role": role})
        return user.id

    def add_channel(self, workspace, name, *, readers=None, **traits):
        channel = self.world.add_channel(Channel(self.world.guilds[workspace], name, **traits))
        if readers is not None:
            self._restrict(channel, readers)
        self.gateway.emit_soon("CHANNEL_CREATE", self.world.gateway_json(channel))
        return channel.id

    async def add_thread(self, channel, member, *, id=None, name="thread", members=None):
        """Private to `members` and the bot, if there are any."""
        parent = self.world.channels[channel]
        kind = w.PUBLIC_THREAD if members is None else w.PRIVATE_THREAD
        thread = Channel(parent.guild, name, kind, id or snowflake(), parent=parent, owner=member)
        thread.members = {member, self.world.bot.id, *(members or ())}
        self.world.add_channel(thread)
        await self.rest.announce("THREAD_CREATE", thread, thread.json() | {"newly_created": True})
        return thread.id

    async def archive(self, thread, *, locked=False, at=None):
        channel = self.world.channels[thread]
        channel.archived, channel.locked = at or w.now(), locked
        await self.rest.announce("THREAD_UPDATE", channel, channel.json())

    async def rename(self, thread, name):
        channel = self.world.channels[thread]
        channel.name = name
        await self.rest.announce("THREAD_UPDATE", channel, channel.json())

    async def delete_channel(self, channel, *, deliver=True):
        gone = self.world.channels.pop(channel)
        del gone.guild.channels[channel]
        if deliver:
            await self.gateway.emit("THREAD_DELETE" if gone.parent else "CHANNEL_DELETE", gone.json())

    async def rename_member(self, member, name):
        """Without the privileged members intent, a bot is told nothing."""
        for guild in self.world.guilds.values():
            guild.nicknames[member] = name

    async def set_readers(self, channel, readers):
        self._restrict(self.world.channels[channel], readers)
        await self._announce_overwrites(channel)

    async def set_bot_access(self, channel, *, read=True, react=True, post=True, view=True):
        """Without `read` the bot still sees the channel, and its history comes back empty."""
        wanted = {w.VIEW: view, w.HISTORY: read, w.REACT: react, w.SEND | w.SEND_IN_THREADS: post}
        allow = sum(bits for bits, allowed in wanted.items() if allowed)
        self.world.channels[channel].overwrites[self.world.bot.id] = allow, sum(wanted) - allow
        await self._announce_overwrites(channel)

    async def remove_bot(self, workspace):
        del self.world.guilds[workspace].members[self.world.bot.id]
        await self.gateway.emit("GUILD_DELETE", {"id": workspace})

    async def say(self, channel, member, text, *, reply_to=None, thread_of=None, at=None, deliver=True, **body):
        """In a forum, this opens a post, whose id is the message's."""
        id, target = snowflake(at), self.world.channels[thread_of if thread_of in self.world.channels else channel]
        if target.type == w.FORUM or (thread_of and target.id != thread_of):
            target = self.world.channels[await self.add_thread(channel, member, id=thread_of or id)]
        body |= _typed(text, self.world)
        if reply_to:
            parent = self.world.messages.get(reply_to)
            body |= {"type": 19, "message_reference": {"type": 0, "message_id": reply_to, "channel_id": target.id}}
            body["mentions"] += [parent.author.id] if parent else []
        await self.rest.wake(target)
        message = self.world.add_message(target, self.world.users[member], body, id)
        if deliver:
            await self._deliver("MESSAGE_CREATE", target, self.world.message_json(message, event=True))
        return id

    async def edit(self, channel, message, text, *, deliver=True):
        await self.update(
            message, _typed(text, self.world) | {"edited_timestamp": w.now().isoformat()}, deliver=deliver
        )

    async def update(self, message, changes, *, deliver=True):
        updated = self.world.messages[message]
        updated.body = updated.body | changes
        if deliver:
            await self._deliver("MESSAGE_UPDATE", updated.channel, self.world.message_json(updated, event=True))

    async def delete(self, channel, message, *, deliver=True):
        source = self.world.remove_message(message).channel
        if deliver:
            await self._deliver("MESSAGE_DELETE", source, {"id": message, "channel_id": source.id})

    async def react(self, channel, message, member, emoji, *, added=True):
        await self.rest.react(self.world.messages[message], self.world.users[member], emoji, added=added)

    async def replay_events(self):
        for event in reversed(self._events):
            await self.rest.announce(*event)

    async def drop_connections(self):
        await self.gateway.cut()

    def forget_recent_posts(self):
        self.rest.nonces.clear()

    async def command(self, channel, member, text, *, message=None):
        name, arguments = parse_command(text)
        if message:
            arguments["message"] = self.link(message)
        group = self.rest.commands["yoriai"]
        declared = next(each for each in group["options"] if each["name"] == name)
        types = {option["name"]: option["type"] for option in declared["options"]}
        options, resolved = [], {"users": {}, "channels": {}}
        for key, value in arguments.items():
            if types[key] == 6:
                value = value.strip("<@>")
                resolved["users"][value] = self.world.users[value].json()
            elif types[key] == 7:
                value = value.strip("<#>")
                resolved["channels"][value] = self.world.channels[value].json() | {"permissions": "0"}
            options.append({"name": key, "type": types[key], "value": value})
        if name != "summary":
            name, options = "yoriai", [{"name": name, "type": 1, "options": options}]
        return await self.invoke(channel, member, name, options=options, resolved=resolved)

    async def act(self, channel, member, action, message):
        name = next(each.name.en for each in MESSAGE_ACTIONS if each.action == action)
        target = self.world.messages[message]
        resolved = {"messages": {message: self.world.message_json(target)}}
        return await self.invoke(target.channel.id, member, name, target_id=message, resolved=resolved)

    async def invoke(self, channel, member, name, **data):
        registered = {key: self.rest.commands[name][key] for key in ("id", "name", "type")}
        return await self.interactions.run(COMMAND, self.world.channels[channel], member, registered | data)

    async def press(self, shown, member, label):
        button = next(each for each in limits.buttons_of(shown.payload) if each["label"] == label)
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return await self.interactions.run(PRESS, shown.channel, member, data, shown.message)

    async def submit(self, form, member, answers):
        return await self.interactions.run(SUBMIT, form.channel, member, filled_in(form, answers), form.message)

    def bot_reactions(self, channel, message):
        return {emoji for emoji, users in self.world.messages[message].reactions.items() if self.world.bot.id in users}

    def posts(self, channel):
        source = self.world.channels[channel]
        return self._sent(lambda place: source in (place, place.parent))

    def whispers(self, member):
        return self._sent(lambda place: place.type == w.DIRECT and place.owner == member)

    def direct_messages(self, member):
        return self.whispers(member)

    def close_direct_messages(self, member):
        self.world.users[member].takes_direct_messages = False

    def mention(self, member):
        return f"<@{member}>"

    def link(self, message):
        channel = self.world.messages[message].channel
        return f"https://discord.com/channels/{channel.guild.id}/{channel.id}/{message}"

    def _sent(self, wanted):
        return [
            seen(each) for each in self.rest.bot_messages if each.id in self.world.messages and wanted(each.channel)
        ]

    def _restrict(self, channel, readers):
        bot = self.world.bot.id
        allow, deny = channel.overwrites.get(bot, (w.VIEW, 0))
        channel.overwrites = {bot: (allow, deny)}
        if readers is not None:
            channel.overwrites |= {channel.guild.id: (0, w.VIEW)} | dict.fromkeys(readers, (w.VIEW, 0))

    async def _announce_overwrites(self, channel):
        await self.gateway.emit("CHANNEL_UPDATE", self.world.gateway_json(self.world.channels[channel]))
        await self.gateway.settle()

    async def _deliver(self, *event):
        self._events.append(event)
        await self.rest.announce(*event)


def _typed(text, world):
    return {"content": text, "mentions": [user for user in re.findall(r"<@(\d+)>", text) if user in world.users]}
