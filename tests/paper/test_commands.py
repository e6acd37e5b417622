import json
import re
import sys
from dataclasses import replace

import pytest

from tests.paper.corpora import small_corpus, write_corpus
from yoriai.adapters.cli.main import main
from yoriai.bot.domain.messages import Origin
from yoriai.classifier.corpus.records import Link, Post, Sentence
from yoriai.classifier.folder import DESCRIPTION
from yoriai.classifier.labels import LinkKind


@pytest.fixture
def yoriai(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    write_corpus(tmp_path / "corpus.jsonl", small_corpus())

    def run(command):
        monkeypatch.setattr(sys, "argv", ["yoriai", *command.split()])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return run


def test_train_then_evaluate(yoriai, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/notes.txt").write_text("mine")
    code, out, err = yoriai("train corpus.jsonl --model paper -d 0 -n 3 -n 2 --tau 70 --out out")
    assert (code, out) == (0, "")
    assert "48 sentences in 3 themes" in err
    assert (tmp_path / "out/notes.txt").read_text() == "mine"
    recipe = json.loads((tmp_path / "out" / DESCRIPTION).read_bytes())["settings"]["japanese"]["recipe"]
    assert (recipe["depth"], recipe["sizes"], recipe["drop"]) == (0, [2, 3], 70)

    code, out, _ = yoriai("evaluate corpus.jsonl --model out")
    assert re.search(r"question +1.000 +1.000 +1.000 +12\n", out)
    assert re.search(r"experience +- +- +- +0\n", out)
    assert "link" not in out

    first, second, *_ = small_corpus(links=())
    write_corpus(tmp_path / "linked.jsonl", [first, replace(second, links=(Link(first.id, LinkKind.SUPPORTS),))])
    assert re.search(r"\nsupports .* 1\n", yoriai("evaluate linked.jsonl --model out")[1])


def test_leaving_out_a_theme_scores_unseen_themes_only(yoriai, tmp_path):
    # The two themes label the same sentences in contrary ways, so only a leak could score.
    posts = small_corpus()
    contrary = [
        Post(
            "contrary",
            post.id,
            tuple(Sentence(s.text, post.sentences[i - 1].labels) for i, s in enumerate(post.sentences)),
        )
        for post in posts
    ]
    write_corpus(tmp_path / "two.jsonl", [replace(post, theme="plain") for post in posts] + contrary)
    assert "macro F1 0.000" in yoriai("evaluate two.jsonl --model ngrams --leave-one-theme-out")[1]


def test_discord_posts_train_only_with_permission(yoriai, tmp_path):
    write_corpus(tmp_path / "discord.jsonl", small_corpus(origin=Origin.DISCORD)[:4])
    code, _, err = yoriai("train discord.jsonl --model ngrams --out out")
    assert code == 1
    assert "Left out 4 of 4 posts" in err
    assert "developer policy" in err
    assert not (tmp_path / "out").exists()
    assert "Left out 4 of 4" in yoriai("evaluate discord.jsonl --model ngrams --leave-one-theme-out")[2]
    assert "16 sentences in 1 theme." in yoriai("train discord.jsonl --model ngrams --out out --training-permitted")[2]


def test_one_short_sentence_is_enough_to_train(yoriai, tmp_path):
    write_corpus(tmp_path / "one.jsonl", [Post("t", "1", (Sentence("賛成", ("agree",)),))])
    assert yoriai("train one.jsonl --model ngrams --out out")[0] == 0
    assert yoriai("evaluate one.jsonl --model out")[0] == 0


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("train corpus.jsonl --model paper --out corpus.jsonl", "is a file"),
        ("train missing.jsonl --model paper --out out", "missing.jsonl: No such file"),
        ("train bare.jsonl --model paper --out out", "No sentence has a label"),
        ("train corpus.jsonl --tau 50 --out out", "--tau does not apply to the model encoder"),
        ("train corpus.jsonl --model ngrams -d 2 --out out", "--depth does not apply"),
        ("evaluate corpus.jsonl --model paper --tau 50", "change training"),
        ("evaluate bare.jsonl --model paper", "nothing to score against"),
        ("evaluate bus.jsonl --model paper --leave-one-theme-out", "at least two themes"),
    ],
)
def test_mistakes_are_explained(yoriai, tmp_path, command, message):
    write_corpus(tmp_path / "bare.jsonl", [Post("bus", "1", (Sentence("賛成です。"),))])
    write_corpus(tmp_path / "bus.jsonl", small_corpus()[:4])
    code, out, err = yoriai(command)
    assert (code, out) == (1, "")
    assert message in err
