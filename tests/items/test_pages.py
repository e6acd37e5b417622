"""Scoring first pages, from the corpus format to `yoriai evaluate`."""

import json

import pytest
from typer.testing import CliRunner

from yoriai.adapters.cli.main import app
from yoriai.classifier.corpus.jsonl import WRITTEN_ITEMS, dump_post, parse_corpus, read_corpus
from yoriai.classifier.corpus.pages import Claims, PageScore
from yoriai.classifier.corpus.records import MarkedItem, Post, Sentence
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.labels import ItemKind

QUESTION, PROPOSAL, *_, TOPIC = ItemKind


def post(id, author, *texts, item=None):
    return Post("hall", id, tuple(map(Sentence, texts)), author, items=(item,) if item else ())


POSTS = [
    post("1", "a", "Hello all.", "Shall we lock the park?", item=MarkedItem(1, PROPOSAL, 2, backers=("2",))),
    post("2", "b", "Yes please."),
    post("3", "c", "Who has the key?", item=MarkedItem(0, QUESTION, 2, status="answered", answers=("4",))),
    post("4", "a", "I do."),
    post("5", "d", "Is there a ramp?", item=MarkedItem(0, QUESTION, 1, status="waiting")),
]


def shares(*page):
    score = PageScore()
    score.add(page, POSTS)
    return {figure: score.share(figure) for figure in score.wholes}


def test_a_right_page_scores_one_everywhere():
    page = (
        Claims("1", "Shall we lock the park?", PROPOSAL, backers=("2",)),
        Claims("3", "Who has the key?", QUESTION, answer="4"),
        Claims("5", "Is there a ramp?", QUESTION, waiting=True),
    )
    assert set(shares(*page).values()) == {1}


@pytest.mark.parametrize(
    "entry",
    [
        Claims("1", "", QUESTION),
        Claims("1", "", PROPOSAL, waiting=True),
        Claims("1", "", PROPOSAL, objectors=("2",)),
        Claims("3", "", QUESTION, answer="2"),
    ],
)
def test_one_false_claim_spoils_a_worthy_entry(entry):
    found = shares(entry)
    assert (found["worth"], found["good"], found["coverage"]) == (1, 0, 0.5)


def test_a_repeat_or_a_post_without_an_item_is_true_but_not_worth_a_line():
    found = shares(*(Claims(id, "Hello all.", TOPIC) for id in "1124"))
    assert (found["true"], found["worth"], found["named"], found["quote"]) == (1, 0.25, 0, 0)


def test_items_threads_and_reactions_survive_the_corpus_format():
    posts = read_corpus([WRITTEN_ITEMS / "ja/hillside-bus-town-meeting.jsonl"])
    again = list(parse_corpus("\n".join(map(dump_post, posts)).encode(), "again"))
    assert [(it.items, it.thread, it.reactions or None) for it in posts] == [
        (it.items, it.thread, it.reactions) for it in again
    ]
    assert all(any(getattr(it, field) for it in posts) for field in ("items", "thread", "reactions"))


def test_an_item_on_a_sentence_that_is_not_there_is_refused():
    line = {"theme": "t", "id": "1", "sentences": [], "items": [{"sentence": 0, "kind": "news", "worth": 1}]}
    with pytest.raises(YoriaiError, match=r"line 1.*a sentence that the post does not have"):
        list(parse_corpus(json.dumps(line).encode(), "corpus"))


def test_evaluate_scores_the_shipped_models_first_pages():
    files = [str(file) for file in sorted(WRITTEN_ITEMS.glob("*/c*.jsonl"))[:4]]
    lines = CliRunner().invoke(app, ["evaluate", *files], catch_exceptions=False).stdout.splitlines()
    figures = {line.split()[0]: line.split()[1] for line in lines if line.startswith(("good", "coverage"))}
    assert "4 pages" in lines and min(map(float, figures.values())) > 0.7 and len(figures) == 2
