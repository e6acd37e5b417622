import json
import os
import pickle
from dataclasses import replace

import numpy as np
import pytest
import safetensors.numpy

from tests.paper.corpora import small_corpus
from yoriai.classifier.corpus.examples import examples_of
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.folder import ARRAYS, DESCRIPTION, FORMAT_VERSION, write_folder
from yoriai.classifier.models import load_model
from yoriai.classifier.paper import bundled
from yoriai.classifier.paper.storage import pack_forests
from yoriai.classifier.reading import Passage

PASSAGES = [Passage(("駅の案に賛成します。", "Why not try it?"))]


def scores(model):
    return [(reading.scores.tolist(), reading.labels, reading.confident) for reading in model.read(PASSAGES)[0]]


@pytest.fixture
def folder(model, tmp_path):
    write_folder(tmp_path, pack_forests(model))
    return tmp_path


def test_a_loaded_model_reads_as_the_trained_one(model, folder):
    assert scores(load_model(str(folder))) == scores(model)


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        (ARRAYS, lambda data: data[:-9]),
        (ARRAYS, lambda data: data[:-1] + bytes([data[-1] ^ 1])),
        (DESCRIPTION, lambda data: data[:50]),
        (DESCRIPTION, lambda data: data.replace(b'"depth": 1', b'"depth": 2')),
        (DESCRIPTION, lambda data: b"[]"),
        (DESCRIPTION, lambda data: b"{}"),
        (DESCRIPTION, lambda data: b"[" * 100_000),
        (DESCRIPTION, lambda data: b"\xff\xfe\xfd"),
    ],
)
def test_damage_is_named(folder, name, damage):
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(YoriaiError, match="the model is damaged"):
        load_model(str(folder))


@pytest.mark.parametrize(("name", "message"), [(ARRAYS, f"{ARRAYS} is missing"), (DESCRIPTION, "not a trained model")])
def test_a_missing_file_is_named(folder, name, message):
    (folder / name).unlink()
    with pytest.raises(YoriaiError, match=message):
        load_model(str(folder))


@pytest.mark.parametrize(("array", "value"), [("children", 0), ("children", 10**6), ("column", 10**6), ("roots", -1)])
def test_trees_that_loop_or_point_outside_are_refused(model, tmp_path, array, value):
    trained, name = pack_forests(model), f"japanese.agree.{array}"
    write_folder(tmp_path, replace(trained, arrays={**trained.arrays, name: np.full_like(trained.arrays[name], value)}))
    with pytest.raises(YoriaiError, match="do not form trees"):
        load_model(str(tmp_path))


def test_a_folder_is_json_and_plain_arrays_and_records_its_format(folder):
    assert {file.name for file in folder.iterdir()} == {DESCRIPTION, ARRAYS}
    assert json.loads((folder / DESCRIPTION).read_bytes())["format_version"] == FORMAT_VERSION


def test_a_pickle_in_place_of_the_arrays_is_refused_unrun_even_with_a_true_checksum(model, tmp_path, monkeypatch):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    monkeypatch.setattr(safetensors.numpy, "save", lambda arrays: pickle.dumps(MakesAFolder()))
    write_folder(tmp_path, pack_forests(model))
    with pytest.raises(YoriaiError, match="the model is damaged"):
        load_model(str(tmp_path))
    assert not (tmp_path / "ran").exists()


def test_a_newer_format_asks_for_an_upgrade(folder):
    (folder / DESCRIPTION).write_text(json.dumps({"format_version": 2}))
    with pytest.raises(YoriaiError, match="newer Yoriai"):
        load_model(str(folder))


def test_an_unknown_name_lists_the_models():
    with pytest.raises(YoriaiError, match="encoder, paper, ngrams, word2vec"):
        load_model("papr")


@pytest.mark.parametrize("name", ["ngrams", "word2vec"])
def test_a_built_in_model_is_fitted_once_and_again_if_its_cache_is_damaged(name, tmp_path, monkeypatch):
    monkeypatch.setenv("YORIAI_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(bundled, "bundled_examples", lambda: examples_of(small_corpus()))

    def load():
        tasks = set()
        return scores(load_model(name, lambda task, done, total: tasks.add(task))), "Fitting forests" in tasks

    first, fitted = load()
    assert fitted
    assert load() == (first, False)
    next(tmp_path.rglob(ARRAYS)).write_bytes(b"")
    assert load() == (first, True)
