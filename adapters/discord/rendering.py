"""Draws views as embeds with buttons, and forms as modals."""

from dataclasses import replace
from io import BytesIO
from typing import TypedDict

import discord
from discord import ui

from yoriai.adapters.discord.custom_ids import custom_id
from yoriai.adapters.discord.markdown import escape, unbroken, write_line
from yoriai.adapters.report.text import as_markdown
from yoriai.bot.domain.messages import Place
from yoriai.bot.domain.views import Field, Form, Item, Text, View, clip, utf16_length

_COLOUR = 0x2B6A8F
_EMBED_LENGTH = 4096
_MESSAGE_LENGTH = 6000
_BLANK = "\u200b"


class Drawing(TypedDict):
    """Keyword arguments that every one of discord.py's ways to send or edit takes."""

    embeds: list[discord.Embed]
    view: ui.View
    allowed_mentions: discord.AllowedMentions


def draw(view: View, place: Place | None = None) -> Drawing:
    """`place` goes into the buttons of a direct message."""
    buttons = ui.View(timeout=None)
    for button in view.buttons:
        style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
        buttons.add_item(
            ui.Button(label=_label(button.label, 80), style=style, custom_id=custom_id(button.action, place))
        )
    # discord.py keeps no stopped view in memory. Presses are told apart by their ids instead.
    buttons.stop()
    return Drawing(embeds=embeds_of(view), view=buttons, allowed_mentions=discord.AllowedMentions.none())


def files_of(view: View) -> list[discord.File]:
    """An answer to an interaction needs no permission to carry one."""
    if view.document is None:
        return []
    return [discord.File(BytesIO(as_markdown(view.document.view).encode(errors="replace")), f"{view.document.name}.md")]


def embeds_of(view: View) -> list[discord.Embed]:
    # Escaping at most doubles a text, so these three fit together even when no item does.
    view = replace(view, title=clip(view.title, 200), lead=clip(view.lead, 1800), footer=clip(view.footer, 1800))
    pages = _pages(view.cut_to_fit(_fits))
    embeds = [discord.Embed(description=page, colour=_COLOUR) for page in pages]
    if view.footer.strip():
        embeds[-1].set_footer(text=view.footer)  # Discord reads no markup in a footer.
    return embeds


def _fits(view: View) -> bool:
    lengths = [utf16_length(page) for page in _pages(view)]
    return max(lengths) <= _EMBED_LENGTH and sum(lengths) + utf16_length(view.footer) <= _MESSAGE_LENGTH


def _pages(view: View) -> list[str]:
    """Each embed's text. The title is a heading in it, because an embed's own title would link to the post's key."""
    blocks = [f"### {escape(unbroken(view.title))}" if view.title.strip() else "", escape(view.lead)]
    for section in view.sections:
        heading = write_line((Text(section.heading, bold=True),))
        for index, item in enumerate(section.items):
            opening = f"\n{heading}\n" if heading else "\n"
            blocks.append((opening if index == 0 else "") + _write_item(item))
    pages = [""]
    for block in filter(None, blocks):
        if pages[-1] and utf16_length(pages[-1]) + utf16_length(block) >= _EMBED_LENGTH:
            pages.append("")
        pages[-1] += f"\n{block}"
    return [page.strip() or _BLANK for page in pages]


def _write_item(item: Item) -> str:
    return "- " + ("\n  ".join(write_line(line) for line in (item.line, *item.details)).strip() or _BLANK)


def modal_of(form: Form, place: Place | None) -> ui.Modal:
    """Discord words the submit and cancel buttons itself."""
    modal = ui.Modal(title=_label(form.title, 45), custom_id=custom_id(form.action, place))
    for field in form.fields:
        hint = clip(unbroken(field.hint).strip(), 100) or None
        modal.add_item(ui.Label(text=_label(field.label, 45), description=hint, component=_input_of(field)))
    modal.stop()
    return modal


def _input_of(field: Field) -> ui.Item[ui.Modal]:
    if not field.choices:
        style = discord.TextStyle.paragraph
        return ui.TextInput(
            custom_id=field.name, style=style, default=field.text or None, required=False, max_length=field.longest
        )
    choices = [(_label(choice.label, 100), choice.value, choice.selected) for choice in field.choices]
    # A radio group needs two options.
    if field.many or len(choices) == 1:
        boxes = [discord.CheckboxGroupOption(label=label, value=value, default=on) for label, value, on in choices]
        least = 0 if field.many else 1
        return ui.CheckboxGroup(
            custom_id=field.name, options=boxes, required=not field.many, min_values=least, max_values=len(boxes)
        )
    radios = [discord.RadioGroupOption(label=label, value=value, default=on) for label, value, on in choices]
    return ui.RadioGroup(custom_id=field.name, options=radios)


def _label(text: str, limit: int) -> str:
    return clip(unbroken(text).strip(), limit) or "…"
