from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yoriai.classifier.paper import parsing
from yoriai.classifier.paper.morphemes import LONGEST, clean
from yoriai.classifier.paper.parsing import bunsetsu_depths, parse


def depths(text):
    return " ".join(f"{morpheme.surface}{morpheme.depth}" for morpheme in next(parse([text])).morphemes)


def test_depth_counts_bunsetsu_not_words():
    # この|案に|賛成します: に hangs from 案, and します from 賛成.
    assert bunsetsu_depths([1, 3, 1, 3, 3, 3], [True, True, False, True, False, False]) == [2, 1, 1, 0, 0, 0]


def test_ginza_gives_the_tree_of_the_worked_example():
    assert depths("私はこの案に賛成します。") == "私1 は1 この2 案1 に1 賛成0 し0 ます0 。0"
    assert [morpheme.base for morpheme in next(parse(["賛成しました"])).morphemes] == ["賛成", "する", "ます", "た"]


def test_a_sentence_gets_one_tree_even_with_a_full_stop_inside():
    assert depths("雨が降った。家に帰った。").count("た0") == 1


@pytest.mark.parametrize(
    "text", ["", "👍", "あ\ud800い", "ﷺ" * 3000, "長い" * 30_000, "\x00あ\u3000\n い"], ids=range(6)
)
def test_odd_text_is_parsed(text):
    (parsed,) = parse([text])
    assert parsed.length == len(clean(text))
    assert len(parsed.morphemes) <= LONGEST


@given(st.text("賛成ですしたがのはを、。…？ a1.ｶﾞ㍿👍", max_size=20))
def test_morphemes_spell_the_cleaned_sentence(text):
    (parsed,) = parse([text])
    assert "".join(morpheme.surface for morpheme in parsed.morphemes) == clean(text).replace(" ", "")


def test_threads_may_parse_at_once():
    texts = [f"{number}番のバスはいつ来ますか？" for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(depths, texts)) == [depths(text) for text in texts]


def test_new_words_do_not_pile_up():
    vocab = parsing._ginza().vocab
    list(parse(["Wordaを使う"]))
    before = sum(1 for _ in vocab), len(vocab.strings)
    list(parse([f"Word{letter}を使う" for letter in "bcdefghij"]))
    assert (sum(1 for _ in vocab), len(vocab.strings)) == before
