"""With `model = "paper"`, corrections retrain the forests. A small corpus stands in for the bundled one."""

from dataclasses import replace

from tests.learning.lessons import SLANG, corrections, labels
from tests.paper.corpora import small_corpus
from yoriai.classifier.corpus.examples import examples_of
from yoriai.classifier.labels import Label
from yoriai.classifier.learning import learn, lessons
from yoriai.classifier.paper import bundled, forests
from yoriai.classifier.paper.recipe import RECIPES
from yoriai.classifier.paper.training import fit_forests, parse_examples


def test_corrections_retrain_the_forests_with_channels_as_themes(monkeypatch):
    corpus, fitted_on = examples_of(small_corpus()), []
    parses = parse_examples(corpus)

    def fit_and_note(recipe, examples, *arguments, **options):
        fitted_on.extend(examples)
        return fit_forests(recipe, examples, *arguments, **options)

    monkeypatch.setattr(forests, "_TREES", 20)
    monkeypatch.setattr(bundled, "bundled_examples", lambda: corpus)
    monkeypatch.setattr(bundled, "_bundled_parses", lambda: parses)
    monkeypatch.setattr(bundled, "fit_forests", fit_and_note)
    monkeypatch.setattr(lessons, "check_examples", lambda: corpus[::4])
    shipped = fit_forests(replace(RECIPES["paper"], drop=70), corpus, parses, n_jobs=1)
    base = bundled.BundledForests(shipped.recipe, shipped.japanese, shipped.other)

    taught = corrections(SLANG, Label.DISAGREE) + corrections(["雨です。"], Label.INFORMATION, theme="annex")
    layer = learn(base, taught).layer
    assert {example.theme for example in fitted_on} == {"hall", "annex"} | {example.theme for example in corpus}
    assert layer.model.base.japanese is not base.japanese
    assert Label.DISAGREE in labels(base, layer, "これはもぐぺ")
