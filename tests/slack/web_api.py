"""Slack's Web API methods, each with the scope that it needs."""

import bisect
import time

from tests.slack import block_kit
from tests.slack.world import BOT_ID, BOT_USER, EMOJIS, TEAM, TEAM_URL, Channel, Refusal

SCOPES = {
    "auth.test": None,
    "apps.connections.open": None,
    "users.info": "users:read",
    "users.list": "users:read",
    "users.conversations": "channels:read",
    "conversations.open": "im:write",
    "conversations.info": "{kind}:read",
    "conversations.members": "{kind}:read",
    "conversations.history": "{kind}:history",
    "conversations.replies": "{kind}:history",
    "reactions.add": "reactions:write",
    "reactions.remove": "reactions:write",
    "chat.postMessage": "chat:write",
    "chat.postEphemeral": "chat:write",
    "chat.update": "chat:write",
    "chat.delete": "chat:write",
    "views.open": None,
}


def is_set(flag):
    return flag in (True, "1", "true")


class WebApi:
    def __init__(self, slack):
        self.slack = slack

    def call(self, method, args):
        if method not in SCOPES:
            self.slack.violations.append(f"unknown method {method}")
            raise Refusal("unknown_method")
        channel = self.slack.channels.get(args.get("channel"))
        if scope := SCOPES[method]:
            kind = "groups" if channel and channel.private else "channels"
            scope = scope.format(kind="im" if channel and channel.id in self.slack.direct.values() else kind)
            if scope not in self.slack.scopes:
                raise Refusal("missing_scope", {"needed": scope})
        return getattr(self, method.replace(".", "_").lower())(args)

    def _channel(self, args, *, joined=True):
        channel = self.slack.channels.get(args["channel"])
        if channel is None or (channel.private and BOT_USER not in channel.members):
            raise Refusal("channel_not_found")
        if joined and BOT_USER not in channel.members:
            raise Refusal("not_in_channel")
        return channel

    def _page(self, items, args):
        start = int(args.get("cursor") or 0)
        end = start + min(int(args.get("limit", 100)), self.slack.page_size)
        more = end < len(items)
        return items[start:end], {"has_more": more, "response_metadata": {"next_cursor": str(end) if more else ""}}

    def _messages(self, channel, stamps, args):
        page, paging = self._page(stamps, args)
        metadata = is_set(args.get("include_all_metadata"))
        return {"messages": [channel.view(ts, metadata=metadata) for ts in page], **paging}

    def _between(self, stamps, args):
        oldest, latest = float(args.get("oldest", 0)), float(args.get("latest", "inf"))
        if oldest < 0:
            raise Refusal("invalid_ts_oldest")
        first, last = (bisect.bisect_left, bisect.bisect_right)[:: 1 if is_set(args.get("inclusive")) else -1]
        return stamps[first(stamps, oldest, key=float) : last(stamps, latest, key=float)]

    def _content(self, args):
        if len(str(args["blocks"])) > self.slack.max_blocks_length:
            raise Refusal("msg_blocks_too_long")
        if problems := block_kit.message_problems(args):
            self.slack.violations += problems
            raise Refusal("invalid_blocks")
        return {"text": args["text"], "blocks": args["blocks"]}

    def auth_test(self, args):
        return {
            "url": TEAM_URL,
            "team": "Loopback",
            "team_id": "E0ORG" if self.slack.org_wide else TEAM,
            "is_enterprise_install": self.slack.org_wide,
            "user": "yoriai",
            "user_id": BOT_USER,
            "bot_id": BOT_ID,
        }

    def apps_connections_open(self, args):
        return {"url": f"{self.slack.url}/link".replace("http", "ws", 1)}

    def users_info(self, args):
        if args["user"] not in self.slack.users:
            raise Refusal("user_not_found")
        return {"user": self._user(args["user"], args)}

    def users_list(self, args):
        page, paging = self._page([key for key, user in self.slack.users.items() if user.get("team_id") == TEAM], args)
        return {"members": [self._user(key, args) for key in page], **paging}

    def _user(self, key, args):
        return {k: v for k, v in self.slack.users[key].items() if k != "locale" or is_set(args.get("include_locale"))}

    def users_conversations(self, args):
        member, rooms = args.get("user", BOT_USER), self.slack.channels.values()
        listed = [
            {"id": room.id, "is_private": room.private}
            for room in rooms
            if member in room.members and (BOT_USER in room.members or not room.private) and "is_im" not in room.flags
        ]
        page, paging = self._page(listed, args)
        return {"channels": page, **paging}

    def conversations_open(self, args):
        member, direct = args["users"], self.slack.direct
        if member in self.slack.unreachable:
            raise Refusal("user_not_visible")
        if member not in direct:
            direct[member] = self.slack.new_id("D")
            self.slack.channels[direct[member]] = Channel(direct[member], "", True, {BOT_USER, member}, {"is_im": True})
        return {"channel": {"id": direct[member]}}

    def conversations_info(self, args):
        channel = self._channel(args, joined=False)
        flags = dict.fromkeys(("is_im", "is_mpim", "is_archived", "is_shared", "is_ext_shared", "is_org_shared"), False)
        known = {"id": channel.id, "name": channel.name, "is_channel": True, "is_private": channel.private}
        return {"channel": known | flags | {"is_member": BOT_USER in channel.members} | channel.flags}

    def conversations_members(self, args):
        page, paging = self._page(sorted(self._channel(args, joined=False).members), args)
        return {"members": page, **paging}

    def conversations_history(self, args):
        """Each page has its newest first. With `oldest` alone, the pages start there and go forward."""
        channel = self._channel(args)
        stamps = self._between(channel.timeline, args)
        if "oldest" not in args or "latest" in args:
            return self._messages(channel, stamps[::-1], args)
        page = self._messages(channel, stamps, args)
        return page | {"messages": page["messages"][::-1]}

    def conversations_replies(self, args):
        """The message named comes first whatever the range. A reply's timestamp gives that reply alone."""
        channel = self._channel(args)
        if args["ts"] not in channel.messages:
            raise Refusal("thread_not_found")
        return self._messages(channel, [args["ts"], *self._between(channel.replies.get(args["ts"], []), args)], args)

    def _reactors(self, args):
        channel = self._channel(args)
        if not channel.may_react:
            raise Refusal("missing_scope", {"needed": "reactions:write"})
        if args["name"] not in EMOJIS:
            self.slack.violations.append(f"no emoji is named {args['name']}")
            raise Refusal("invalid_name")
        if args["timestamp"] not in channel.messages:
            raise Refusal("message_not_found")
        return channel.messages[args["timestamp"]].setdefault("reactions", {}).setdefault(args["name"], [])

    def reactions_add(self, args):
        if BOT_USER in (reactors := self._reactors(args)):
            raise Refusal("already_reacted")
        reactors.append(BOT_USER)
        self.slack.emit_reaction(args["channel"], args["timestamp"], BOT_USER, args["name"], added=True)
        return {}

    def reactions_remove(self, args):
        if BOT_USER not in (reactors := self._reactors(args)):
            raise Refusal("no_reaction")
        reactors.remove(BOT_USER)
        self.slack.emit_reaction(args["channel"], args["timestamp"], BOT_USER, args["name"], added=False)
        return {}

    def chat_postmessage(self, args):
        channel = self._channel(args)
        if "is_im" in channel.flags and not self.slack.manifest["features"]["app_home"]["messages_tab_enabled"]:
            raise Refusal("messages_tab_disabled")
        if not channel.may_post:
            raise Refusal("restricted_action")
        if any(args.get(key) not in (False, "0", "false") for key in ("unfurl_links", "unfurl_media")):
            self.slack.violations.append("a post may unfurl")
        message = {
            "type": "message",
            "user": BOT_USER,
            "bot_id": BOT_ID,
            "ts": self.slack.new_ts(),
            **self._content(args),
        }
        channel.add(message | {key: args[key] for key in ("thread_ts", "metadata") if key in args})
        self.slack.published.append((time.monotonic(), str(message)))
        if "is_im" not in channel.flags:
            self.slack.emit_message(channel, channel.view(message["ts"]))
        return {"channel": channel.id, "ts": message["ts"], "message": message}

    def chat_update(self, args):
        message = self._channel(args).messages.get(args["ts"])
        if message is None:
            raise Refusal("message_not_found")
        if message.get("bot_id") != BOT_ID:
            raise Refusal("cant_update_message")
        before = str(message)
        message |= self._content(args)
        self.slack.rewritten.append((time.monotonic(), before, str(message)))
        return {"channel": args["channel"], "ts": args["ts"]}

    def chat_delete(self, args):
        channel = self._channel(args)
        if args["ts"] not in channel.messages:
            raise Refusal("message_not_found")
        channel.remove(args["ts"])
        return {"channel": channel.id, "ts": args["ts"]}

    def chat_postephemeral(self, args):
        channel = self._channel(args)
        if args["user"] not in channel.members:
            raise Refusal("user_not_in_channel")
        self._content(args)
        self.slack.show_ephemeral(args)
        return {"message_ts": self.slack.new_ts()}

    def views_open(self, args):
        visit = self.slack.visits.get(args["trigger_id"])
        if visit is None or visit.answer.done():
            raise Refusal("exchanged_trigger_id")
        if time.monotonic() - visit.began > self.slack.trigger_lifetime:
            raise Refusal("expired_trigger_id")
        if problems := block_kit.modal_problems(args["view"]):
            self.slack.violations += problems
            raise Refusal("invalid_arguments")
        visit.answer.set_result(block_kit.shown_modal(args["view"]))
        return {"view": {"id": "V0MODAL", **args["view"]}}
