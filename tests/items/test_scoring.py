import numpy as np

from yoriai.adapters.scoring import score_model
from yoriai.classifier.corpus.evaluation import Tally
from yoriai.classifier.corpus.records import Link, Post, Sentence
from yoriai.classifier.items.links.scoring import score_links
from yoriai.classifier.labels import LABELS, Label, LinkKind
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


def test_evaluates_each_theme_apart_from_the_models_own_labels():
    posts = [
        said("1", "a", theme="x", text="締切はいつですか？"),
        said("1", "b", theme="y", text="締切は木曜です。"),
        said("2", "c", Link("1", ANSWERS), theme="x", text="締切は金曜です。"),
    ]
    assert score_model(QuestionMarks(), posts).links.responses == Tally(1, 1, 1)
    assert score_model(QuestionMarks(), [Post("t", "1", ())]).links is None
