import csv
import io
import json
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.surveys.invented import invented
from yoriai.classifier.errors import YoriaiError

SHEET = [
    ["Name", "Your age group", "group", "Comment"],
    ["Ada Okoro", "20s", "a", "The buses are always late."],
    ["Ben Tariq", "20s", "a", "Please run more buses on Sundays."],
    ["Cy Varga", "60s", "=1+1", "The bus is slow. The library should open later."],
    ["Di Raman", "60s", "b", "My bus never comes."],
    ["Ed Eze", "", "b", "The library needs more books."],
    ["Flo Ito", "60s", "b", "I love the library, as does Okoro."],
    ["Gus Abe", "20s", "b", "I disagree with the new logo by Zuleika."],
    ["Hal Ono", "20s", "b", "None"],
]


@pytest.fixture
def run(yoriai, tmp_path):
    def run(command, *options, rows=SHEET):
        with (tmp_path / "town.csv").open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(rows)
        return yoriai(command, str(tmp_path / "town.csv"), *options)

    return run


@pytest.fixture
def digest(run):
    return lambda *options, **sheet: json.loads(run("digest", "--format", "json", *options, **sheet).stdout)


def test_a_survey_is_told_as_themes_with_requests_first(run):
    result = run("digest")
    assert "Read as a survey" in result.stderr and "--no-survey" in result.stderr
    assert "7 answers · 1 more that said nothing" in result.stdout
    assert "1. Bus: 4 people (57%)\n“Please run more buses on Sundays.”" in result.stdout.replace("Buses", "Bus")
    assert "2. Library: 3 people (43%)" in result.stdout
    assert "In no theme: 1 answer\n“I disagree" in result.stdout
    assert "## 2. Library" in run("digest", "--format", "markdown").stdout


def test_no_reply_is_inferred_and_no_silence_claimed(run, digest):
    rows = [["text"], ["Shall we buy more buses?"], ["I disagree, that is a waste."], ["When does the pool open?"]]

    def links(*options):
        lines = run("tag", "--format", "jsonl", *options, rows=rows).stdout.splitlines()
        return [link for line in lines for link in json.loads(line).get("links", ())]

    assert links("--no-survey") and not links()
    record = digest("--all", rows=rows)
    assert (record["waiting"], record["proposals"], record["first_page"]) == ([], [], [])
    assert (record["channels"], record["activity"]["messages"]) == (["town"], 3)


@pytest.mark.parametrize(
    ("rows", "options", "expected"),
    [
        ([["author", "text"], ["A", "Buses."], ["B", "Parks."], ["A", "Trains."]], (), False),
        ([["author", "text"], ["A", "Buses."], ["B", "Parks."], ["A", "Trains."]], ("--survey",), True),
        ([["id", "reply_to", "text"], ["1", "", "Buses."], ["2", "1", "Parks."]], (), False),
        ([["author", "text"], ["匿名", "Buses."], ["匿名", "Parks."]], (), True),
        ([["author", "text"], ["A", "Buses."], ["B", "Parks."]], ("--no-survey",), False),
        ([["channel", "author", "text"], ["x", "A", "Buses."], ["x", "A", "Parks."], ["y", "A", "Trains."]], (), False),
    ],
)
def test_what_is_taken_for_a_survey(digest, rows, options, expected):
    assert bool(digest(*options, rows=rows)["surveys"]) is expected


def test_themes_are_ranked_by_people_and_not_by_answers(digest):
    keen = [["Al", f"The library {end}."] for end in ("is small", "is cold", "is far", "is old")]
    many = [[name, f"The bus {end}."] for name, end in (("Bo", "is late"), ("Cy", "is slow"), ("Di", "is full"))]
    (survey,) = digest("--survey", rows=[["author", "text"], *keen, ["Ed", "The library is dark."], *many])["surveys"]
    assert [(each["name"], each["people"], len(each["answers"])) for each in survey["themes"]] == [
        ("Bus", 3, 3),
        ("Library", 2, 5),
    ]
    assert len({each["author"] for each in survey["themes"][1]["typical"]}) == len(survey["themes"][1]["typical"])


def test_themes_are_broken_down_by_a_column(run, digest):
    (survey,) = digest("--by", "age")["surveys"]
    counts = [
        {each["value"]: each["people"] for each in part["by"]["Your age group"]} for part in (survey, *survey["themes"])
    ]
    assert counts == [{"20s": 3, "60s": 3, "": 1}, {"20s": 2, "60s": 2, "": 0}, {"20s": 0, "60s": 2, "": 1}]
    assert "20s: 0 of 3 / 60s: 2 of 3 / (not given): 1 of 1" in run("digest", "--by", "age").stdout


def test_ages_are_banded_and_rare_values_folded(digest):
    rows = [[f"{18 + number}歳", f"ward {min(number, 14)}", "More buses"] for number in range(40)]
    (survey,) = digest("--by", "age", "--by", "ward", rows=[["age", "ward", "text"], *rows])["surveys"]
    ages, wards = ({each["value"]: each["people"] for each in its} for its in survey["by"].values())
    assert ages == {"10–19": 2, "20–29": 10, "30–39": 10, "40–49": 10, "50–59": 8}
    assert (len(wards), wards["ward 14"], wards[None], sum(wards.values())) == (12, 26, 4, 40)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--by", "district"), "no such column.*'age', 'mail'"),
        (("--by", "mail"), "divides nothing"),
        (("--by", "age", "--no-survey"), "no survey"),
    ],
)
def test_a_column_that_cannot_divide_is_refused(run, options, cause):
    rows = [["age", "mail", "text"], *(["20s", f"p{number}@example.org", "More buses"] for number in range(20))]
    with pytest.raises(YoriaiError, match=cause):
        run("digest", *options, rows=rows)


def test_the_table_keeps_the_sheets_columns_and_gives_each_sentence_its_group(run):
    rows = list(csv.DictReader(io.StringIO(run("tag", "--format", "csv").stdout.lstrip("\ufeff"))))
    by_text = {row["text"]: (row["theme"], row["group"], row["Your age group"], row["group (sheet)"]) for row in rows}
    assert by_text["The library should open later."] == ("town", "Library", "60s", "'=1+1")
    assert by_text["The bus is slow."][1].startswith("Bus")
    assert by_text["None"] == ("town", "", "20s", "b")


def test_a_poll_keeps_its_votes_and_gets_themes_beside_them(run, digest):
    header = ["comment-id", "author-id", "agrees", "disagrees", "comment-body"]
    rows = [header, *([number, number, 20 + number, 2, row[3]] for number, row in enumerate(SHEET[1:7]))]
    record = digest(rows=rows)
    assert record["proposals"][0]["support"]["people"] == 25 and record["activity"]["messages"] == 6
    assert record["surveys"][0]["themes"][0]["typical"][0].items() >= {"for": 21, "against": 2}.items()
    page = run("digest", "--format", "html", rows=rows).stdout
    assert 'href="#themes"' in page and "2. Library" in page and "Statements gathering support" in page


@pytest.mark.parametrize("output", ["text", "markdown", "json", "html"])
def test_pseudonyms_cover_a_survey_and_list_what_is_left(run, output):
    result = run("digest", "--format", output, "--all", "--pseudonyms")
    assert "as does Participant 1" in result.stdout and "Okoro" not in result.stdout and "Varga" not in result.stdout
    assert "Zuleika" in result.stdout and result.stderr.endswith("--mask WORD.\nZuleika\n")
    settled = run("digest", "--format", output, "--all", "--mask", "Zuleika")
    assert "Zuleika" not in settled.stdout + settled.stderr and "Okoro" not in settled.stdout


def test_a_short_report_holds_only_the_typical_answers(run):
    whole, short = (run("digest", "--format", "html", *options).stdout for options in ((), ("--short",)))
    buses = ["are always late", "on Sundays", "is slow", "never comes"]
    assert [sum(each in page for each in buses) for page in (whole, short)] == [4, 3]


def test_a_form_of_blanks_says_so(run):
    result = run("digest", rows=[["意見"], ["特になし"], ["なし"]])
    assert "「特になし」などが2件\n内容のある回答は見当たりません。" in result.stdout


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium on PATH")
def test_the_report_fits_a_phone_and_keeps_answers_as_text(run, tmp_path):
    answers = [answer for answer, _ in invented("office-en")] + ["<img src=x> The canteen is <b>bad</b>."]
    rows = [["team", "text"], *([f"Team number {number % 6}", answer] for number, answer in enumerate(answers))]
    file = tmp_path / "report.html"
    file.write_text(run("digest", "--format", "html", "--by", "team", rows=rows).stdout, encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(
            viewport={"width": 320, "height": 640}
        )
        page.goto(file.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        page.click(".ranking a")
        page.click(".theme:target summary")
        assert "<img src=x> The canteen is <b>bad</b>." in page.inner_text(".theme:target")
        assert page.locator("img").count() == 0
