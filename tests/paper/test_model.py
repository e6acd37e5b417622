from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.ensemble import RandomForestClassifier

from tests.paper.corpora import small_corpus
from yoriai.classifier.corpus.examples import examples_of
from yoriai.classifier.labels import Label
from yoriai.classifier.paper import gain, parsing
from yoriai.classifier.paper.forests import NEVER, LabelForests, choose_thresholds
from yoriai.classifier.paper.pipeline import ngram_counters
from yoriai.classifier.paper.recipe import RECIPES
from yoriai.classifier.paper.training import leave_one_theme_out
from yoriai.classifier.paper.trees import Trees, probabilities
from yoriai.classifier.reading import Passage


def labels(model, *texts):
    return [reading.labels for reading in model.read([Passage(texts)])[0]]


def test_phrasing_carries_over_to_a_new_topic(model):
    assert labels(model, "図書館の案に賛成します。", "図書館はいつ変わりますか？") == [
        (Label.AGREE,),
        (Label.QUESTION,),
    ]


def test_the_filter_removes_topic_words(model):
    ngrams = [ngram for counter in ngram_counters(model.japanese).values() for ngram in counter.vocabulary_]
    assert "賛成 する" in ngrams
    assert not any("バス" in ngram for ngram in ngrams)


def test_a_japanese_corpus_still_gives_a_model_that_reads_english(model):
    assert Label.QUESTION in labels(model, "Does anyone know when it starts?")[0]


def test_empty_text_gets_no_label_and_other_languages_no_emoji(model):
    empty, korean = model.read([Passage(("", "언제 시작합니까?")), Passage(())])[0]
    assert (empty.labels, empty.scores.sum(), korean.confident) == ((), 0, ())


def test_a_reading_does_not_depend_on_its_batch(model):
    texts = "I agree.", "公園を増やしてはどうでしょう。", "", "なるほど"
    together = model.read([Passage(texts)])[0]
    for text, reading in zip(texts, together, strict=True):
        assert np.array_equal(model.read([Passage((text,))])[0][0].scores, reading.scores)


def test_plain_arrays_predict_as_scikit_learn_does():
    chance = np.random.default_rng(0)
    features = csr_matrix(chance.poisson(0.5, (200, 12)).astype(np.float32))
    forest = RandomForestClassifier(10, random_state=0).fit(features[:100], chance.random(100) < 0.4)
    ours = probabilities([Trees.from_sklearn(forest.estimators_)], features)
    assert ours[:, 0] == pytest.approx(forest.predict_proba(features)[:, 1], abs=1e-6)


def test_a_label_that_was_not_judged_is_not_learned_as_absent():
    features = csr_matrix([[1.0]] * 70 + [[0.0]] * 20)
    targets = np.array([[1]] * 10 + [[-1]] * 60 + [[0]] * 20, dtype=np.int8)
    assert LabelForests().fit(features, targets).predict_proba(features[:1])[0, 0] > 0.9


def test_thresholds_serve_f1_and_precision():
    votes = np.array([0.9] * 10 + [0.3] * 10 + [0.2] * 30)
    assert choose_thresholds(votes, np.arange(50) < 20) == (0.3, 0.7)
    assert choose_thresholds(votes, np.arange(50) % 2 == 0)[1] == NEVER


def test_each_fold_fits_its_own_filter_and_each_sentence_is_parsed_once(monkeypatch):
    parsed, filtered = [], []
    parse, information_gain = parsing.parse, gain.information_gain
    monkeypatch.setattr(parsing, "parse", lambda texts: parsed.extend(texts) or parse(texts))
    monkeypatch.setattr(
        gain, "information_gain", lambda c, themes: filtered.append(set(themes)) or information_gain(c, themes)
    )
    examples = examples_of(small_corpus())
    report = leave_one_theme_out(replace(RECIPES["paper"], drop=70), examples)
    assert sorted(parsed) == sorted(example.text for example in examples)
    assert sorted(map(sorted, filtered)) == [["bus", "lunch"], ["bus", "park"], ["lunch", "park"]]
    assert report.macro_f1 > 0.9
