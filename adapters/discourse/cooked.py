"""Turns the HTML that Discourse cooks into text, with Markdown's marks for quotes, code and spoilers."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

_VOID = {"br", "hr", "img", "input", "source", "track", "wbr", "col", "embed", "meta", "link"}
_BLOCKS = {"p", "div", "li", "ul", "ol", "tr", "table", "summary", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNSEEN_TAGS = {"script", "style", "svg", "video", "audio", "iframe"}
_UNSEEN_CLASSES = {"lightbox-wrapper", "poll-info", "poll-buttons"}
_DEEPEST = 100


@dataclass(frozen=True, slots=True)
class Cooked:
    text: str
    mentions: tuple[str, ...]
    """Usernames in lower case, from outside quotes."""
    quoted: tuple[tuple[str | None, str], ...]
    """The topic id, where given, and the post number of each quote."""


@dataclass(slots=True)
class _Element:
    tag: str
    attributes: dict[str, str]
    parts: list[str] = field(default_factory=list)

    @property
    def classes(self) -> set[str]:
        return set(self.attributes.get("class", "").split())


def read_cooked(html: str) -> Cooked:
    parser = _Parser()
    # Bars that the writer typed would pair with a spoiler's, and leave it outside them.
    parser.feed(re.sub(r"\|(?=[|<])", "|\u200b", html) if "spoil" in html or "<details" in html else html)
    parser.close()
    while len(parser.open) > 1:
        parser.close_innermost()
    text = "\n".join(line.rstrip() for line in "".join(parser.open[0].parts).split("\n") if line.strip())
    return Cooked(text, tuple(dict.fromkeys(parser.mentions)), tuple(parser.quoted))


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("", {})]
        self.mentions: list[str] = []
        self.quoted: list[tuple[str | None, str]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = _Element(tag, {name: value or "" for name, value in attrs})
        if tag == "img":
            self.open[-1].parts.append(element.attributes.get("alt", "") if "emoji" in element.classes else "")
        elif tag in ("br", "hr"):
            self.open[-1].parts.append("\n")
        elif tag not in _VOID and len(self.open) < _DEEPEST:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if self._inside(tag):
            while self.close_innermost() != tag:
                pass

    def handle_data(self, data: str) -> None:
        parts = self.open[-1].parts
        if not self._inside("pre"):
            data = re.sub(r"[ \t\r\n]+", " ", data)
            data = data.lstrip(" ") if parts and parts[-1].endswith("\n") else data
        parts.append(data)

    def close_innermost(self) -> str:
        element = self.open.pop()
        text = "".join(element.parts)
        if not self._inside("blockquote", "aside"):
            if "mention" in element.classes:
                self.mentions.append(text.lstrip("@").lower())
            if "quote" in element.classes and "data-post" in element.attributes:
                self.quoted.append((element.attributes.get("data-topic"), element.attributes["data-post"]))
        self.open[-1].parts.append(self._marked(element, text))
        return element.tag

    def _inside(self, *tags: str) -> bool:
        return any(element.tag in tags for element in self.open)

    def _marked(self, element: _Element, text: str) -> str:
        tag, classes = element.tag, element.classes
        if tag in _UNSEEN_TAGS or classes & _UNSEEN_CLASSES or ("title" in classes and self._inside("aside")):
            return ""
        if "onebox" in classes or "inline-onebox" in classes:
            # A preview is the linked page's words. The writer typed only the address.
            address = element.attributes.get("data-onebox-src") or element.attributes.get("href", "")
            return f" {address} " if tag == "a" else f"\n{address}\n"
        if self._inside("pre") or not text.strip():
            return text
        if tag == "pre":
            return "\n```\n" + text.replace("```", "'''") + "\n```\n"
        if tag == "blockquote":
            return "\n" + "".join(f"> {line.strip()}\n" for line in text.split("\n") if line.strip())
        if tag == "details" or classes & {"spoiler", "spoiled"}:
            hidden = f"||{text.strip().replace('||', '')}||"
            return hidden if tag == "span" else f"\n{hidden}\n"
        return _plainly_marked(element, text)


def _plainly_marked(element: _Element, text: str) -> str:
    address = element.attributes.get("href", "")
    match element.tag:
        case "code":
            return f"`` {text} ``" if "`" in text else f"`{text}`"
        case "s" | "del" | "strike":
            return f"~~{text}~~"
        case "a" if address.startswith("http") and not address.rstrip("/").endswith(text.rstrip("/")):
            return f"[{text}]({address})"
        case "li":
            return f"\n{text.strip()}\n" if text.lstrip().startswith((">", "```")) else f"\n- {text.strip()}\n"
        case "td" | "th":
            return f"{text} "
        case tag if tag in _BLOCKS:
            return f"\n{text.strip()}\n"
    return text
