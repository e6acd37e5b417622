from random import Random

import numpy as np
import pytest

from yoriai.classifier.corpus.jsonl import WRITTEN, read_corpus
from yoriai.classifier.corpus.records import Post, Sentence
from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.links.parameters import Parameters
from yoriai.classifier.links.remarks import Remark
from yoriai.classifier.links.scoring import score_links
from yoriai.classifier.links.training.channels import Channel, Genre, read_channels
from yoriai.classifier.links.training.noticeboard import as_noticeboard
from yoriai.classifier.links.training.unseen import as_if_unseen
from yoriai.classifier.reading import Reading
from yoriai.classifier.text.sentences import prose


@pytest.fixture(scope="module")
def discussions():
    files = sorted(WRITTEN.glob("ja/decide-*.jsonl"))[:4]
    return [Channel(Genre.SLACK, read_corpus([file])) for file in files]


class Oracle:
    """A model that knows the labels."""

    def __init__(self, channels):
        self.labels = {
            prose(s.text): s.labels for channel in channels for post in channel.posts for s in post.sentences
        }

    def read(self, passages, progress):
        def reading(text):
            labels = self.labels[text]
            scores = np.array([0.9 if label in labels else 0.05 for label in LABELS], dtype=np.float32)
            return Reading(scores, labels, labels, np.random.default_rng(len(text)).normal(size=60).astype(np.float32))

        return [[reading(text) for text in passage.sentences] for passage in passages]


def test_training_learns_to_link_unseen_channels_and_repeats_exactly(discussions, tmp_path, monkeypatch):
    pytest.importorskip("torch").set_num_threads(1)
    from yoriai.classifier.links.training import pipeline, validation

    monkeypatch.setattr(pipeline, "NETWORKS", 2)
    monkeypatch.setattr(validation, "NETWORKS_A_FOLD", 1)
    (first, trials), (second, _) = (pipeline.train(discussions, Oracle(discussions), seed=1) for _ in range(2))
    assert score_links(*validation.linked(trials, first.thresholds)).responses.f1 > 0.4

    first.save(tmp_path / "weights.npz")
    loaded = Parameters.load(tmp_path / "weights.npz")
    assert loaded.thresholds == second.thresholds
    assert np.array_equal(loaded.projection.axes, second.projection.axes.astype(np.float16))
    for stored, trained in zip(loaded.networks, second.networks, strict=True):
        assert all(np.array_equal(stored[name], trained[name].astype(np.float16)) for name in trained)


def test_two_stretches_of_a_channel_share_a_fold():
    pytest.importorskip("torch")
    from yoriai.classifier.links.training.validation import folds_of

    folds = folds_of([Channel(Genre.SLACK, [Post(theme, "1", ())]) for theme in ("a", "b", "a-2", "c", "d")])
    assert sorted(map(sorted, folds)) == [["a", "a-2"], ["b"], ["c"], ["d"]]


def test_learned_sentences_take_the_scores_of_unseen_ones_in_their_own_order():
    scores = [("learned", 0.99), ("learned", 0.98), ("slack-general", 0.3), ("slack-general", 0.7)]
    posts = [Post(theme, str(score), (Sentence("?", (Label.QUESTION,)),)) for theme, score in scores]
    remarks = [Remark(str(score), ("?",), [[score] * len(LABELS)]) for _, score in scores]
    column = LABELS.index(Label.QUESTION)
    assert [each.scores[0][column] for each in as_if_unseen(posts, remarks)] == pytest.approx([0.6, 0.4, 0.3, 0.7])


@pytest.mark.parametrize("seed", range(3))
def test_a_noticeboard_keeps_each_response_after_its_target_and_leaves_some_out(discussions, seed):
    posts = discussions[0].posts
    view = as_noticeboard(posts, [Remark(post.id, (), []) for post in posts], Random(seed))
    order = [remark.id for remark in view]
    assert 5 < len(set(order)) == len(order) < len(posts)
    assert all(order.index(each.reply_to) < order.index(each.id) for each in view if each.reply_to)


def test_every_link_to_learn_from_points_to_an_earlier_post(shared):
    channels = read_channels(shared / "corpus")
    assert {channel.genre for channel in channels} == set(Genre)
    for channel in channels:
        earlier = set()
        for post in channel.posts:
            assert {link.to for link in post.links or ()} <= earlier, post.id
            earlier.add(post.id)
