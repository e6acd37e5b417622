"""Slash commands, shortcuts, presses and submitted modals as requests, each with the way back to its member."""

import json
import re
from dataclasses import asdict, dataclass
from urllib.parse import parse_qs

from yoriai.adapters.slack.api import Json
from yoriai.adapters.slack.blocks import form_answers
from yoriai.adapters.slack.manifest import PREFIX, TRAITS
from yoriai.bot.domain.messages import MessageRef, Place, Workspace
from yoriai.bot.ports.commands import COMMANDS, SUMMARY, OptionKind, parse_command
from yoriai.bot.ports.requests import Request

_PERMALINK = re.compile(
    r"<?https://[^\s/]+/archives/(?P<channel>[A-Z0-9]+)/p(?P<seconds>\d+)(?P<micros>\d{6})"
    r"(?:\?(?P<query>[^\s|>]*))?(?:(?:\|[^>]*)?>)?"
)
_NO_THREAD = "-"
_ENTITY = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")


@dataclass(frozen=True, slots=True)
class Visit:
    """Where a member is waiting for an answer. It travels in buttons and modals, and so outlives a restart."""

    channel: str
    thread: str | None = None
    message: str | None = None
    response_url: str | None = None
    replaceable: bool = False
    """Whether `response_url` belongs to a private message."""

    def packed(self) -> str:
        return json.dumps({key: value for key, value in asdict(self).items() if value}, separators=(",", ":"))

    def button_value(self) -> str:
        """A press names its channel itself, and brings a response URL of its own."""
        return self.thread or _NO_THREAD


def is_own_interaction(body: Json) -> bool:
    return _callback(body).startswith(PREFIX)


def read_request(body: Json, workspace: Workspace) -> tuple[Request, Visit]:
    if "command" in body:
        return _command(body, workspace), Visit(body["channel_id"], response_url=body["response_url"])
    visit = _visit(body)
    place = Place(workspace, visit.channel, visit.thread)
    request = Request(
        place,
        body["user"]["id"],
        _callback(body).removeprefix(PREFIX),
        answers=form_answers(body["view"]) if body["type"] == "view_submission" else {},
        message=MessageRef(place, visit.message) if visit.message else None,
    )
    return request, visit


def _callback(body: Json) -> str:
    match body:
        case {"type": "message_action", "callback_id": str(callback)}:
            return callback
        case {"type": "block_actions", "actions": [{"action_id": str(callback)}]}:
            return callback
        case {"type": "view_submission", "view": {"callback_id": str(callback)}}:
            return callback
    return ""


def _visit(body: Json) -> Visit:
    if body["type"] == "view_submission":
        return Visit(**json.loads(body["view"]["private_metadata"]))
    channel, response_url = body["channel"]["id"], body.get("response_url")
    if body["type"] == "message_action":
        ts, thread = body["message"]["ts"], body["message"].get("thread_ts")
        return Visit(channel, None if thread == ts else thread, ts, response_url)
    thread = body["actions"][0]["value"]
    private = bool(body["container"].get("is_ephemeral"))
    return Visit(channel, None if thread == _NO_THREAD else thread, None, response_url, private)


def _command(body: Json, workspace: Workspace) -> Request:
    text = body.get("text", "")
    if body["command"] == TRAITS.summary_command:
        text = f"{SUMMARY.name} {text}"
    options = COMMANDS[parse_command(text)[0]].options
    message = None
    if any(option.kind is OptionKind.MESSAGE for option in options) and (link := _PERMALINK.search(text)):
        ts = f"{link['seconds']}.{link['micros']}"
        thread = parse_qs(_as_typed(link["query"] or "")).get("thread_ts", [ts])[0]
        message = MessageRef(Place(workspace, link["channel"], None if thread == ts else thread), ts)
        text = text.replace(link[0], " ")
    action, arguments = parse_command(_as_typed(text))
    arguments = {o.name: arguments[o.name] for o in options if o.name in arguments and o.kind is not OptionKind.MESSAGE}
    return Request(Place(workspace, body["channel_id"]), body["user_id"], action, arguments, message=message)


def _as_typed(text: str) -> str:
    """Undoes Slack's escapes, but leaves channels as `<#id>` and members as `<@id>`."""
    text = _ENTITY.sub(lambda entity: f"<{entity[1]}>" if entity[1][0] in "#@" else entity[2] or entity[1], text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
