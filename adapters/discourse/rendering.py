"""Writes a view as one block of HTML.

Discourse applies no Markdown, BBCode, mention, hashtag, emoji code or onebox inside an HTML block, which ends only at a
blank line. Backslashes would not do: mentions and emojis are looked for after they are undone.
"""

import re
from urllib.parse import urlsplit

from yoriai.adapters.report.text import as_markdown
from yoriai.bot.domain.quotes import CONTROLS
from yoriai.bot.domain.views import Item, Line, Section, Text, View

# Besides HTML's own, what Discourse also looks for in a post's source, such as `[quote="name, ...` and `upload://`.
_SPECIAL = re.compile(r"[&<>\"\[\]@#:`]")


def marker(key: str) -> str:
    """Shows nothing. It also makes each post unique, and long enough for the forum's minimum."""
    return f'<div data-yoriai-key="{key}">'


def render(view: View, key: str, max_length: int) -> str:
    return _html(view.cut_to_fit(lambda candidate: len(_html(candidate, key)) <= max_length), key)


def plain_title(text: str) -> str:
    """A title takes no markup but emoji codes."""
    return re.sub(r":(?=[\w+-]+:)", "：", " ".join(CONTROLS.sub(" ", text).split()))


def _html(view: View, key: str) -> str:
    title = f"<h2>{_escaped(view.title)}</h2>" if view.title else ""
    lead = f"<p>{_escaped(view.lead)}</p>" if view.lead else ""
    footer = f"<p><small>{_escaped(view.footer)}</small></p>" if view.footer else ""
    body = [*map(_section, view.sections), _markdown(view.document.view) if view.document else ""]
    return "\n".join(filter(None, (marker(key), title, lead, *body, footer, "</div>")))


def _markdown(view: View) -> str:
    """Its line breaks are written as entities, since a blank line would end the HTML block."""
    lines = "&#10;".join(map(_escaped, as_markdown(view).split("\n")))
    return f"<pre><code>{lines}</code></pre>"


def _section(section: Section) -> str:
    heading = f"<h3>{_escaped(section.heading)}</h3>\n" if section.heading else ""
    return heading + "\n".join(("<ul>", *map(_item, section.items), "</ul>"))


def _item(item: Item) -> str:
    details = "".join(f"<li>{_line(detail)}</li>" for detail in item.details)
    return f"<li>{_line(item.line)}{f'<ul>{details}</ul>' if details else ''}</li>"


def _line(line: Line) -> str:
    return "".join(map(_text, line))


def _text(text: Text) -> str:
    shown = f"<strong>{_escaped(text.text)}</strong>" if text.bold else _escaped(text.text)
    if not text.url or not re.fullmatch(r"https?://[^\s\"<>\[\]]+", text.url):
        return shown
    # Without this flag, a link notifies the quoted member and shows up under their post.
    address = urlsplit(text.url)._replace(query="silent=true").geturl()
    return f'<a href="{address}">{shown}</a>'


def _escaped(text: str) -> str:
    lines = (CONTROLS.sub(" ", line) for line in text.split("\n"))
    return "<br>".join(_SPECIAL.sub(lambda special: f"&#{ord(special[0])};", line) for line in lines)
