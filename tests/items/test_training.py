"""Training the item models, on the bundled excerpts and with a sentence model that knows their labels."""

from dataclasses import replace
from datetime import UTC
from random import Random

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from yoriai.adapters.exports.corpus import message_of
from yoriai.bot.analysis.pipeline import tag_messages
from yoriai.classifier.corpus.jsonl import WRITTEN, WRITTEN_ITEMS, read_corpus
from yoriai.classifier.items.appraisal import Appraisal
from yoriai.classifier.items.links.linker import find_leads
from yoriai.classifier.items.parameters import Parameters
from yoriai.classifier.items.remarks import Remark
from yoriai.classifier.items.training.material import FOLDS, Genre, Material, read_material
from yoriai.classifier.items.training.noticeboard import as_noticeboard
from yoriai.classifier.labels import LABELS
from yoriai.classifier.reading import Reading
from yoriai.classifier.text.sentences import prose


class Oracle:
    def __init__(self, posts):
        self.labels = {prose(sentence.text): sentence.labels for post in posts for sentence in post.sentences}

    def read(self, passages, progress):
        def reading(text):
            labels = self.labels[text]
            scores = np.array([0.9 if label in labels else 0.05 for label in LABELS], dtype=np.float32)
            return Reading(scores, labels, labels, np.random.default_rng(len(text)).normal(size=384).astype(np.float32))

        return [[reading(text) for text in passage.sentences] for passage in passages]


def material(file, genre, fold=-1):
    posts = read_corpus([file])
    tagged = tag_messages([message_of(post, UTC) for post in posts], Oracle(posts))
    return Material(genre, posts, [each.remark() for each in tagged], fold=fold)


def test_training_learns_the_worth_of_unseen_posts_and_repeats_exactly(tmp_path, monkeypatch):
    pytest.importorskip("torch").set_num_threads(1)
    from yoriai.classifier.items.training import fit_all

    monkeypatch.setattr(fit_all, "NETWORKS", 1)
    files = sorted(WRITTEN_ITEMS.glob("ja/*.jsonl"))[:17]
    unseen, *seen = (material(file, Genre.EXCERPT, number % FOLDS) for number, file in enumerate(files))
    seen.append(material(WRITTEN / "ja/decide-oncall.jsonl", Genre.WRITTEN))
    for name in "first", "second":
        fit_all.train_items(seen, seed=1).save(tmp_path / name)
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()

    trained = Parameters.load(tmp_path / "first")
    remarks = trained.heads.signalled(unseen.remarks)
    leads = find_leads(remarks, trained.projection, trained.linking)
    appraisal = Appraisal([replace(each, leads=its) for each, its in zip(remarks, leads, strict=True)], trained)
    assert roc_auc_score([any(item.worth for item in post.items) for post in unseen.posts], appraisal.ranks) > 0.8


@pytest.mark.parametrize("seed", range(3))
def test_a_noticeboard_keeps_each_response_after_its_target_and_leaves_some_out(seed):
    posts = read_corpus([WRITTEN / "ja/decide-bakery-prices.jsonl"])
    view = as_noticeboard(posts, [Remark(post.id, (), []) for post in posts], Random(seed))
    order = [remark.id for remark in view]
    assert 5 < len(set(order)) == len(order) < len(posts)
    assert all(order.index(each.reply_to) < order.index(each.id) for each in view if each.reply_to)


def test_every_link_to_learn_from_points_to_an_earlier_post(shared):
    materials = read_material(shared)
    assert {each.genre for each in materials} == set(Genre)
    for each in materials:
        earlier = set()
        for post in each.posts:
            assert {link.to for link in post.links or ()} <= earlier, post.id
            earlier.add(post.id)
