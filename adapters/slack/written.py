"""Finds what the writer of a message wrote, wherever Slack keeps it, as Slack's mrkdwn."""

import html
from collections.abc import Iterator, Mapping
from typing import Any

_STAND_INS = (
    "This message contains interactive elements.",
    "This content can't be displayed.",
    "This content can’t be displayed.",
    "このコンテンツは表示できません。",
)
_STYLES = {"code": "`", "strike": "~"}


def written_text(raw: Mapping[str, Any]) -> str:
    """Never a link's preview or a forwarded message, which may be private or since deleted."""
    if raw.get("subtype") == "file_comment":
        return str((raw.get("comment") or {}).get("comment") or "")
    if raw.get("subtype") == "file_share" and raw.get("file"):
        # Until 2018, `text` was Slack's own "uploaded a file".
        return str((raw["file"].get("initial_comment") or {}).get("comment") or "")
    text: str = raw.get("text") or ""
    blocks = raw.get("blocks") or ()
    if text.strip() in _STAND_INS:
        text = ""
    # Beside any block but the composer's own, `text` is only for notifications.
    if text.strip() and all(block.get("type") == "rich_text" for block in blocks):
        return text
    return _lines(blocks) or text or _comment_on_forward(raw)


def _comment_on_forward(raw: Mapping[str, Any]) -> str:
    for attachment in raw.get("attachments") or ():
        comment = [block for block in attachment.get("blocks") or () if block.get("type") == "rich_text"]
        forwarded = html.unescape("".join(_runs([attachment.get("message_blocks"), {"text": attachment.get("text")}])))
        # Only what is surely not the forwarded message over again.
        if (
            attachment.get("is_share")
            and forwarded
            and max(_runs(comment), key=len, default="").strip()[:20] not in forwarded
        ):
            return _lines(comment)
    return ""


def _runs(node: object) -> Iterator[str]:
    if isinstance(node, dict):
        if isinstance(text := node.get("text"), str):
            yield text
        node = list(node.values())
    if isinstance(node, list):
        for each in node:
            yield from _runs(each)


def _lines(blocks: Any) -> str:
    return "\n".join(text for block in blocks if (text := _block(block).strip("\n")).strip())


def _block(block: Mapping[str, Any]) -> str:
    elements = block.get("elements") or ()
    match block.get("type"):
        case "rich_text":
            return _lines(elements)
        case "rich_text_section":
            return "".join(map(_inline, elements))
        case "rich_text_list":
            return "\n".join(f"{'&gt; ' if block.get('border') else ''}• {_block(item)}" for item in elements)
        case "rich_text_quote":
            return "\n".join(f"&gt; {line}" for line in "".join(map(_inline, elements)).splitlines())
        case "rich_text_preformatted":
            return f"```{''.join(map(_inline, elements))}```"
        case "section" | "header":
            return _lines(filter(None, (block.get("text"), *(block.get("fields") or ()))))
        case "mrkdwn":
            return str(block["text"])
        case "plain_text" | "markdown":
            return _escaped(block["text"])
    return ""


def _inline(element: Mapping[str, Any]) -> str:
    text = _escaped(element.get("text") or "")
    match element.get("type"):
        case "user":
            return f"<@{element['user_id']}>"
        case "channel":
            return f"<#{element['channel_id']}>"
        case "usergroup":
            return f"<!subteam^{element['usergroup_id']}>"
        case "broadcast":
            return f"<!{element['range']}>"
        case "emoji":
            return f":{element['name']}:"
        case "date":
            return _escaped(element.get("fallback") or "")
    if url := element.get("url"):
        return f"<{_escaped(url)}|{text}>" if text else f"<{_escaped(url)}>"
    marks = "".join(mark for style, mark in _STYLES.items() if (element.get("style") or {}).get(style))
    return f"{marks[::-1]}{text}{marks}"


def _escaped(text: str) -> str:
    return html.escape(text, quote=False)
