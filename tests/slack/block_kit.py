"""Block Kit as Slack checks it, and as a reader sees it."""

import json
import re

from tests.live.far_side import Shown
from tests.slack.world import TEAM_URL

MAX_BLOCKS_LENGTH = 13_000
"""Undocumented: users report `msg_blocks_too_long` from about here."""
LIVE_MARKUP = re.compile(r"[<>]|@(here|channel|everyone)|https?://|www\.\w")


def nodes(tree):
    """Every object in a payload, in reading order."""
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        for child in tree:
            yield from nodes(child)


def _length(text):
    return len(text.encode("utf-16-le")) // 2


def _size_problems(node):
    limits = {
        "header": {"text": 150},
        "button": {"text": 75, "action_id": 255, "value": 2000},
        "plain_text": {"text": 3000},
        "input": {"label": 2000, "hint": 2000, "block_id": 255},
        "modal": {"title": 24, "submit": 24, "close": 24, "private_metadata": 3000, "callback_id": 255, "blocks": 100},
        "actions": {"elements": 25},
        "context": {"elements": 10},
        "checkboxes": {"options": 10, "initial_options": 10},
        "radio_buttons": {"options": 10},
        None: {"text": 75, "value": 150} if "value" in node else {},
    }
    for key, limit in limits.get(node.get("type"), {}).items():
        if key in node:
            value = node[key]["text"] if isinstance(node[key], dict) else node[key]
            if not 1 <= (_length(value) if isinstance(value, str) else len(value)) <= limit:
                yield f"{node.get('type', 'option')}.{key} must be 1 to {limit} long"


def _problems(tree):
    for node in nodes(tree):
        yield from _size_problems(node)
        kind = node.get("type")
        if kind in ("mrkdwn", "markdown", "broadcast", "user", "usergroup", "channel"):
            yield f"a {kind} element can ping or format"
        if kind == "text" and not node["text"]:
            yield "empty text"
        if kind == "link" and not node["url"].startswith(TEAM_URL):
            yield "a link that leads out of the workspace"
        if node.get("elements") == []:
            yield f"an empty {kind}"
        if kind == "actions" and len({button["action_id"] for button in node["elements"]}) < len(node["elements"]):
            yield "a repeated action_id"
        chosen = [*node.get("initial_options", ()), *([node["initial_option"]] if "initial_option" in node else ())]
        if any(option not in node["options"] for option in chosen):
            yield "an initial option that is no option"


def message_problems(message):
    blocks = message.get("blocks", [])
    problems = list(_problems(blocks))
    if len(blocks) > 50 or len(json.dumps(blocks, ensure_ascii=False, separators=(",", ":"))) > MAX_BLOCKS_LENGTH:
        problems.append("too many or too long blocks")
    text = message.get("text", "")
    if not text or len(text.encode()) > 4000:
        problems.append("the fallback text must be 1 to 4,000 bytes long")
    if LIVE_MARKUP.search(text):
        problems.append("the fallback text can ping or link")
    return problems


def modal_problems(view):
    problems = list(_problems(view))
    ids = [block["block_id"] for block in view["blocks"] if "block_id" in block]
    return problems + ["a repeated block_id"] * (len(ids) - len(set(ids)))


def _lines(tree):
    for node in nodes(tree):
        if node.get("type") == "plain_text":
            yield node["text"]
        elif node.get("type") in ("rich_text_section", "rich_text_quote"):
            yield "".join(element["text"] for element in node["elements"])


def shown_message(message, *, private):
    blocks = message.get("blocks", [])
    text = "\n".join(_lines([block for block in blocks if block["type"] != "actions"]))
    buttons = [node["text"]["text"] for node in nodes(blocks) if node.get("type") == "button"]
    code = (node["elements"][0]["text"] for node in nodes(blocks) if node.get("type") == "rich_text_preformatted")
    return Shown(text, message, private, buttons, markdown="".join(code))


def shown_modal(view):
    fields = {}
    for block in view["blocks"]:
        if element := block.get("element"):
            chosen = [*element.get("initial_options", ()), element.get("initial_option")]
            fields[block["block_id"]] = {option["value"]: option in chosen for option in element.get("options", ())}
    return Shown("\n".join(_lines([view["title"], view["blocks"]])), view, private=True, fields=fields)


def modal_state(form, answers):
    """What Slack sends for a form whose other fields stay as shown."""
    values = {}
    for block in (block for block in form.payload["blocks"] if block["type"] == "input"):
        name, element = block["block_id"], block["element"]
        given = answers.get(name, [value for value, ticked in form.fields[name].items() if ticked])
        if name not in answers and "initial_value" in element:
            given = [element["initial_value"]]
        assert given or block.get("optional"), f"Slack would not submit without {name}"
        chosen = [option for option in element.get("options", ()) if option["value"] in given]
        state = {
            "checkboxes": {"selected_options": chosen},
            "radio_buttons": {"selected_option": next(iter(chosen), None)},
            "plain_text_input": {"value": next(iter(given), None)},
        }[element["type"]]
        values[name] = {element["action_id"]: {"type": element["type"], **state}}
    return {"values": values}
