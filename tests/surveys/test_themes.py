import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.surveys.invented import invented
from yoriai.classifier.themes import find_groups, says_nothing
from yoriai.classifier.themes.meaning import meanings


def grouped(answers, embed=meanings):
    return [(group.name, group.answers) for group in find_groups([[each] for each in answers], embed)]


def test_the_largest_themes_come_out_in_order_with_their_counts():
    pairs = [pair for pair in invented("town-ja") if pair[1] != "nothing"]
    true = Counter(theme for _, theme in pairs)
    found = grouped([answer for answer, _ in pairs])
    for (name, answers), theme, word in zip(
        found, ("buses", "parks", "clinics"), ("バス", "公園", "病院"), strict=False
    ):
        assert word in name
        assert len(answers) == pytest.approx(true[theme], rel=0.2)
        assert sum(pairs[each][1] == theme for each in answers) >= 0.9 * len(answers)
    themed = set().union(*(answers for _, answers in found))
    assert sum(pairs[each][1] == "other" for each in themed) < true["other"] / 3


def test_the_order_of_the_rows_changes_nothing():
    answers = [answer for answer, theme in invented("office-en") if theme != "nothing"]
    shuffled = random.Random(0).sample(answers, len(answers))
    first, second = ({name: {each[at] for at in its} for name, its in grouped(each)} for each in (answers, shuffled))
    assert first == second
    assert "The canteen needs more vegetarian dishes." in first[max(first, key=lambda name: len(first[name]))]


def test_the_same_words_from_many_people_are_the_first_theme():
    others = [answer for answer, theme in invented("office-en") if theme in ("pay", "meetings", "other")]
    assert grouped(["More buses"] * 87 + others)[0] == ("Buses", set(range(87)))


def test_the_place_that_everyone_names_is_no_theme():
    answers = [answer for answer, theme in invented("office-en") if theme in ("pay", "parking", "other")]
    placed = [f"{each[:-1]} in Upper Marlow." if number % 2 else each for number, each in enumerate(answers)]
    names = " ".join(name for name, _ in grouped(placed)).lower()
    assert "parking" in names and "marlow" not in names


def test_without_the_encoder_shared_words_still_make_themes():
    answers = ["バスを増やして", "バスが遅い", "夜のバスがほしい", "公園が狭い", "公園に木を", "税金が高い"]
    assert grouped(answers, None) == [("バス", {0, 1, 2}), ("公園", {3, 4})]


@pytest.mark.parametrize("name", ["town-ja", "office-en"])
def test_blank_answers_and_no_others_say_nothing(name):
    assert [answer for answer, theme in invented(name) if says_nothing(answer) != (theme == "nothing")] == []


@pytest.mark.parametrize(
    "answer", ["ベンチがない", "特にバス", "No parking", "Nothing works", "3", "不満はないが駅が遠い"]
)
def test_a_short_answer_is_not_blank(answer):
    assert not says_nothing(answer)


SENTENCES = st.sampled_from(["バスがほしい", "More buses", "bus", "", "\ud800", "公園" * 900]) | st.text(max_size=8)


@given(st.lists(st.lists(SENTENCES, max_size=3), max_size=12))
def test_any_answers_give_named_groups_that_share_no_sentence(answers):
    groups = find_groups(answers, None)
    places = [place for group in groups for place in group.sentences]
    assert len(places) == len(set(places))
    assert all(index < len(answers[number]) for number, index in places)
    assert all(group.name and len(group.answers) > 1 for group in groups)
