"""The loopback Discord's commands, presses and forms, and what the bot shows in answer."""

import asyncio
import time
from dataclasses import dataclass, field

from tests.discord import limits
from tests.discord.world import EPHEMERAL, Channel, Message, Refusal, snowflake
from tests.live.far_side import Shown

COMMAND, PRESS, SUBMIT = 2, 3, 5
MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE, MODAL = 4, 5, 6, 7, 9
_PATIENCE_SECONDS = 30


@dataclass
class Seen(Shown):
    channel: Channel | None = None
    message: Message | None = None
    """The message itself, or the one whose button opened this form."""


def seen(message):
    body = message.body
    private = bool(body.get("flags", 0) & EPHEMERAL) or message.channel.guild is None
    labels = [button["label"] for button in limits.buttons_of(body)]
    return Seen(
        limits.text_of(body),
        body,
        private,
        labels,
        markdown=body.get("file", ""),
        channel=message.channel,
        message=message,
    )


@dataclass
class _Open:
    type: int
    channel: Channel
    message: Message | None
    answer: asyncio.Future
    started: float = field(default_factory=time.monotonic)
    acknowledged_after: float | None = None


class Interactions:
    def __init__(self, rest):
        self._rest, self._world = rest, rest.world
        self._open = {}

    def routes(self):
        return {
            "POST /interactions/{id}/{token}/callback": self.respond,
            "PATCH /webhooks/{application}/{token}/messages/@original": self.edit_original,
            "POST /webhooks/{application}/{token}": self.follow_up,
        }

    async def run(self, type, channel, member, data, message=None):
        user, guild, token = self._world.users[member], channel.guild, snowflake()
        event = {
            "id": snowflake(),
            "application_id": self._world.bot.id,
            "type": type,
            "data": data,
            "token": token,
            "version": 1,
            "locale": "ja" if user.locale == "ja" else "en-US",
            "channel": channel.json(),
            "attachment_size_limit": 10 << 20,
        }
        if guild:
            event["guild_id"] = guild.id
            event["member"] = guild.member_json(user) | {"permissions": str(channel.permissions(member))}
        else:
            event["user"] = user.json()
        if message:
            event["message"] = self._world.message_json(message)
        opened = self._open[token] = _Open(type, channel, message, asyncio.get_running_loop().create_future())
        await self._rest.gateway.emit("INTERACTION_CREATE", event)
        shown = await asyncio.wait_for(opened.answer, _PATIENCE_SECONDS)
        shown.acknowledged_after = opened.acknowledged_after
        return shown

    async def respond(self, body, id, token):
        opened, kind, data = self._open[token], body["type"], body.get("data") or {}
        if opened.acknowledged_after is not None:
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        if time.monotonic() - opened.started > 3:
            raise Refusal(404, 10062, "Unknown interaction")
        if (kind == MODAL and opened.type == SUBMIT) or (kind in (DEFERRED_UPDATE, UPDATE) and not opened.message):
            self._rest.refuse([f"response {kind} to interaction {opened.type}"])
        opened.acknowledged_after = time.monotonic() - opened.started
        if kind in (MESSAGE, DEFERRED_MESSAGE):
            opened.message = self._new_message(opened, data)
        if kind in (MESSAGE, UPDATE):
            self._show(opened, opened.message, data)
        elif kind == MODAL:
            self._rest.refuse(limits.invalid_in_modal(data))
            opened.answer.set_result(_seen_form(data, opened))
        return {"interaction": {"id": id, "type": opened.type}}

    async def edit_original(self, body, application, token):
        opened = self._acknowledged(token)
        return self._show(opened, opened.message, body)

    async def follow_up(self, body, application, token):
        opened = self._acknowledged(token)
        return self._show(opened, self._new_message(opened, body), body)

    def _acknowledged(self, token):
        if self._open[token].acknowledged_after is None:
            raise Refusal(404, 10015, "Unknown Webhook")
        return self._open[token]

    def _new_message(self, opened, body):
        return Message(opened.channel, self._world.bot, snowflake(), {"flags": body.get("flags", 0)})

    def _show(self, opened, message, body):
        self._rest.check_message(body)
        message.body = message.body | {key: value for key, value in body.items() if value is not None}
        if not opened.answer.done():
            opened.answer.set_result(seen(message))
        return self._world.message_json(message)


def _seen_form(modal, opened):
    lines, fields = [modal["title"]], {}
    for label in modal["components"]:
        options = label["component"].get("options", ())
        lines += [label["label"], label.get("description"), *(option["label"] for option in options)]
        fields[label["component"]["custom_id"]] = {option["value"]: bool(option.get("default")) for option in options}
    text = "\n".join(filter(None, lines))
    return Seen(text, modal, True, fields=fields, channel=opened.channel, message=opened.message)


def filled_in(form, answers):
    labels = []
    for label in form.payload["components"]:
        name, kind = label["component"]["custom_id"], label["component"]["type"]
        values = list(answers.get(name, [value for value, ticked in form.fields[name].items() if ticked]))
        if kind == 4 and name not in answers:
            values = [label["component"].get("value")]
        answer = {"values": values} if kind == 22 else {"value": values[0] if values else None}
        labels.append({"type": 18, "component": {"type": kind, "custom_id": name, **answer}})
    return {"custom_id": form.payload["custom_id"], "components": labels}
