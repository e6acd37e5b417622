import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.discord import limits
from yoriai.adapters.discord.markdown import escape, write_line
from yoriai.adapters.discord.rendering import embeds_of
from yoriai.bot.domain.views import Item, Section, Text, View, plain_item

LINK = "https://discord.com/channels/1/2/3"
PIECES = [
    *"\\*_~|`[]()<>#@:-.1 \n\r\u2028あ😀a",
    *("@everyone", "<@1>", "https://evil.example/a_b", "](https://evil.example)", "```", ":smile:", "-# ", "1. "),
]
short = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
texts = short | st.builds(lambda text, times: text * times, short, st.sampled_from([40, 700]))
lines = st.lists(st.builds(Text, texts, st.sampled_from([None, LINK]), st.booleans()), max_size=4).map(tuple)
items = st.builds(Item, lines, st.lists(lines, max_size=2).map(tuple))
sections = st.builds(Section, texts, st.lists(items, max_size=4).map(tuple))


def body_of(view):
    return {"embeds": [embed.to_dict() for embed in embeds_of(view)], "allowed_mentions": {"parse": []}}


@given(st.builds(View, texts, texts, st.lists(sections, max_size=3).map(tuple), texts))
def test_any_view_fits_and_holds_no_markup_of_a_members(view):
    body = body_of(view)
    assert [*limits.invalid_in_message(body), *limits.unsafe_in(body)] == []


@given(short)
def test_escaped_text_reads_as_it_was_written(text):
    assert limits.read_markdown(escape(text)) == ("\n".join(text.splitlines()), [])


@pytest.mark.parametrize(
    ("words", "written"),
    [
        ("土曜の10:30は、どうですか？", f"[土曜の10:30は、どうですか？]({LINK})"),
        ("↗", f"[→]({LINK})"),
        ("snake_case", f"snake\\_case [→]({LINK})"),
        ("bank.example", f"bank.example [→]({LINK})"),
        ("いいね👍", f"いいね👍 [→]({LINK})"),
    ],
)
def test_words_that_a_link_cannot_hold_stand_beside_it(words, written):
    assert write_line((Text(words, LINK),)) == written


def test_a_long_digest_fills_a_second_embed_and_keeps_every_section():
    many = tuple(plain_item(f"{number} " + "あ" * 90) for number in range(100))
    body = body_of(View("まとめ", sections=(Section("質問", many), Section("提案", many[:2])), footer="以上"))
    text = limits.text_of(body)
    assert len(body["embeds"]) == 2
    assert 5500 < len(text) <= 6000
    assert text.endswith(f"提案\n0 {'あ' * 90}\n1 {'あ' * 90}\n以上")
