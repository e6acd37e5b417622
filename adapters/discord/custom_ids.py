"""A button's or a form's id holds all that is needed to act on it, and so outlives a restart."""

import base64
import struct

from yoriai.adapters.discord.directory import workspace_of
from yoriai.bot.domain.messages import Place

_PREFIX = "yoriai:"
# In decimal, three ids would not leave room for the action in Discord's 100 characters.
_PLACE = struct.Struct(">QQQ")


def custom_id(action: str, place: Place | None = None) -> str:
    """`place` is for direct messages, where Discord cannot tell which server a button is about."""
    packed = _PLACE.pack(int(place.workspace.id), int(place.channel), int(place.thread or 0)) if place else b""
    return f"{_PREFIX}{base64.b64encode(packed).decode()}:{action}"


def is_ours(text: str) -> bool:
    return text.startswith(_PREFIX)


def parse_custom_id(text: str) -> tuple[str, Place | None]:
    packed, _, action = text.removeprefix(_PREFIX).partition(":")
    if not packed:
        return action, None
    guild, channel, thread = _PLACE.unpack(base64.b64decode(packed))
    return action, Place(workspace_of(guild), str(channel), str(thread) if thread else None)
