"""A trained folder of each released format loads and tags."""

import pytest

from tests.formats.sample_folders import folder_of
from yoriai.classifier.folder import FORMAT_VERSION
from yoriai.classifier.labels import Label
from yoriai.classifier.models import load_model
from yoriai.classifier.reading import Passage

pytestmark = pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))


def read(kind, version, *texts):
    return load_model(str(folder_of(kind, version))).read([Passage(texts)])[0]


def test_forests_tag_both_languages(version):
    expected = {
        "駅の案に賛成します。": Label.AGREE,
        "駅はいつ変わりますか？": Label.QUESTION,
        "駅を増やしてはどうでしょう。": Label.SUGGESTION,
        "I agree about the station.": Label.AGREE,
        "When will our station change?": Label.QUESTION,
    }
    assert [each.labels for each in read("forests", version, *expected)] == [(label,) for label in expected.values()]


def test_a_layer_keeps_its_words_and_sentences_over_a_later_encoder(version):
    slang, remembered = read("layer", version, "これはもぐぺ", "鍵は金庫の中です")
    assert Label.DISAGREE in slang.labels
    assert remembered.labels == (Label.SUGGESTION,)
