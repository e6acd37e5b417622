import pytest

from yoriai.classifier.corpus.evaluation import Tally, score_labels
from yoriai.classifier.corpus.records import Post, Sentence
from yoriai.classifier.labels import Label

A, D, Q = Label.AGREE, Label.DISAGREE, Label.QUESTION


def post(*sentences, judged=None):
    return Post("bus", "1", sentences, judged=judged)


def test_figures_match_a_count_on_paper():
    truth = [(A,), (A,), (A, Q), (), (D,)]
    report = score_labels([post(*(Sentence("文", labels) for labels in truth))], [(A,), (), (Q,), (A,), ()])
    agree = report.by_label[A]
    assert (agree.precision, agree.recall, agree.f1) == pytest.approx((1 / 2, 1 / 3, 2 / 5))
    # Disagree stands beside the macro figure, and labels without an example stay out of it.
    assert report.macro_f1 == pytest.approx((2 / 5 + 1) / 2)


def test_labels_that_were_not_judged_count_neither_way():
    posts = [post(Sentence("一", (A,)), Sentence("二", (), judged=(Q,)), Sentence("三", judged=()), judged=(A,))]
    report = score_labels(posts, [(A, Q)] * 3)
    assert (report.by_label[A], report.by_label[Q], report.sentences) == (Tally(1, 1, 1), Tally(0, 1, 0), 2)


def test_a_prediction_is_needed_for_every_sentence():
    with pytest.raises(ValueError, match="1 predictions for 2 sentences"):
        score_labels([post(Sentence("一"), Sentence("二"))], [()])
