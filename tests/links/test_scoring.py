import numpy as np

from yoriai.classifier.corpus.evaluation import Tally
from yoriai.classifier.corpus.records import Link, Post, Sentence
from yoriai.classifier.labels import LABELS, Label, LinkKind
from yoriai.classifier.links import conversations
from yoriai.classifier.links.parameters import WEIGHTS
from yoriai.classifier.links.scoring import evaluate_links, score_links, score_waiting, waiting
from yoriai.classifier.reading import Reading

ANSWERS, SUPPORTS, OBJECTS, OTHER = LinkKind


def said(id, author, *links, theme="t", text="…", asks=False):
    return Post(theme, id, (Sentence(text, (Label.QUESTION,) * asks),), author, links=links)


class QuestionMarks:
    """A model without vectors whose scores are exactly 0 or 1, as a forest's can be."""

    def read(self, passages, progress):
        def reading(text):
            label = Label.QUESTION if text.endswith("？") else Label.INFORMATION
            return Reading(np.array([each is label for each in LABELS], dtype=np.float32), (label,), (label,))

        return [[reading(text) for text in passage.sentences] for passage in passages]


def test_a_link_is_right_only_with_its_target_and_its_kind():
    posts = [
        said("1", "a"),
        said("2", "b", Link("1", ANSWERS)),
        said("3", "c", Link("2", OBJECTS)),
        said("4", "d", Link("3", OTHER)),
    ]
    report = score_links(posts, [[], [Link("1", ANSWERS)], [Link("1", OBJECTS)], [Link("3", SUPPORTS)]])
    assert report.responses == Tally(right=1, predicted=3, support=2)
    assert report.by_kind[OTHER] == Tally(right=0, predicted=0, support=1)


def test_sure_support_is_right_when_it_backs_the_right_person():
    posts = [said("1", "a"), said("2", "a"), said("3", "b"), *(said(id, "c", Link("1", SUPPORTS)) for id in "456")]
    guesses = [[Link("2", SUPPORTS, sure=True)], [Link("3", SUPPORTS, sure=True)], [Link("1", SUPPORTS)]]
    assert score_links(posts, [[], [], [], *guesses]).sure_supports == Tally(right=1, predicted=2, support=3)


def test_posts_whose_links_were_not_judged_count_neither_way():
    report = score_links([said("1", "a"), Post("t", "2", ())], [[], [Link("1", SUPPORTS, sure=True)]])
    assert (report.responses, report.posts) == (Tally(0, 0, 0), 1)


def test_a_question_waits_until_something_more_than_a_follow_up_points_to_it():
    posts = [said("1", "a", asks=True), said("2", "b", Link("1", OTHER), asks=True), said("3", "c", Link("2", ANSWERS))]
    predicted = [[], [Link("1", OTHER)], []]
    assert score_waiting(posts, waiting(posts, predicted, [True, True, False])) == Tally(
        right=1, predicted=2, support=1
    )


def test_evaluates_each_theme_apart_from_the_models_own_labels():
    posts = [
        said("1", "a", theme="x", text="締切はいつですか？"),
        said("1", "b", theme="y", text="締切は木曜です。"),
        said("2", "c", Link("1", ANSWERS), theme="x", text="締切は金曜です。"),
    ]
    assert evaluate_links(QuestionMarks(), posts).responses == Tally(1, 1, 1)
    assert evaluate_links(QuestionMarks(), [Post("t", "1", ())]) is None


def test_a_post_joins_the_conversation_of_its_closest_tie_and_merges_none():
    posts = [("1", []), ("2", []), ("3", ["2", "1"]), ("4", ["gone", "3"]), ("5", ["gone"])]
    assert conversations(posts) == {"1": "1", "2": "2", "3": "2", "4": "2", "5": "5"}


def test_the_weights_are_small_plain_arrays():
    assert WEIGHTS.stat().st_size <= 320_000
    with np.load(WEIGHTS, allow_pickle=False) as file:
        assert all(np.isfinite(array).all() for array in file.values())
