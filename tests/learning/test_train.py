"""`yoriai train` over the real encoder."""

import pytest
from typer.testing import CliRunner

from tests.learning.lessons import SLANG, corrections, read
from yoriai.adapters.cli.main import app
from yoriai.bot.domain.messages import Origin
from yoriai.classifier import encoder as encoder_package
from yoriai.classifier.corpus.bundled import check_examples
from yoriai.classifier.corpus.jsonl import dump_post
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.folder import read_folder
from yoriai.classifier.labels import Label
from yoriai.classifier.learning import learn, storage
from yoriai.classifier.models import load_model
from yoriai.classifier.reading import Passage

LESSONS = corrections(SLANG, Label.DISAGREE) + corrections(["鍵は金庫の中です。"], Label.INFORMATION)


@pytest.fixture(scope="module", autouse=True)
def encoder():
    """Loaded once, so that the check set is read once."""
    loaded = encoder_package.load_encoder()
    with pytest.MonkeyPatch.context() as patch:
        for module in encoder_package, storage:
            patch.setattr(module, "load_encoder", lambda progress: loaded)
        yield loaded


def yoriai(*arguments, stdin=None):
    return CliRunner().invoke(app, list(map(str, arguments)), stdin, catch_exceptions=False)


def train(folder, posts, *options):
    (folder / "corpus.jsonl").write_text("\n".join(map(dump_post, posts)), encoding="utf-8")
    result = yoriai("train", folder / "corpus.jsonl", "--out", folder / "model", *options)
    assert result.exit_code == 0, result.output
    return " ".join(result.stderr.split())


def tagged(folder, text):
    return yoriai("tag", "-", "--model", folder / "model", stdin=text).stdout


def test_train_builds_the_bots_layer_and_tag_uses_it(tmp_path, encoder):
    train(tmp_path, LESSONS)
    texts = ("これはもぐぺ", "鍵は金庫の中です", "明日は晴れるかな")
    from_folder = load_model(str(tmp_path / "model")).read([Passage(texts)])[0]
    in_bot = read(encoder, learn(encoder, LESSONS).layer, *texts)
    assert [each.scores.tolist() for each in from_folder] == [each.scores.tolist() for each in in_bot]
    assert "disagree" in tagged(tmp_path, "これはもぐぺ")
    assert not any("金庫".encode() in file.read_bytes().replace(b" ", b"") for file in (tmp_path / "model").iterdir())


def test_discord_posts_teach_only_with_permission(tmp_path):
    posts = corrections(SLANG, Label.DISAGREE, origin=Origin.DISCORD) + LESSONS[-1:]
    assert "Left out 5 of 6 posts" in train(tmp_path, posts)
    assert not read_folder(tmp_path / "model").settings["words"]
    train(tmp_path, posts, "--training-permitted")
    assert "disagree" in tagged(tmp_path, "これはもぐぺ")


def test_harmful_labels_write_nothing(tmp_path):
    questions = [example.text for example in check_examples() if Label.QUESTION in example.labels]
    with pytest.raises(YoriaiError, match="would harm the model"):
        train(tmp_path, corrections(questions, Label.AGREE))
    assert not (tmp_path / "model").exists()
