"""Writes plain text in Discord's Markdown, so that it stays plain."""

import re
from itertools import groupby
from urllib.parse import quote

from yoriai.bot.domain.views import Line, Text, clip

_TEXT_LENGTH = 500
# A colon is what makes a bare URL a link, or a word an emoji. Hyphens and numbers start lists.
_MARKUP = re.compile(r"[\\*_~|`\[\]<>#@]|:(?!\s)|^[^\S\n]*(?:-|\d+\.)", re.MULTILINE)
# Backslashes escape nothing in a link's label, and an emoji or an address there breaks the link.
_FIT_FOR_A_LABEL = re.compile(
    r"""(?:[^\W_ℹ]|[ !"%&'()+,/;=?’“”…→、。「」『』〜・！（），：？-]|\.(?!\w)|(?<=\d):(?=\d))+"""
)


def unbroken(text: str) -> str:
    return " ".join(text.splitlines())


def escape(text: str) -> str:
    return _MARKUP.sub(lambda markup: f"{markup[0][:-1]}\\{markup[0][-1]}", "\n".join(text.splitlines()))


def write_line(line: Line) -> str:
    runs = [(bold, "".join(map(_write_text, texts))) for bold, texts in groupby(line, key=lambda text: text.bold)]
    written = "".join(f"**{run}**" if bold and run.strip() else run for bold, run in runs)
    # A list's number may have been split between two texts.
    return re.sub(r"^(\s*\d+)\.", r"\1\\.", written)


def _write_text(text: Text) -> str:
    words = clip(unbroken(text.text), _TEXT_LENGTH)
    if text.url is None:
        return escape(words)
    words = words.replace("↗", "→")  # Discord draws the first as an emoji.
    url = quote(text.url, safe=":/?&=#%")
    return f"[{words}]({url})" if words.strip() and _FIT_FOR_A_LABEL.fullmatch(words) else f"{escape(words)} [→]({url})"
