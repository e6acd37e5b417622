from hypothesis import given
from hypothesis import strategies as st

from tests.slack.block_kit import message_problems, modal_problems, shown_message
from tests.slack.world import TEAM_URL
from yoriai.adapters.slack.blocks import render_form, render_view
from yoriai.bot.domain.views import Button, Choice, Field, Form, Item, Section, Text, View, plain_item

TRAPS = [
    "<!channel>",
    "@here",
    "<@U1>",
    "<https://a.example|b>",
    "https://a.example",
    "www.a.example",
    "*_~`",
    "&lt;",
    "\n",
    '"',
    "\0",
    "😀",
    "あ",
]
short = st.lists(st.sampled_from(TRAPS) | st.text(max_size=5), max_size=4).map("".join)
texts = st.builds(lambda text, times: text * times, short, st.sampled_from([1, 1, 1, 30, 3000]))
lines = st.lists(st.builds(Text, texts, st.sampled_from([None, TEAM_URL]), st.booleans()), max_size=3).map(tuple)
items = st.builds(Item, lines, st.lists(lines, max_size=2).map(tuple))
sections = st.builds(Section, texts, st.lists(items, max_size=3).map(tuple))
buttons = st.builds(
    lambda label, count: tuple(Button(label[:99].replace("\0", ""), f"{n:055}") for n in range(count)),
    texts,
    st.integers(0, 20),
)
choices = st.lists(st.builds(Choice, st.just("value"), texts, st.booleans()), max_size=10).map(tuple)


@given(st.builds(View, texts, texts, st.lists(sections, max_size=3).map(tuple), texts, buttons))
def test_any_view_fits_and_stays_text(view):
    assert message_problems(render_view(view, "1700000000.000100")) == []


@given(texts, st.builds(Field, st.just("name"), texts, texts, choices, st.booleans()))
def test_any_form_fits(text, field):
    assert modal_problems(render_form(Form(text, "action", (field,), text, text), "{}")) == []


@given(short.filter(bool))
def test_a_quote_is_shown_exactly(quote):
    view = View(sections=(Section("", (Item((Text(quote, TEAM_URL),), details=((Text(quote),),)),)),))
    assert shown_message(render_view(view, "-"), private=True).text == f"{quote}\n{quote}"


def test_many_sections_are_cut_to_fifty_blocks():
    view = View(title="Title", sections=(Section("", (plain_item("x"),)),) * 60)
    assert len(render_view(view, "-")["blocks"]) == 50


def test_details_are_indented_under_their_item():
    section = Section("Open", (plain_item("a"), Item((Text("b"),), ((Text("c"),), (Text("d"),))), plain_item("e")))
    [block] = render_view(View(sections=(section,)), "-")["blocks"]
    assert [(part.get("indent"), len(part["elements"])) for part in block["elements"]] == [
        (None, 1),
        (0, 2),
        (1, 2),
        (0, 1),
    ]
