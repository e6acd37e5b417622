"""Views and forms as Block Kit. Only `rich_text` and `plain_text` are used, in which Slack reads no markup."""

import json
import re
from dataclasses import replace

from yoriai.adapters.report.text import as_markdown
from yoriai.adapters.slack.api import Json
from yoriai.adapters.slack.manifest import PREFIX
from yoriai.bot.domain.views import Button, Choice, Field, Form, Line, Section, Text, View, clip

MAX_LENGTH = 12_000
"""Of the blocks as JSON. Slack documents no such limit, but refuses them from about 13,000 characters."""
_MAX_BLOCKS = 50
_LIVE = re.compile(r"[@#:.*_~`](?=\S)")
_WORD_JOINER = "\u2060"


def render_view(view: View, button_value: str, max_length: int = MAX_LENGTH) -> Json:
    """A message's `blocks` and `text`. A pressed button hands `button_value` back."""

    def fits(candidate: View) -> bool:
        blocks = _blocks(candidate, button_value)
        return (
            len(blocks) <= _MAX_BLOCKS
            and len(json.dumps(blocks, ensure_ascii=False, separators=(",", ":"))) <= max_length
        )

    view = replace(view, lead=clip(view.lead, 3000), footer=clip(view.footer, 1500)).cut_to_fit(fits)
    return {"blocks": _blocks(view, button_value), "text": _notification(view)}


def render_form(form: Form, metadata: str) -> Json:
    return {
        "type": "modal",
        "callback_id": PREFIX + form.action,
        "private_metadata": metadata,
        "title": _plain(form.title, 24),
        "submit": _plain(form.submit, 24),
        "close": _plain(form.cancel, 24),
        "blocks": [_input(field) for field in form.fields],
    }


def form_answers(modal: Json) -> dict[str, tuple[str, ...]]:
    return {name: _answer(state["answer"]) for name, state in modal["state"]["values"].items()}


def _answer(state: Json) -> tuple[str, ...]:
    chosen = state.get("selected_options") or [state.get("selected_option") or state]
    return tuple(option["value"] for option in chosen if option.get("value"))


def _plain(text: str, limit: int) -> Json:
    return {"type": "plain_text", "text": clip(text, limit) or " ", "emoji": False}


def _notification(view: View) -> str:
    """Slack reads markup and addresses in `text` whatever it is told, so they are broken up."""
    first_item = (text.text for section in view.sections[:1] for item in section.items[:1] for text in item.line)
    text = clip(view.title or view.lead or "".join(first_item), 200).strip() or "Yoriai"
    escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _LIVE.sub(rf"\g<0>{_WORD_JOINER}", escaped)


def _blocks(view: View, button_value: str) -> list[Json]:
    blocks: list[Json] = []
    if view.title:
        blocks.append({"type": "header", "text": _plain(view.title, 150)})
    if view.lead:
        blocks.append({"type": "rich_text", "elements": [_line((Text(view.lead),))]})
    blocks += [_section(section) for section in view.sections if section.heading or section.items]
    if view.document:
        markdown = {"type": "text", "text": as_markdown(view.document.view)}
        blocks.append({"type": "rich_text", "elements": [{"type": "rich_text_preformatted", "elements": [markdown]}]})
    if view.footer:
        blocks.append({"type": "context", "elements": [_plain(view.footer, 3000)]})
    if view.buttons:
        blocks.append({"type": "actions", "elements": [_button(button, button_value) for button in view.buttons]})
    # Slack refuses to rewrite a message that had rich text with one that has none.
    if not any(block["type"] == "rich_text" for block in blocks):
        blocks.insert(bool(view.title), {"type": "rich_text", "elements": [_line(())]})
    return blocks


def _section(section: Section) -> Json:
    elements = [_line((Text(section.heading, bold=True),))] if section.heading else []
    for item in section.items:
        for indent, lines in enumerate(((item.line,), item.details)):
            if lines and (not elements or elements[-1].get("indent") != indent):
                elements.append({"type": "rich_text_list", "style": "bullet", "indent": indent, "elements": []})
            elements[-1]["elements"] += map(_line, lines)
    return {"type": "rich_text", "elements": elements}


def _line(line: Line) -> Json:
    return {"type": "rich_text_section", "elements": [_text(text) for text in line if text.text] or [_text(Text(" "))]}


def _text(text: Text) -> Json:
    element: Json = {"type": "link", "url": text.url} if text.url else {"type": "text"}
    return element | {"text": text.text} | ({"style": {"bold": True}} if text.bold else {})


def _button(button: Button, value: str) -> Json:
    element = {"type": "button", "text": _plain(button.label, 75), "action_id": PREFIX + button.action, "value": value}
    return element | ({"style": "primary"} if button.primary else {})


def _option(choice: Choice) -> Json:
    return {"text": _plain(choice.label, 75), "value": choice.value}


def _input(field: Field) -> Json:
    element: Json = {"action_id": "answer"}
    if not field.choices:
        element |= {"type": "plain_text_input", "multiline": True, "max_length": field.longest}
        element |= {"initial_value": field.text} if field.text else {}
    else:
        element |= {
            "type": "checkboxes" if field.many else "radio_buttons",
            "options": list(map(_option, field.choices)),
        }
    if selected := [_option(choice) for choice in field.choices if choice.selected]:
        element |= {"initial_options": selected} if field.many else {"initial_option": selected[0]}
    # Slack puts its own `hint` below the choices, where it would seem to belong to the next field.
    label = _plain(f"{field.label}  {field.hint}".strip(), 2000)
    return {
        "type": "input",
        "block_id": field.name,
        "label": label,
        "element": element,
        "optional": field.many or not field.choices,
    }
