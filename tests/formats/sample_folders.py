"""Writes a tiny trained folder of each kind in the present format: `python -m tests.formats.sample_folders`.

Run it once for each new format. The folders of a released format are never written again.
"""

from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from tests.learning.lessons import SLANG, Literal, corrections
from tests.paper.corpora import small_corpus
from yoriai.classifier.corpus.examples import examples_of
from yoriai.classifier.folder import FORMAT_VERSION, write_folder
from yoriai.classifier.labels import Label
from yoriai.classifier.learning import learn, storage
from yoriai.classifier.paper import forests
from yoriai.classifier.paper.recipe import RECIPES
from yoriai.classifier.paper.storage import pack_forests
from yoriai.classifier.paper.training import fit_forests, parse_examples


def folder_of(kind, version):
    return Path(__file__).parent / f"{kind}-folder-{version}"


def sample_forests():
    posts = small_corpus()
    for nouns in ("bus", "fare", "route", "stop"), ("park", "lawn", "bench", "pond"), ("lunch", "menu", "milk", "tray"):
        posts += corrections([f"I agree about the {noun}." for noun in nouns], Label.AGREE, theme=nouns[0])
        posts += corrections([f"When will our {noun} change?" for noun in nouns], Label.QUESTION, theme=nouns[0])
    examples = examples_of(posts)
    with patch.object(forests, "_TREES", 20):
        recipe = replace(RECIPES["paper"], drop=70)
        return pack_forests(fit_forests(recipe, examples, parse_examples(examples), n_jobs=1))


def sample_layer():
    lessons = corrections(SLANG, Label.DISAGREE) + corrections(["鍵は金庫の中です。"], Label.SUGGESTION)
    return storage.pack_layer(learn(Literal(), lessons).layer)


if __name__ == "__main__":
    for trained in sample_forests(), sample_layer():
        folder = folder_of(trained.kind, FORMAT_VERSION)
        folder.mkdir()
        write_folder(folder, trained)
