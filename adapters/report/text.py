"""A view as plain text and as Markdown."""

import re
from itertools import pairwise
from urllib.parse import quote

from yoriai.bot.domain.views import Line, Text, View
from yoriai.bot.wording.digest import LINK

_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&$#]")
# Backslashes do not stop a bare address or a mention from coming alive, but an invisible joiner does.
_AUTOLINK = re.compile(r"(?<=@)(?=\w)|(?<=:)(?=//)|(?<=www)(?=\.)")


def as_text(view: View) -> str:
    blocks = [f"{view.title}\n{view.lead}".strip()]
    for section in view.sections:
        lines = [section.heading] if section.heading else []
        for item in section.items:
            lines += [_plain(item.line), *(f"    {_plain(detail)}" for detail in item.details)]
        blocks.append("\n".join(lines))
    return "\n\n".join(block for block in (*blocks, view.footer) if block) + "\n"


def as_markdown(view: View) -> str:
    blocks = [f"# {_escaped(view.title)}", *map(_escaped, filter(None, view.lead.splitlines()))]
    for section in view.sections:
        if not section.heading:
            blocks += [_marked_up(item.line) for item in section.items]
            continue
        lines = []
        for item in section.items:
            lines += [f"- {_marked_up(item.line)}", *(f"  - {_marked_up(detail)}" for detail in item.details)]
        blocks += [f"## {_escaped(section.heading)}", "\n".join(lines)]
    return "\n\n".join([*blocks, *map(_escaped, view.footer.splitlines())]) + "\n"


def web_address(url: str | None) -> str | None:
    """A link from a file, if it is safe to follow, with whatever could end it early encoded."""
    if url and url.lower().startswith(("https://", "http://")):
        return quote(url, safe="%/:?=&#@+,;~!$*", errors="replace")
    return None


def _plain(line: Line) -> str:
    """A quote's address goes at the end of its line. Those of several topics or sides would bury the words."""
    words = "".join(piece.text for piece, after in pairwise((*line, Text(""))) if not piece.url and not after.url)
    urls = [url for piece in line if (url := web_address(piece.url))]
    return f"{words} {LINK} {urls[0]}" if len(urls) == 1 else words


def _marked_up(line: Line) -> str:
    return "".join(map(_piece, line))


def _piece(piece: Text) -> str:
    text = _escaped(piece.text)
    if url := web_address(piece.url):
        return f"[{text}]({url})"
    return f"**{text}**" if piece.bold else text


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _AUTOLINK.sub("\u2060", text))
