"""`yoriai digest` and `yoriai demo`, from a file to the output. A model that reads punctuation keeps them quick."""

import json

import numpy as np
import pytest
from typer.testing import CliRunner

from yoriai.adapters.cli import discussions
from yoriai.adapters.cli.main import app
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.reading import Reading

TOWN = """id,time,author,url,text
1,2026-03-01 10:00,佐藤花子,https://chat.example/1,集会所の入口に段差はありますか？
2,2026-04-06 10:00,林,https://chat.example/2,祭りの保険は誰が手配しますか？
3,2026-04-08 23:30,森,https://chat.example/3,佐藤さん、会場の駐車場は何台ですか？
4,2026-04-12 10:00,小川,https://chat.example/4,屋台の電源は足りますか？
"""


class Punctuation:
    def read(self, passages, progress):
        found = [
            [(Label.QUESTION,) if text.endswith(("?", "？")) else () for text in each.sentences] for each in passages
        ]
        return [[Reading(np.float32([label in its for label in LABELS]), its, its) for its in each] for each in found]


@pytest.fixture
def yoriai(monkeypatch):
    monkeypatch.setattr(discussions, "load_model", lambda name, progress: Punctuation())
    return lambda *arguments: CliRunner().invoke(app, list(arguments), catch_exceptions=False)


@pytest.fixture
def digest(yoriai, tmp_path):
    def run(*options, table=TOWN):
        file = tmp_path / "town.csv"
        file.write_text(table, encoding="utf-8")
        return yoriai("digest", str(file), "--no-survey", "--timezone", "Asia/Tokyo", *options)

    return run


def test_without_dates_it_covers_the_whole_file_in_its_own_language(digest):
    result = digest()
    assert result.stdout.startswith("town のまとめ  2026/3/1(日)〜4/12(日)\n4件・4人\n")
    assert "❓「祭りの保険は誰が手配しますか？」 林・初投稿・4/6 ↗ https://chat.example/2\n" in result.stdout
    long = "author,text\n" + "".join(f"m{number},{number}号室の鍵は誰が持っていますか？\n" for number in range(12))
    assert digest(table=long).stdout.count("号室") == 10 and "--all" in digest(table=long).stderr
    assert digest("--all", table=long).stdout.count("号室") == 12
    assert digest(table="text\nWhere is the spare key?\n").stdout.startswith("Digest of town\n1 message\n")


@pytest.mark.parametrize(
    ("options", "messages"),
    [
        (["--since", "2026-04-06", "--until", "2026-04-08"], 2),
        (["--since", "2026/4/6", "--until", "2026-04-08 12:00"], 1),
        (["--since", "2026-04-08T14:00Z"], 2),
        (["--since", "4/7", "--until", "4/8"], 1),
        (["--since", "7d"], 3),
        (["--since", "3d", "--until", "2026-04-08"], 2),
        (["--until", "7d"], 1),
        (["--since", "2027-01-01"], 0),
    ],
)
def test_a_period_is_read_against_the_export(digest, options, messages):
    assert json.loads(digest("--format", "json", *options).stdout)["activity"]["messages"] == messages


def test_json_gives_the_page_that_is_shown(digest):
    record, shown = json.loads(digest("--format", "json").stdout), digest().stdout
    assert [each["id"] for each in record["waiting"]] == ["1", "2", "3", "4"]
    assert {each["id"] for each in record["questions"]} == {"1", "2", "3", "4"}
    places = [shown.index(each["text"]) for each in record["first_page"]]
    assert len(places) == 4 and places == sorted(places)
    assert [each.get("waiting", False) for each in record["first_page"]] == [False, True, True, True]


def test_only_the_whole_json_reads_back_to_the_oldest_waiting_question(digest):
    def waiting(*options):
        return [each["id"] for each in json.loads(digest("--format", "json", *options).stdout)["waiting"]]

    assert waiting("--since", "2026-04-12") == ["2", "3", "4"]
    assert waiting("--since", "2026-04-12", "--all") == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    ("options", "table", "cause"),
    [
        (["--since", "soon"], TOWN, "--since: cannot read 'soon'"),
        (["--until", "2026-02-30"], TOWN, "--until: cannot read"),
        (["--since", "2026-05-01", "--until", "2026-04-01"], TOWN, "later than"),
        (["--since", "7d"], "text\nhello\n", "no times"),
    ],
)
def test_a_period_that_cannot_work_names_the_cause(digest, options, table, cause):
    with pytest.raises(YoriaiError, match=cause):
        digest(*options, table=table)


@pytest.mark.parametrize("output", ["text", "markdown", "json", "html"])
def test_pseudonyms_leave_no_name_or_link_in_any_format(digest, output):
    options = "--format", output, "--since", "2026-04-06"
    revealing = "佐藤", "林", "森", "小川", "chat.example"
    plain, masked = digest(*options).stdout, digest(*options, "--pseudonyms").stdout
    assert all(word in plain for word in revealing)
    assert not any(word in masked for word in revealing)
    assert "参加者1さん、会場の駐車場" in masked


def test_pseudonyms_cover_the_real_names_and_the_silent_members_of_a_slack_export(yoriai, tmp_path):
    users = [
        {"id": "U1", "real_name": "山田 花子", "profile": {"display_name": "hana"}},
        {"id": "U2", "profile": {"real_name": "Priya Raman"}},
        {"id": "U3", "real_name": "Max Key"},
    ]
    posts = [{"user": "U1", "ts": "1775437200.0", "text": "山田です、spare key は Priya が持っていますか？"}]
    (tmp_path / "hall").mkdir()
    files = {"users": users, "channels": [{"id": "C1", "name": "hall"}], "hall/2026-04-06": posts}
    for name, records in files.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(records), encoding="utf-8")
    masked = yoriai("digest", str(tmp_path), "--pseudonyms").stdout
    assert "「参加者1です、spare key は" in masked and "Priya" not in masked


def test_the_report_takes_a_title(digest):
    assert "<h1>祭り &amp; 防災</h1>" in digest("--format", "html", "--title", "祭り & 防災").stdout


@pytest.mark.parametrize(("language", "question"), [("ja", "防災訓練"), ("en", "flood drill")])
def test_the_demo_needs_no_file(yoriai, language, question):
    assert question in yoriai("demo", "--language", language).stdout
    assert yoriai("demo", "--language", language, "--format", "html").stdout.startswith("<!doctype html>")
