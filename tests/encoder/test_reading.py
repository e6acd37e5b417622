import json
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from yoriai.classifier.corpus.evaluation import evaluate
from yoriai.classifier.corpus.held_out import CHECK_THEMES
from yoriai.classifier.corpus.jsonl import WRITTEN, read_corpus
from yoriai.classifier.encoder.layout import SHIPPED
from yoriai.classifier.items.parameters import WEIGHTS
from yoriai.classifier.labels import Label
from yoriai.classifier.reading import Passage

TRAINED = dict(json.loads((SHIPPED / "trained-logits.json").read_bytes()))


def read(encoder, *texts):
    """Each as a post of its own."""
    return [reading for [reading] in encoder.read([Passage((text,)) for text in texts])]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("私もその案に賛成です。", Label.AGREE),
        ("いえ、その進め方には反対です。", Label.DISAGREE),
        ("次の集まりは何時からですか？", Label.QUESTION),
        ("掲示板を入口に移してはどうでしょうか。", Label.SUGGESTION),
        ("今の配色は少し見づらいと思います。", Label.OPINION),
        ("市民プールは九月末で閉まるそうです。", Label.INFORMATION),
        ("私は去年その講座を受けました。", Label.EXPERIENCE),
        ("I completely agree with you.", Label.AGREE),
        ("Does anyone know when the hall opens?", Label.QUESTION),
        ("We should move the noticeboard to the entrance.", Label.SUGGESTION),
    ],
)
def test_plain_sentences_take_their_label(encoder, text, label):
    [reading] = read(encoder, text)
    assert label in reading.labels


def test_greetings_and_empty_sentences_take_none(encoder):
    assert [r.labels for r in read(encoder, "おはようございます。", "thanks!", "", " \n")] == [()] * 4
    assert encoder.read([]) == []
    assert encoder.read([Passage(())]) == [[]]


def test_the_onnx_model_agrees_with_the_trained_one(encoder):
    _, logits = encoder.transformer.encode(list(TRAINED))
    ours, trained = expit(logits), expit(np.array(list(TRAINED.values())))
    assert np.abs(ours - trained).mean() < 0.01
    assert ((ours > 0.5) == (trained > 0.5)).mean() > 0.985


def test_a_post_reads_the_same_to_the_bit_alone_in_a_file_and_across_threads(encoder):
    texts = list(TRAINED)
    posts = [Passage(tuple(texts[start : start + 1 + start % 3])) for start in range(40)]
    with ThreadPoolExecutor(3) as pool:
        alone = [reading for [readings] in pool.map(lambda post: encoder.read([post]), posts) for reading in readings]
    for one, together in zip(alone, chain(*encoder.read(posts)), strict=True):
        assert np.array_equal(one.vector, together.vector)
        assert np.array_equal(one.scores, together.scores)


def test_the_rest_of_its_post_bears_on_a_sentence(encoder):
    [alone], [*_, in_a_list] = encoder.read(
        [Passage(("いいですね。",)), Passage(("会場は体育館です。",) * 5 + ("いいですね。",))]
    )
    assert np.array_equal(alone.vector, in_a_list.vector) and alone.scores[0] > in_a_list.scores[0]


def test_themes_that_it_never_saw_score_well(encoder):
    posts = [post for post in read_corpus([WRITTEN]) if post.theme in CHECK_THEMES]
    assert evaluate(encoder, posts).macro_f1 > 0.82


def test_a_long_sentence_keeps_its_ending(encoder):
    opening = "駅前の駐輪場と商店街の通路と公園の入口と" * 400
    proposal, question = read(
        encoder, opening + "学校の前に街灯を増やしてほしいです。", opening + "学校の前は誰が管理していますか？"
    )
    assert Label.SUGGESTION in proposal.labels
    assert Label.QUESTION in question.labels
    assert Label.QUESTION not in proposal.labels


def test_another_language_gets_no_emoji(encoder):
    english, *others = read(encoder, "When does the meeting start?", "¿Cuándo es la reunión?", "会议什么时候开始呢？")
    assert english.confident == (Label.QUESTION,)
    assert [(reading.labels, reading.confident) for reading in others] == [((Label.QUESTION,), ())] * 2


def test_emoji_thresholds_are_the_stricter(encoder):
    assert (encoder.emoji_thresholds > encoder.thresholds).all()


def test_progress_runs_to_its_total(encoder):
    calls = []
    encoder.read([Passage(("はい", "いいえ、違います", "はい"))], lambda _, done, total: calls.append((done, total)))
    assert calls[-1] == (2, 2)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.text(st.characters() | st.sampled_from(["\ud83d", "\0", "\u200b", "ﷺ", "あ", " "]), max_size=40))
def test_any_text_gets_probabilities(encoder, text):
    [reading] = read(encoder, text)
    assert ((reading.scores >= 0) & (reading.scores <= 1)).all()
    assert set(reading.confident) <= set(reading.labels)


def test_the_shipped_files_stay_small():
    assert sum(file.stat().st_size for file in (*SHIPPED.iterdir(), WEIGHTS)) < 20_000_000
