"""Plain text: one message a line, with its line number as its id."""

from collections.abc import Sequence

from yoriai.adapters.exports.parts import ChannelPart, file_place
from yoriai.bot.domain.messages import Message


def read_plain_text(lines: Sequence[str], name: str) -> list[ChannelPart]:
    place, numbered = file_place(name), enumerate(lines, start=1)
    messages = [Message(place, str(number), "", "", line.strip()) for number, line in numbered if line.strip()]
    return [ChannelPart(name, messages.copy, from_chat=False)]
