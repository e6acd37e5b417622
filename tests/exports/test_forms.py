from datetime import UTC, datetime

import pytest

from tests.exports.samples import TOKYO, read, texts, write
from yoriai.adapters.exports.channels import read_exports
from yoriai.classifier.errors import YoriaiError

FORM = """タイムスタンプ,お名前（任意・ペンネーム可）,年代,図書館で不便な点はありますか？,置いてほしい本,その他ご意見
2026/04/06 9:47,あおい,20代,閉まるのが早すぎます。,料理の本を増やしてほしい,特になし
2026/04/06 9:50,げん,70代,,大きな字の小説が読みたいです,
2026/04/06 9:55,すず,40代,,,
"""


def channels(path, **options):
    return {channel.name: channel for channel in read_exports([path], timezone=TOKYO, **options)}


def sheet(path, columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return write(path / "a.tsv", "".join("\t".join(row) + "\n" for row in rows))


def test_each_free_text_question_is_a_channel_that_keeps_the_other_columns(tmp_path):
    notes = []
    found = channels(write(tmp_path / "a.csv", FORM), note=notes.append)
    assert list(found) == ["図書館で不便な点はありますか？", "置いてほしい本", "その他ご意見"]
    books = found["置いてほしい本"]
    assert [(m.author, books.other_columns[m.id]) for m in books.messages] == [
        ("あおい", {"年代": "20代"}),
        ("げん", {"年代": "70代"}),
    ]
    assert not books.from_chat
    assert ("すず", "すず") in books.roster
    assert "read 3 questions" in notes[0]
    assert "columns not read as text: 1 ('年代')" in notes[1]
    assert notes[2] == "Rows without text left out: 1."


def test_the_options_choose_the_columns(tmp_path):
    path = write(tmp_path / "a.csv", FORM)
    found = channels(path, text_columns=["その他ご意見", "置いてほしい本"], author_column="年代")
    assert [[m.author for m in channel.messages] for channel in found.values()] == [["20代"], ["20代", "70代"]]
    for options in {"text_columns": ["その他ご意見", "本"]}, {"author_column": "本"}:
        with pytest.raises(YoriaiError, match=r"no column '本'\. The columns are"):
            read(path, **options)


def test_choices_details_and_numbers_are_no_free_text(tmp_path):
    prose = [f"Stop {number} has no roof at all" for number in range(12)]
    columns = {
        "Timestamp": ["2026-04-06 09:00"] * 12,
        "Do you like the plan?": ["I like it a lot", "I do not like it", "I have no view of it"] * 4,
        "Which do you use?": ["the red bus, the night train", "the night train", "the ferry, the red bus"] * 4,
        "ご意見の種類": ["要望", "苦情"] * 6,
        "ご住所": [f"さいたま市緑区みどりが丘{number}" for number in range(12)],
        "How often do you ride?": [f"{number} times" for number in range(12)],
        "Where can we write to you?": [f"p{number}@a.example" for number in range(12)],
        "Worst thing": prose,
        "一言でいうと何がほしいですか": [
            *["屋根", "椅子", "照明", "時刻表", "売店", "花壇", "電源"],
            *["特になし"] * 5,
        ],
        "Anything else?": ["None"] * 11 + ["Thank you for asking us."],
    }
    assert list(channels(sheet(tmp_path, columns))) == list(columns)[-3:]


@pytest.mark.parametrize(
    "name", ["Your name", "What's your name?", "1. Full name (optional)", "氏名をご記入ください。", "保護者氏名 ※任意"]
)
def test_the_writer_is_found_however_a_form_asks(tmp_path, name):
    [message] = read(sheet(tmp_path, {"Name": [""], name: ["Kit"], "新しい公園の名前": ["森"], "Comment": ["Yes."]}))
    assert message.author == "Kit"


def test_a_question_asked_twice_keeps_both_columns(tmp_path):
    path = write(tmp_path / "a.csv", "id,Why?,Why?\n1,It is too far away.,It costs too much.\n")
    assert list(channels(path)) == ["Why?", "Why? (2)"]


def test_qualtrics_is_read_under_its_questions_and_in_its_zone(tmp_path):
    zone = '"{""ImportId"":""recordedDate"",""timeZone"":""UTC""}"'
    header = "RecordedDate,ResponseId,Q2,Q3\nRecorded Date,Response ID,What works?,What fails?\n"
    answer = "2026-04-06 09:00:00,R_1,The lifts are quick.,The roof leaks.\n"
    path = write(tmp_path / "a.csv", header + zone + ',"{""ImportId"":""_recordId""}",{},{}\n' + answer)
    assert list(channels(path)) == ["What works?", "What fails?"]
    [message] = read(path, text_columns=["Q3"])
    assert (message.id, message.text, message.time) == ("R_1", "The roof leaks.", datetime(2026, 4, 6, 9, tzinfo=UTC))
    assert texts(write(tmp_path / "b.csv", header + answer), text_columns=["What works?"]) == ["The lifts are quick."]


def test_surveymonkeys_second_header_is_no_answer(tmp_path):
    rows = "Respondent ID,Do you ride?,,Why?\n,Response,Other,Open-Ended Response\n11,Yes,,It is cheap to ride.\n"
    assert texts(write(tmp_path / "a.csv", rows)) == ["It is cheap to ride."]


def test_an_editors_html_is_taken_off_but_a_mentioned_tag_stays(tmp_path):
    path = sheet(tmp_path, {"id": "12", "text": ["<p>Dark &amp; wet.</p><p>Add <b>lamps</b></p>", "Use <p> or <br>"]})
    assert texts(path) == ["Dark & wet.\nAdd lamps", "Use <p> or <br>"]


@pytest.mark.parametrize(("first", "value"), [("Timestamp", "2026-04-06 09:00"), ("Your name", "Kit")])
def test_answers_that_look_like_names_of_columns_are_not_the_header(tmp_path, first, value):
    answers = ["It is too far away.", "It costs too much."]
    columns = {first: [value] * 2, "Role": ["Pupil", "Parent"], "Do you ride?": ["Yes", "No"], "Why?": answers}
    assert texts(sheet(tmp_path, columns)) == answers


def test_rows_above_the_header_are_counted(tmp_path):
    notes = []
    assert texts(write(tmp_path / "a.csv", "Park survey\n\nid,text\n1,Yes.\n"), note=notes.append) == ["Yes."]
    assert notes == ["Rows above a table's header left out: 1."]
