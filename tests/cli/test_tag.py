import csv
import io
import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from tests.exports.samples import SLACK, write, zipped
from yoriai.adapters.cli.main import app
from yoriai.adapters.exports.tables import write_table
from yoriai.classifier.labels import LABELS

COMMAND = [sys.executable, "-c", "from yoriai.adapters.cli.main import main; main()", "tag"]
TABLE = """id,time,author,text,reply_to
1,2026-04-06 09:47,森,締切はいつですか？
2,2026-04-06 10:00,林,金曜日です。遅れないで。,1
"""


def tag(*arguments, stdin=None):
    result = CliRunner().invoke(app, ["tag", "--model", "ngrams", *map(str, arguments)], stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_text_shows_each_sentence_under_its_author(tmp_path):
    lines = tag(write(tmp_path / "a.csv", TABLE), "--timezone", "Asia/Tokyo").splitlines()
    assert lines[:4] == ["森  2026-04-06 09:47", "  [question] 締切はいつですか？", "", "林  2026-04-06 10:00"]


def test_standard_input_is_one_message_a_line():
    posts = [
        json.loads(line) for line in tag("-", "--format", "jsonl", stdin="はい。\n\nhttps://a.example\n").splitlines()
    ]
    assert [(post["id"], len(post["sentences"])) for post in posts] == [("1", 1), ("3", 0)]


def test_jsonl_is_the_corpus_format_and_tags_to_itself(tmp_path):
    output = tag(write(tmp_path / "bus.csv", TABLE), "--format", "jsonl", "--timezone", "Asia/Tokyo")
    question, answer = map(json.loads, output.splitlines())
    assert (question["theme"], question["origin"], question["time"]) == ("bus", "file", "2026-04-06T09:47:00+09:00")
    assert list(question["sentences"][0]["scores"]) == list(LABELS)
    assert [link["to"] for link in answer["links"]] == ["1"]
    assert tag(write(tmp_path / "out.jsonl", output), "--format", "jsonl") == output


def test_csv_opens_in_japanese_excel_and_holds_no_formula(tmp_path):
    output = tag(write(tmp_path / "a.csv", "author,text\n@me,=1+1\n"), "--format", "csv")
    assert output.startswith("\ufeff")
    [row] = csv.DictReader(io.StringIO(output[1:]))
    assert (row["author"], row["text"]) == ("'@me", "'=1+1")


@pytest.mark.parametrize("output", ["text", "jsonl", "csv"])
def test_control_characters_never_reach_the_terminal(tmp_path, output):
    odd = "a\x1b[2J\x07\x9b\u202e\ud800b"
    post = {"theme": odd, "id": odd, "author": odd, "sentences": [{"text": odd}]}
    printed = tag(write(tmp_path / "a.jsonl", json.dumps(post)), "--format", output)
    assert not set(printed) & set("\x1b\x07\x9b\u202e\ud800")
    assert output != "jsonl" or json.loads(printed)["sentences"][0]["text"] == odd


def test_no_message_stops_a_run():
    lines = ["あ" * 20_000, "\ufdfa" * 2_000, "「" * 5_000 + "あ", "\u200b", "𠮷" * 100, "`a`?"]
    assert len(tag("-", "--format", "jsonl", stdin="\n".join(lines)).splitlines()) == len(lines)


def test_private_channels_are_tagged_only_by_name(tmp_path):
    path = zipped(tmp_path / "a.zip", SLACK)
    assert "secret" not in tag(path)
    assert "secret" in tag(path, "--channel", "board")


def test_a_closed_pipe_ends_quietly(tmp_path):
    arguments = [*COMMAND, "--model", "ngrams", write(tmp_path / "a.csv", TABLE)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"pipe" not in process.stderr.read().lower()
    assert process.returncode == 0


def test_a_mistake_is_one_line_on_standard_error():
    result = subprocess.run([*COMMAND, "a.csv", "--timezone", "Tokyo"], capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "no time zone 'Tokyo'" in result.stderr


def test_help_imports_no_heavy_library():
    result = subprocess.run([COMMAND[0], "-X", "importtime", *COMMAND[1:-1], "--help"], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"spacy", "sklearn", "onnxruntime"}


def test_tagging_a_conversation_imports_no_digest(tmp_path):
    write_table(tmp_path / "a.csv", [["author", "text"], ["ann", "Where is it?"], ["ann", "Does anyone know?"]])
    command = [COMMAND[0], "-X", "importtime", *COMMAND[1:], tmp_path / "a.csv", "--format", "csv"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Where is it?" in result.stdout and "yoriai.bot.analysis" in result.stderr
    assert "yoriai.bot.digest" not in result.stderr


def test_hard_text_is_tagged_and_asks_nothing_that_the_writer_did_not(shared, tmp_path):
    cases = [json.loads(line) for line in (shared / "hard-text.jsonl").read_text(encoding="utf-8").splitlines()]
    write_table(tmp_path / "a.csv", [["id", "text"], *([case["why"], case["text"]] for case in cases)])
    posts = map(json.loads, tag(tmp_path / "a.csv", "--format", "jsonl").splitlines())
    found = {post["id"]: post["sentences"] for post in posts}
    for case in cases:
        sentences = found.get(case["why"], [])
        assert len(sentences) == case.get("sentences", len(sentences)), case["why"]
        assert not {label for sentence in sentences for label in sentence["labels"]} & set(case.get("never", ()))
