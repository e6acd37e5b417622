"""What the bot shows, free of any platform's markup.

Every string here is plain text, and may be a member's. An adapter escapes all of it, so that nothing can ping,
format, unfurl or forge a link.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

MAX_ACTION_LENGTH = 55


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    url: str | None = None
    bold: bool = False


Line = tuple[Text, ...]


@dataclass(frozen=True, slots=True)
class Item:
    """A line, and the details that are indented under it."""

    line: Line
    details: tuple[Line, ...] = ()


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    """May be empty."""
    items: tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: str
    """Comes back as `Request.action`, even after a restart. ASCII, within `MAX_ACTION_LENGTH`, unique in its view."""
    primary: bool = False


@dataclass(frozen=True, slots=True)
class View:
    title: str = ""
    lead: str = ""
    """May hold line breaks, as may the footer."""
    sections: tuple[Section, ...] = ()
    footer: str = ""
    buttons: tuple[Button, ...] = ()
    """At most 20."""
    replaces: bool = False
    """Whether it takes the place of the private message whose button was pressed. A public one is never replaced."""
    document: "Document | None" = None
    """Only in a private answer."""

    def cut_to_fit(self, fits: Callable[["View"], bool]) -> "View":
        """Until the platform can take it: drops whole items, and with none left, clips the title, lead and footer."""
        view = self._with_fewer_items(fits)
        room = max(map(utf16_length, (view.title, view.lead, view.footer)))
        while (room := room // 2) and not fits(view):
            view = replace(
                view, title=clip(view.title, room), lead=clip(view.lead, room), footer=clip(view.footer, room)
            )
        return view

    def _with_fewer_items(self, fits: Callable[["View"], bool]) -> "View":
        """The last of the longest section goes first."""
        view = self
        if document := view.document:

            def holding(inner: View) -> View:
                return replace(self, document=replace(document, view=inner))

            view = holding(document.view._with_fewer_items(lambda inner: fits(holding(inner))))
        while view.sections and not fits(view):
            sections = list(view.sections)
            longest = max(range(len(sections)), key=lambda index: (len(sections[index].items), index))
            sections[longest] = replace(sections[longest], items=sections[longest].items[:-1])
            view = replace(view, sections=tuple(section for section in sections if section.items))
        return view


@dataclass(frozen=True, slots=True)
class Document:
    """To take away as Markdown: in a file, or where the bot sends none, in a block to copy."""

    name: str
    """ASCII, without an extension."""
    view: View


@dataclass(frozen=True, slots=True)
class Choice:
    value: str
    label: str
    selected: bool = False


@dataclass(frozen=True, slots=True)
class Field:
    """Checkboxes (`many`) or radio buttons for 1 to 10 choices, or a box for text where there are none."""

    name: str
    label: str
    """Short: an adapter may cut it to 45 characters."""
    hint: str = ""
    """Shown under the label. At most 100 characters."""
    choices: tuple[Choice, ...] = ()
    many: bool = False
    """Checkboxes may all be left empty, and so may a box for text. Radio buttons may not."""
    text: str = ""
    """What a box holds at first."""
    longest: int = 500
    """The most characters that a box takes."""


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    action: str
    """Comes back as `Request.action`, with the answers."""
    fields: tuple[Field, ...]
    """One to five."""
    submit: str
    cancel: str


def utf16_length(text: str) -> int:
    """As the strictest of the platforms' limits count: an emoji can be two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """Cut with … to `limit` UTF-16 units."""
    if utf16_length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def numbered(item: Item, number: int | str) -> Item:
    return replace(item, line=(Text(f"[{number}] ", bold=True), *item.line))


def plain_item(text: str) -> Item:
    return Item((Text(text),))
