"""Plain text: one message a line, with its line number as its id."""

import io

from yoriai.adapters.exports.files import decode
from yoriai.adapters.exports.parts import Part, file_place
from yoriai.bot.domain.messages import Message


def read_plain_text(data: bytes, name: str, source: str) -> list[Part]:
    lines = enumerate(io.StringIO(decode(data, source).rstrip("\x1a"), newline=None), start=1)
    messages = [Message(file_place(name), str(number), "", "", line.strip()) for number, line in lines if line.strip()]
    return [Part(name, messages.copy, from_chat=False)]
