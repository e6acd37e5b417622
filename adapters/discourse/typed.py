"""Reads a command as a member types it into a post."""

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from yoriai.adapters.discourse.api import Json
from yoriai.adapters.discourse.cooked import read_cooked
from yoriai.bot.ports.commands import parse_command

_QUOTE_TAG = re.compile(r"\[(/?)quote(?:=[^\]\n]{0,300})?\]", re.IGNORECASE)
_HASHTAG = re.compile(r"(?<![\w/&<])#([\w%:-]+)")
_LINK = re.compile(r"\[[^\[\]]*\]\((https?://[^\s()]+)\)|<?(https?://[!-;=?-~]+)>?")
_CATEGORY_PATH = re.compile(r"/c/(?P<slugs>(?:[^/\s\"]+/)*?)(?P<id>[0-9]+)(?:/l/\w+)?/?$")
_POST_PATH = re.compile(r"/p/(?P<id>[0-9]+)|/t/(?:(?![0-9]+(?:/|$))[^/]+/)?(?P<topic>[0-9]+)(?:/(?P<number>[0-9]+))?")
_NAMED_PLACES = re.compile(r"(?:^|\s)(?:to|channels)[:：=]")
_CATEGORY = re.compile(r"<#([0-9]+)>")
_LONGEST_LINE = 2000


@dataclass(frozen=True, slots=True)
class PostLink:
    """A post by its id, or by its topic and number."""

    id: str | None = None
    topic: str | None = None
    number: str = "1"


@dataclass(frozen=True, slots=True)
class Typed:
    action: str
    arguments: dict[str, str]
    category: str | None
    """The category that the command is about, if it names one."""
    link: PostLink | None
    quoted: PostLink | None
    has_unresolved_hashtag: bool


def addressed_text(post: Json, username: str) -> str | None:
    """What follows `@username`, if the writer's own words start with it."""
    pattern = rf" {{0,3}}@{re.escape(username)}(?![\w-]|\.\w)[\s,:、：]*"
    raw = post.get("raw") or ""
    if f"@{username}".lower() not in raw.lower():
        return None
    words = own_words(raw)
    address = re.match(pattern, words, re.IGNORECASE | (re.ASCII if username.isascii() else 0))
    return words[address.end() :].strip() if address else None


def own_words(raw: str) -> str:
    """A post's Markdown without its quotes."""
    kept, depth, start = [], 0, 0
    for tag in _QUOTE_TAG.finditer(raw):
        if depth == 0:
            kept.append(raw[start : tag.start()])
        depth, start = max(0, depth + (-1 if tag[1] else 1)), tag.end()
    lines = "".join(kept if depth else [*kept, raw[start:]]).split("\n")
    own, quoting = [], False
    for line in lines:
        # A quote runs on until a blank line.
        quoting = line.lstrip().startswith(">") or (quoting and bool(line.strip()))
        if line.strip() and not quoting:
            own.append(line.rstrip())
    return "\n".join(own)


def read_command(text: str, post: Json, site: str, by_name: Mapping[str, str] | None = None) -> Typed:
    """The first line is the command. Later ones may hold a link, or make up the forum's shortest allowed post.

    `by_name` gives category ids by name in lower case, for hashtags that the forum did not resolve.
    """
    line = re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", text.partition("\n")[0][:_LONGEST_LINE])
    categories = _hashtags(post.get("cooked") or "", site)

    def replace_link(link: re.Match[str]) -> str:
        path = _path_on(site, link[1] or link[2])
        if category := _CATEGORY_PATH.match(path):
            return f" <#{category['id']}> "
        return " " if _POST_PATH.match(path) else link[0]

    def replace_hashtag(hashtag: re.Match[str]) -> str:
        category = categories.get(unquote(hashtag[1]).lower().removesuffix("::category"))
        return f"<#{category}>" if category else hashtag[0]

    line = _HASHTAG.sub(replace_hashtag, _LINK.sub(replace_link, line))
    for name, category in sorted((by_name or {}).items(), key=lambda each: -len(each[0])):
        line = re.sub(rf"(?<![\w/&<])[#＃]{re.escape(name)}(?![^\s,、])", f"<#{category}>", line, flags=re.IGNORECASE)
    unresolved = bool(_HASHTAG.search(line.replace("＃", "#")))
    options = _NAMED_PLACES.search(line)
    split = options.start() if options else len(line)
    named = _CATEGORY.findall(line[:split])
    action, arguments = parse_command(_CATEGORY.sub(" ", line[:split]) + line[split:])
    arguments.pop("message", None)
    if named[1:]:
        arguments["channels"] = " ".join([*(f"<#{each}>" for each in named[1:]), arguments.get("channels", "")]).strip()
    return Typed(action, arguments, named[0] if named else None, _first_link(text, site), _quoted(post), unresolved)


def _hashtags(cooked: str, site: str) -> dict[str, str]:
    """Category ids by `slug` and by `parent:slug`, as the forum resolved them for the writer."""
    found = {}
    for address in re.findall(r'href="([^"]*)"', cooked):
        if category := _CATEGORY_PATH.match(_path_on(site, html.unescape(address))):
            slugs = unquote(category["slugs"]).lower().strip("/").split("/")
            found[":".join(slugs)] = category["id"]
            found.setdefault(slugs[-1], category["id"])
    return found


def _path_on(site: str, address: str) -> str:
    """The path below the forum's root, or "" for an address elsewhere."""
    try:
        root, target = urlsplit(site), urlsplit(address)
    except ValueError:
        return ""
    inside = target.netloc.lower() in ("", root.netloc.lower()) and target.path.startswith(root.path + "/")
    return target.path.removeprefix(root.path) if inside else ""


def _first_link(text: str, site: str) -> PostLink | None:
    for link in _LINK.finditer(text):
        if path := _POST_PATH.match(_path_on(site, link[1] or link[2])):
            return PostLink(path["id"], path["topic"], path["number"] or "1")
    return None


def _quoted(post: Json) -> PostLink | None:
    for topic, number in read_cooked(post.get("cooked") or "").quoted:
        if (topic := topic or str(post["topic_id"])).isdecimal() and number.isdecimal():
            return PostLink(topic=topic, number=number)
    return None
