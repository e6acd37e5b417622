import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yoriai.bot.domain.quotes import SPOILER_MASK, one_line, quote
from yoriai.classifier.text.sentences import Span


def whole(text, limit=60):
    return quote(text, Span(0, len(text)), limit)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (
            "先月の総会でも話題になりましたが、土曜の朝は仕事と重なる方がとても多いようなので、清掃を日曜に変えませんか。",
            "清掃を日曜に変えませんか。",
        ),
        (
            "清掃を日曜に変えませんか、というのも土曜の朝は仕事と重なる方がとても多いと先月の総会で聞いたからです。",
            "清掃を日曜に変えませんか",
        ),
        (
            "I was away for most of last month and missed the meeting, so could we move the date?",
            "could we move the date?",
        ),
        (
            "How about moving the date, given that so many of us were away for most of last month?",
            "How about moving the date",
        ),
    ],
)
def test_a_cut_keeps_the_part_that_asks_or_proposes(text, kept):
    assert kept in whole(text) and "…" in whole(text)


def test_a_spoiler_stays_hidden_across_sentences():
    text = "犯人は||執事です。動機は遺産||ですか？"
    middle = text.index("動機")
    assert quote(text, Span(0, middle)) == f"犯人は{SPOILER_MASK}"
    assert quote(text, Span(middle, len(text))) == f"{SPOILER_MASK}ですか？"


def test_bars_in_code_are_no_spoiler_and_do_not_unpair_one():
    assert whole("Is `a || b` in ||the end||?") == f"Is `a || b` in {SPOILER_MASK}?"


def test_control_and_direction_characters_are_dropped():
    assert whole("a\x1b[31m\u202eb\n\u2028c\x00 👨\u200d👩") == "a[31mb c 👨\u200d👩"


@given(st.text("あ漢、？ませんか ab,?should\n", max_size=200), st.integers(10, 80))
def test_a_quote_is_the_writers_own_words_within_the_limit(text, limit):
    cut = whole(text, limit)
    assert cut.strip("…") in one_line(text)
    assert sum(1 if character.isascii() or character == "…" else 2 for character in cut) <= limit


def test_quoting_keeps_no_hold_on_the_message():
    text = " ".join(["The", "||butler||", "did it"])
    references = sys.getrefcount(text)
    whole(text)
    assert sys.getrefcount(text) == references
