"""α, β and the gain, against examples worked out on paper."""

import math

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.base import clone

from yoriai.classifier.paper.features import Alpha, Beta, Length, Ngrams
from yoriai.classifier.paper.gain import GainFilter, information_gain
from yoriai.classifier.paper.morphemes import Morpheme, Parsed, clean
from yoriai.classifier.paper.pipeline import build_pipeline
from yoriai.classifier.paper.recipe import RECIPES


def sentence(written):
    """From surface:base:depth triples."""
    morphemes = [
        Morpheme(surface, base, int(depth)) for surface, base, depth in (m.split(":") for m in written.split())
    ]
    return Parsed(tuple(morphemes), sum(len(morpheme.surface) for morpheme in morphemes))


# 私は → 賛成します ← 案に ← この
AGREEING = sentence("私:私:1 は:は:1 この:この:2 案:案:1 に:に:1 賛成:賛成:0 し:する:0 ます:ます:0")
REPORTING = sentence("賛成:賛成:2 し:する:2 た:た:2 人:人:1 が:が:1 多い:多い:0")


def counts(counter, parsed):
    row = counter.fit_transform([parsed]).toarray()[0]
    return dict(zip(counter.vocabulary_, row, strict=True))


def test_alpha_drops_deep_bunsetsu_joins_the_rest_and_uses_base_forms():
    assert set(counts(Alpha(sizes=(2,)), AGREEING)) == {"私 は", "は 案", "案 に", "に 賛成", "賛成 する", "する ます"}
    assert set(counts(Alpha(depth=0), AGREEING)) == {"賛成 する", "する ます", "賛成 する ます"}
    assert len(counts(Alpha(), AGREEING)) == 6 + 5 + 4


def test_beta_tells_the_same_words_apart_by_depth():
    assert set(counts(Beta(sizes=(2,)), REPORTING)) == {
        "賛成/2 し/2",
        "し/2 た/2",
        "た/2 人/1",
        "人/1 が/1",
        "が/1 多い/0",
    }
    assert "賛成/0 し/0" in counts(Beta(), AGREEING)
    assert Beta().fit([AGREEING]).transform([REPORTING]).sum() == 0
    assert Ngrams().fit([AGREEING]).transform([REPORTING]).sum() == 1


def test_repeated_ngrams_are_counted():
    assert counts(Ngrams(sizes=(2,)), sentence("はい:はい:0 はい:はい:0 はい:はい:0")) == {"はい はい": 2}


def test_length_is_in_characters():
    assert Length().transform([AGREEING, REPORTING]).tolist() == [[11], [8]]


@pytest.mark.parametrize(
    ("written", "cleaned"),
    [
        ("「賛成」、です♪👍。", "賛成です。"),
        ("ホントに？！", "ホントに?!"),
        ("うーん・・・", "うーん…"),
        ("ｖ１．２を使う", "v12を使う"),
    ],
)
def test_symbols_that_end_no_sentence_are_removed(written, cleaned):
    assert clean(written) == cleaned


THEMES = ["bus", "bus", "park", "park"]
#                     everywhere, one theme, two to one, once in each, length
COUNTS = csr_matrix([[1, 5, 1, 1, 9], [1, 1, 1, 0, 0], [1, 0, 1, 1, 0], [1, 0, 0, 0, 0]])


def test_gain_conditions_on_presence_alone():
    two_to_one = 1 + 2 / 3 * math.log2(2 / 3) + 1 / 3 * math.log2(1 / 3)
    assert information_gain(COUNTS, THEMES) == pytest.approx([0, 1, two_to_one, 0, 1])


def test_gain_is_negative_for_a_feature_that_is_spread_more_evenly_than_the_themes():
    gain = information_gain(csr_matrix([[1], [0], [0], [1]]), ["bus", "bus", "bus", "park"])
    assert gain == pytest.approx([0.8113 - 1], abs=1e-4)


@pytest.mark.parametrize(("drop", "kept"), [(0, [0, 1, 2, 3, 4]), (25, [0, 2, 3, 4]), (50, [0, 3, 4]), (100, [4])])
def test_filter_drops_the_highest_gains_and_never_the_length(drop, kept):
    filtered = GainFilter(drop, exempt=1).fit_transform(COUNTS, themes=THEMES)
    assert np.array_equal(filtered.toarray(), COUNTS.toarray()[:, kept])


def test_a_tie_at_the_cut_keeps_the_commoner_feature():
    assert GainFilter(50).fit(COUNTS[:, [3, 0]], themes=THEMES).kept_.tolist() == [1]


def test_a_single_theme_skips_the_filter():
    assert GainFilter(99).fit_transform(COUNTS, themes=["bus"] * 4).shape == COUNTS.shape


def test_the_pipeline_takes_parameters_as_any_estimator_does():
    pipeline = clone(build_pipeline(RECIPES["paper"])).set_params(features__alpha__depth=0, filter__drop=0)
    targets = np.array([[1, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 1, 0]] * 10, dtype=np.int8)
    pipeline.fit([AGREEING, REPORTING] * 10, targets, filter__themes=["bus", "park"] * 10)
    assert np.array_equal(pipeline.predict([AGREEING, REPORTING]), targets[:2])
    assert "私 は" not in pipeline["features"]["alpha"].vocabulary_
