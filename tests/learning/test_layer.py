import gc
import pickle
import weakref

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.learning.lessons import SLANG, corrections, labels, read
from yoriai.classifier.corpus.bundled import bundled_examples, check_examples
from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.learning import learn, review_priority
from yoriai.classifier.learning.lessons import CHECK_TOLERANCE

AGREE, DISAGREE, QUESTION = Label.AGREE, Label.DISAGREE, Label.QUESTION


@pytest.fixture(scope="module")
def layer(base):
    english = ("zorbe it", "big zorbe", "we zorbed that", "Zorbe, Sam", "zorbing the plan")
    katakana = ("ガッテラです", "ガッテラ！", "その件はガッテラで", "もうガッテラしかない", "ガッテラしました")
    lessons = corrections(SLANG + english, AGREE) + corrections(katakana, DISAGREE)
    return learn(base, lessons + corrections(["よしなに。"], Label.SUGGESTION)).layer


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("土曜の案はもぐぺだなあ", (AGREE,)),
        ("ＺＯＲＢＥＳ all round", (AGREE,)),
        ("マジガッテラ", (DISAGREE,)),
        ("the absorber is zorbelike", ()),
        ("土曜の案は三つです", ()),
        ("もぐぺって何ですか？", (QUESTION,)),
        ("よしなに！", (Label.SUGGESTION,)),
    ],
)
def test_what_was_taught_carries_over_and_no_further(base, layer, text, expected):
    assert labels(base, layer, text) == expected


def test_a_taught_word_earns_an_emoji_but_not_in_a_language_that_the_bot_cannot_read(base, layer):
    here, abroad = read(base, layer, "もぐぺだよ", "zorbe это очень хорошо")
    assert (here.confident, abroad.confident) == ((AGREE,), ())


def test_emojis_alone_teach_a_word(base):
    layer = learn(base, corrections(SLANG, AGREE, judged=(AGREE,))).layer
    assert labels(base, layer, "これはもぐぺ") == (AGREE,)


def test_a_word_survives_one_wrong_example(base):
    layer = learn(base, corrections(SLANG, AGREE) + corrections(["もぐぺかも"], DISAGREE)).layer
    assert labels(base, layer, "これはもぐぺ") == (AGREE,)


def test_one_sentence_corrected_many_times_makes_no_word(base):
    layer = learn(base, corrections(["駐輪場の屋根"] * 5, AGREE)).layer
    assert (labels(base, layer, "駐輪場の屋根"), layer.words) == ((AGREE,), {})


def test_a_topic_with_varied_emojis_makes_no_word(base):
    texts = [f"{number}番のヌプラ" for number in range(9)]
    lessons = [
        post
        for row, text in enumerate(texts)
        for post in corrections([text], LABELS[row % 3], judged=(LABELS[row % 3],))
    ]
    assert learn(base, lessons).layer.words == {}


def test_a_rejected_label_leaves_the_sentence_and_other_labels_stay_open(base):
    layer = learn(
        base, corrections(["だから何？"], judged=(QUESTION,)) + corrections(["いつ？"], AGREE, judged=(AGREE,))
    )
    assert labels(base, layer.layer, "だから何？") == ()
    assert labels(base, layer.layer, "いつ？") == (AGREE, QUESTION)


def test_plain_english_needs_more_examples_than_a_new_word(base):
    def taught(phrase, count):
        texts = [f"{number} {phrase} {number + 100}" for number in range(count)]
        return labels(base, learn(base, corrections(texts, AGREE)).layer, f"that {phrase} then")

    assert [taught("zorbe", 3), taught("ship green", 3), taught("ship green", 8)] == [(AGREE,), (), (AGREE,)]


def test_many_emojis_of_one_label_do_not_spread_it_to_other_sentences(base):
    texts = list(dict.fromkeys(example.text for example in bundled_examples()))[:300]
    layer = learn(base, corrections(texts[:200], AGREE, judged=(AGREE,))).layer
    assert sum(AGREE in reading.labels for reading in read(base, layer, *texts[200:])) <= 2


def test_the_check_set_refuses_a_harmful_layer(base):
    lesson = learn(base, corrections([example.text for example in check_examples()[::3]], DISAGREE))
    assert lesson.layer is None
    assert lesson.check_after < lesson.check_before - CHECK_TOLERANCE


def test_nothing_to_learn_from_gives_no_layer(base):
    lesson = learn(base, corrections(["https://a.example"], AGREE) + corrections(["はい"], judged=()))
    assert (lesson.layer, lesson.examples) == (None, 0)


def test_the_same_examples_give_the_same_layer(base):
    lessons = corrections(SLANG, AGREE) + corrections(["雨ですね", "傘は？"], Label.OPINION)
    first, second = (read(base, learn(base, lessons).layer, "もぐぺ", "雨かな") for _ in range(2))
    assert [each.scores.tolist() for each in first] == [each.scores.tolist() for each in second]


def test_one_workspace_changes_nothing_in_another(base, layer):
    other = learn(base, corrections(SLANG, DISAGREE)).layer
    assert (labels(base, layer, "これはもぐぺ"), labels(base, other, "これはもぐぺ")) == ((AGREE,), (DISAGREE,))


def test_a_layer_is_small_holds_no_sentence_and_is_kept_by_nothing_else(base):
    lessons = [post for each in check_examples()[:200] for post in corrections([each.text], *each.labels)]
    layer = learn(base, lessons + corrections(["暗証番号は四六四九"], Label.INFORMATION)).layer
    contents = pickle.dumps(layer)
    assert len(contents) < 500_000
    assert "四六四九".encode() not in contents.replace(b" ", b"")
    verdict = weakref.ref(next(iter(layer.memory.values())))
    del layer
    gc.collect()
    assert verdict() is None


@given(st.lists(st.text(st.characters(), max_size=30) | st.sampled_from([*SLANG, "\ud800", "あ" * 50_000]), max_size=4))
def test_any_text_reads_the_same_alone_and_in_a_batch(base, layer, texts):
    for text, together in zip(texts, read(base, layer, *texts), strict=True):
        (alone,) = read(base, layer, text)
        assert (alone.labels, alone.scores.tolist()) == (together.labels, together.scores.tolist())
        assert 0 <= alone.scores.min() <= alone.scores.max() <= 1


def test_review_puts_a_real_doubt_before_faint_ones_and_certainty():
    doubt, faint, sure = np.array([[0.45] + [0.01] * 6, [0.1] * 7, [0.99] + [0.01] * 6])
    assert review_priority(doubt) > review_priority(faint) > review_priority(sure) > review_priority(np.zeros(7)) == 0
