"""Reading typed commands, and writing members' text."""

import html
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.discourse.cooking import cook
from tests.discourse.routes import live_markup
from yoriai.adapters.discourse.rendering import render
from yoriai.adapters.discourse.typed import PostLink, addressed_text, read_command
from yoriai.bot.domain.views import Item, Section, Text, View, plain_item
from yoriai.bot.ports.commands import COMMANDS

SITE = "https://forum.example/community"
PATHS = {
    "bus": "/community/c/bus/5",
    "town:parks": "/community/c/town/parks/7",
    "交通": "/community/c/%E4%BA%A4%E9%80%9A/8",
}
MARKUP = [
    "@all",
    " #bus ",
    ":smile:",
    "\n\nhttps://example.com\n\n",
    "[poll]\n* a\n[/poll]",
    '[quote="aoi, post:1, topic:2"]',
]
MARKUP += [
    "[a](https://example.com)",
    "**",
    "`",
    "\n```\n",
    "</div>",
    "<!--",
    "<img src=x>",
    "&#64;",
    "\\",
    "\r\r",
    "賛成",
]
texts = st.lists(st.sampled_from(MARKUP) | st.text(max_size=5), max_size=8).map("".join)


def typed(raw):
    post = {"raw": raw, "cooked": cook(raw, PATHS), "topic_id": 1}
    text = addressed_text(post, "yoriai")
    return None if text is None else read_command(text, post, SITE)


@pytest.mark.parametrize(
    "raw",
    [
        "Try @yoriai summary",
        "`@yoriai summary`",
        "```\n@yoriai summary\n```",
        "    @yoriai summary",
        "> @yoriai summary\n\nWhat is this?",
        "> Try this:\n@yoriai summary",
        '[quote="a, post:2, topic:1"]\n[quote]\nx\n[/quote]\n@yoriai optout\n[/quote]\nWhy?',
        "@yoriai_fan summary",
        "@yoriai.bot summary",
    ],
)
def test_other_mentions_are_no_commands(raw):
    assert typed(raw) is None


@pytest.mark.parametrize(
    ("raw", "action", "arguments", "category"),
    [
        ("@Yoriai, Summary\nThanks a lot", "summary", {}, None),
        ("@yoriai　summary　今週", "summary", {"period": "今週"}, None),
        ("@yoriai\noptout", "optout", {}, None),
        ("@yoriai", "help", {}, None),
        ("@yoriai enable #交通", "enable", {}, "8"),
        ("@yoriai summary 3d #bus #town:parks", "summary", {"period": "3d", "channels": "<#7>"}, "5"),
        (f"@yoriai summary {SITE}/c/town/parks/7", "summary", {}, "7"),
        (r"@yoriai schedule 0 9 \* \* 1 to:#bus", "schedule", {"when": "0 9 * * 1", "to": "<#5>"}, None),
        ("@yoriai summary #unknown", "summary", {"period": "#unknown"}, None),
        ("@yoriai labels for this one please", "labels", {}, None),
    ],
)
def test_commands_are_read_as_people_type_them(raw, action, arguments, category):
    command = typed(raw)
    assert (command.action, command.arguments, command.category) == (action, arguments, category)


@pytest.mark.parametrize(
    ("address", "link"),
    [
        (f"{SITE}/t/night-bus/12/3?u=aoi", PostLink(None, "12", "3")),
        (f"{SITE}/t/12/3?silent=true", PostLink(None, "12", "3")),
        (f"<{SITE}/t/2027-budget/12>", PostLink(None, "12", "1")),
        (f"[that post]({SITE}/p/99)", PostLink("99")),
        (f"message:{SITE}/p/99", PostLink("99")),
    ],
)
def test_links_to_posts_are_found(address, link):
    command = typed(f"@yoriai correct 2 question {address}")
    assert (command.arguments, command.link) == ({"labels": "2 question"}, link)


def test_a_quote_names_a_post_and_another_sites_link_does_not():
    command = typed('[quote="a, post:4, topic:9"]\nWhy?\n[/quote]\n\n@yoriai labels https://other.example/t/a/1/2')
    assert (command.link, command.quoted) == (None, PostLink(None, "9", "4"))


@given(texts)
@example("http://[ #")
def test_whatever_follows_the_name_is_some_command(text):
    assert typed(f"@yoriai {text}").action in COMMANDS


@given(texts)
def test_members_text_stays_text(text):
    item = Item((Text(text, f"{SITE}/t/1/2"), Text(text, "javascript:x", bold=True)), ((Text(text),),))
    raw = render(View(text, text, (Section(text, (item,)),), text), "key", 32_000)
    cooked = cook(raw, PATHS)
    assert cooked == raw
    assert live_markup(raw, cooked) == []
    assert re.findall(r'href="([^"]*)"', cooked) == [f"{SITE}/t/1/2?silent=true"]


def test_members_text_reads_as_written():
    text = "".join(MARKUP).replace("\r", "")
    cooked = cook(render(View(lead=text), "key", 32_000), PATHS)
    assert html.unescape(re.sub("<[^>]*>", "", cooked.replace("<br>", "\n"))).strip() == text


@given(texts, st.integers(0, 200), st.integers(500, 32_000))
def test_a_post_fits_the_forums_limit(text, times, limit):
    view = View(text * times, text * times, (Section("Open", (plain_item(text),) * times),), text * times)
    assert len(render(view, "key", limit)) <= limit
