from dataclasses import replace

import pytest

from tests.paper.corpora import small_corpus
from yoriai.classifier.corpus.examples import examples_of
from yoriai.classifier.paper import forests
from yoriai.classifier.paper.recipe import RECIPES
from yoriai.classifier.paper.training import train_forests


@pytest.fixture(autouse=True, scope="module")
def small_forests():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(forests, "_TREES", 30)
        yield


@pytest.fixture(scope="module")
def model():
    return train_forests(replace(RECIPES["paper"], drop=70), examples_of(small_corpus()))
