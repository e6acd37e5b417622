"""A message's text as Discord shows it. Imports no client, as the export reader shares it."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, tzinfo

_ENTITY = re.compile(
    r"<(?:@!?(?P<member>\d{1,20})|@&(?P<role>\d{1,20})|#(?P<channel>\d{1,20})|a?(?P<emoji>:\w+:)\d+"
    r"|(?P<command>/[\w -]{1,100}):\d+|t:(?P<time>-?\d{1,13})(?::[a-zA-Z])?)>"
)
_SIGILS = {"member": "@", "role": "@", "channel": "#"}
# A name must not open or close a spoiler or code in the text around it.
_INERT = str.maketrans("|`", "｜｀")


def as_shown(content: str, name_of: Callable[[str, int], str | None], timezone: tzinfo) -> str:
    """`name_of` is given "member", "role" or "channel", and an id."""

    def shown(entity: re.Match[str]) -> str:
        kind = entity.lastgroup or ""
        if kind in _SIGILS:
            return _SIGILS[kind] + (name_of(kind, int(entity[kind])) or "…").translate(_INERT)
        if kind == "time":
            with suppress(OverflowError, OSError, ValueError):
                return datetime.fromtimestamp(int(entity[kind]), timezone).strftime("%Y-%m-%d %H:%M %Z")
        return entity[kind]

    return _ENTITY.sub(shown, content)


def with_title(title: str, text: str) -> str:
    """The first message of a forum post, whose question is often in the title alone."""
    return text if title in text else f"{title.translate(_INERT)}\n{text}".rstrip("\n")
