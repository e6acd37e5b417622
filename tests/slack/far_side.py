"""A Slack workspace on 127.0.0.1, as its members use it."""

import asyncio

from tests.live.far_side import FarSide
from tests.slack import block_kit
from tests.slack.server import APP_TOKEN, BOT_TOKEN, SlackServer, Visit
from tests.slack.world import BOT_ID, BOT_USER, EMOJIS, TEAM, TEAM_URL, Channel, as_sent, emoji_name, user

PROXY_VARIABLES = ("HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy")


class SlackFarSide(SlackServer, FarSide):
    name = "slack"
    patience = 30
    """Seconds that a member waits for an answer."""

    def settings(self):
        return {"api_url": f"{self.url}/api/"}

    def environment(self):
        return {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": APP_TOKEN} | dict.fromkeys(PROXY_VARIABLES, "")

    def add_workspace(self):
        return TEAM

    def add_member(self, workspace, name, *, moderator=False, locale="ja", **fields):
        """Full members join every public channel. `fields` are those of `users.info`, such as `is_restricted`."""
        member = self.new_id("U")
        self.users[member] = user(
            member, name, is_admin=moderator, locale={"ja": "ja-JP", "en": "en-US"}.get(locale, locale), **fields
        )
        for channel in self.channels.values():
            if not channel.private and self._is_full_member(member):
                channel.members.add(member)
        return member

    def _is_full_member(self, member):
        return self.users[member].get("team_id") == TEAM and not self.users[member]["is_restricted"]

    def add_channel(self, workspace, name, *, readers=None):
        channel = Channel(self.new_id("C"), name, False, set())
        self.channels[channel.id] = channel
        self._admit(channel, readers)
        return channel.id

    def _admit(self, channel, readers):
        channel.private = readers is not None
        channel.members = {BOT_USER, *(readers if channel.private else filter(self._is_full_member, self.users))}

    async def set_readers(self, channel, readers):
        self._admit(self.channels[channel], readers)

    async def set_bot_access(self, channel, *, read=True, react=True, post=True):
        room = self.channels[channel]
        room.may_react, room.may_post = react, post
        if not read:
            room.members.discard(BOT_USER)
            self.emit({"type": "group_left" if room.private else "channel_left", "channel": channel})
        elif BOT_USER not in room.members:
            room.members.add(BOT_USER)
            self.emit({"type": "member_joined_channel", "user": BOT_USER, "channel": channel, "team": TEAM})

    async def delete_channel(self, channel, *, deliver=True):
        gone = self.channels.pop(channel)
        if deliver:
            self.emit({"type": "group_deleted" if gone.private else "channel_deleted", "channel": channel})

    async def rename_member(self, member, name):
        self.users[member] |= {"real_name": name, "profile": {"display_name": name, "real_name": name}}
        self.emit({"type": "user_change", "user": self.users[member]})

    async def remove_bot(self, workspace):
        self.bot_token_error = "account_inactive"
        self.emit({"type": "tokens_revoked", "tokens": {"oauth": [], "bot": [BOT_USER]}})
        self.emit({"type": "app_uninstalled"})

    async def say(self, channel, member, text, *, reply_to=None, thread_of=None, at=None, deliver=True, **fields):
        """Slack's only reply is one in a thread."""
        room = self.channels[channel]
        message = {
            "type": "message",
            "user": member,
            "text": as_sent(text),
            "ts": self.new_ts(at),
            "team": self.users.get(member, {}).get("team_id", TEAM),
            **fields,
        }
        if parent := thread_of or reply_to:
            message["thread_ts"] = room.messages[parent].get("thread_ts", parent)
        room.add(message)
        if deliver:
            self.emit_message(room, room.view(message["ts"]))
        return message["ts"]

    def change(self, channel, ts, message, *, deliver=True):
        room = self.channels[channel]
        previous, room.messages[ts] = room.view(ts), message
        if deliver:
            change = {
                "subtype": "message_changed",
                "hidden": True,
                "message": room.view(ts),
                "previous_message": previous,
            }
            self.emit_message(room, change | {"ts": self.new_ts()})

    async def edit(self, channel, message, text, *, deliver=True):
        old = self.channels[channel].messages[message]
        edit = {"text": as_sent(text), "edited": {"user": old["user"], "ts": self.new_ts()}}
        self.change(channel, message, old | edit, deliver=deliver)

    async def delete(self, channel, message, *, deliver=True):
        room = self.channels[channel]
        if room.replies.get(message):
            tombstone = {"type": "message", "subtype": "tombstone", "text": "This message was deleted.", "hidden": True}
            self.change(channel, message, tombstone | {"user": "USLACKBOT", "ts": message}, deliver=deliver)
            return
        deletion = {
            "subtype": "message_deleted",
            "hidden": True,
            "deleted_ts": message,
            "previous_message": room.view(message),
        }
        room.remove(message)
        if deliver:
            self.emit_message(room, deletion | {"ts": self.new_ts()})

    async def react(self, channel, message, member, emoji, *, added=True):
        name = emoji_name(emoji)
        reactors = self.channels[channel].messages[message].setdefault("reactions", {}).setdefault(name, [])
        if added != (member in reactors):
            (reactors.append if added else reactors.remove)(member)
            self.emit_reaction(channel, message, member, name, added=added)

    async def replay_events(self):
        for event in self.message_events[::-1]:
            self.emit(event)

    def forget_recent_posts(self):
        """Slack never knows a repeated post for one."""

    def permalink(self, channel, message):
        root = self.channels[channel].messages[message].get("thread_ts")
        link = f"{TEAM_URL}archives/{channel}/p{message.replace('.', '')}"
        return f"{link}?thread_ts={root}&cid={channel}" if root else link

    async def visit(self, visit, kind, payload):
        await self.connected()
        key = self.new_id("visit-")
        self.visits[key] = visit
        payload = {"trigger_id": key, **payload}
        if payload.get("type") != "view_submission":
            payload["response_url"] = f"{self.url}/respond/{key}"
        if kind == "interactive":
            payload |= {"team": {"id": TEAM}, "user": {"id": visit.member, "team_id": TEAM}}
        try:
            acknowledged = await asyncio.wait_for(self.deliver(kind, payload), 3)
            shown = await asyncio.wait_for(visit.answer, self.patience)
        finally:
            visit.answer.cancel()
        shown.acknowledged_after = acknowledged - visit.began
        shown.visit = visit
        return shown

    async def command(self, channel, member, text, *, message=None):
        name, _, rest = text.partition(" ")
        command, text = ("/summary", rest) if name == "summary" else ("/yoriai", text)
        assert command in [known["command"] for known in self.manifest["features"]["slash_commands"]]
        text = as_sent(f"{text} {self.permalink(channel, message)}" if message else text)
        for key, named in (self.channels | self.users).items():
            text = text.replace(f"{key}>", f"{key}|{named.name if key in self.channels else named['name']}>")
        payload = {"command": command, "text": text, "team_id": TEAM, "channel_id": channel, "user_id": member}
        return await self.visit(Visit(member, channel, None), "slash_commands", payload)

    async def act(self, channel, member, action, message):
        [callback] = [
            s["callback_id"] for s in self.manifest["features"]["shortcuts"] if s["callback_id"].endswith(action)
        ]
        room = self.channels[channel]
        payload = {"type": "message_action", "callback_id": callback, "channel": {"id": channel}, "message_ts": message}
        visit = Visit(member, channel, room.messages[message].get("thread_ts"))
        return await self.visit(visit, "interactive", payload | {"message": room.view(message)})

    async def press(self, shown, member, label):
        channel = shown.payload["channel"]
        buttons = (node for node in block_kit.nodes(shown.payload["blocks"]) if node.get("type") == "button")
        button = next(button for button in buttons if button["text"]["text"] == label)
        container = {"type": "message", "channel_id": channel, "is_ephemeral": shown.private}
        payload = {"type": "block_actions", "container": container, "channel": {"id": channel}}
        visit = Visit(member, channel, shown.payload.get("thread_ts"), public_message=not shown.private)
        return await self.visit(visit, "interactive", payload | {"actions": [button | {"block_id": "buttons"}]})

    async def submit(self, form, member, answers):
        view = form.payload | {"id": "V0MODAL", "state": block_kit.modal_state(form, answers)}
        visit = Visit(member, form.visit.channel, form.visit.thread, responses_left=form.visit.responses_left)
        return await self.visit(visit, "interactive", {"type": "view_submission", "view": view, "response_urls": []})

    def bot_reactions(self, channel, message):
        reactions = self.channels[channel].messages.get(message, {}).get("reactions", {})
        return {EMOJIS[name] for name, reactors in reactions.items() if BOT_USER in reactors}

    def posts(self, channel):
        own = [message for message in self.channels[channel].messages.values() if message.get("bot_id") == BOT_ID]
        return [block_kit.shown_message(message | {"channel": channel}, private=False) for message in own]

    def whispers(self, member):
        return list(self.whispered.get(member, ()))

    def direct_messages(self, member):
        return self.posts(self.direct[member]) if member in self.direct else []

    def close_direct_messages(self, member):
        self.unreachable.add(member)

    def mention(self, member):
        return f"<@{member}>"
