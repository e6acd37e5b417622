from datetime import datetime

import pytest
from openpyxl import Workbook

from tests.exports.samples import TOKYO, read, texts, write
from yoriai.adapters.exports.channels import read_exports
from yoriai.adapters.exports.parts import DateOrder
from yoriai.bot.domain.messages import Reaction
from yoriai.classifier.errors import YoriaiError

CLEAN = '番号,投稿日時,投稿者,本文,返信先\n1,2026/4/6 9:47,髙田,"①案は\nどうですか",\n2,2026/4/6 10:00,森,賛成です,1\n'
MORNING = datetime(2026, 4, 6, 9, 47, tzinfo=TOKYO)


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("意見募集,,,,\n,,,,\n" + CLEAN.replace("\n", "\r\n") + ",,,,\r\n", "cp932"),
        ("コメント\n" + CLEAN, "utf-8-sig"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        ("sep=;\n" + CLEAN.replace(",", ";"), "utf-8"),
        (CLEAN.replace("本文", " 本　文 ").replace("です,1", "です, 1.0").replace("\n2,", "\n２,"), "utf-8"),
        (CLEAN.replace("\n2,", "\n" + CLEAN.splitlines()[0] + "\n2,"), "utf-8"),
    ],
    ids=["excel", "title", "unicode-text", "semicolons", "typed", "second-header"],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(tmp_path, content, encoding):
    first, second = clean = read(write(tmp_path / "a.csv", CLEAN))
    assert (first.text, first.author, first.time, second.reply_to) == ("①案は\nどうですか", "髙田", MORNING, "1")
    assert read(write(tmp_path / "saved" / "a.CSV", content, encoding)) == clean


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_accents_are_not_taken_for_kana(tmp_path, encoding):
    assert texts(write(tmp_path / "a.csv", "id,text\n1,Zoë Bévä-Luçmüdî\n", encoding)) == ["Zoë Bévä-Luçmüdî"]


def test_excels_unicode_text_is_a_table(tmp_path):
    assert texts(write(tmp_path / "a.txt", CLEAN.replace(",", "\t"), "utf-16"))[1] == "賛成です"


def test_a_workbook_skips_covers_and_hidden_sheets(tmp_path):
    book, notes = Workbook(), []
    book.active.append(["集計", 2])
    for name, state in (("回答", "visible"), ("下書き", "hidden")):
        sheet = book.create_sheet(name)
        sheet.sheet_state = state
        for row in (
            ["意見募集"],
            [],
            ["No.", "日時", "本文"],
            [1.0, MORNING.replace(tzinfo=None), f"{name}_x000D_\nです"],
        ):
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    [message] = read(tmp_path / "a.xlsx", note=notes.append)
    assert (message.id, message.time, message.text) == ("1", MORNING, "回答\nです")
    assert "sheet Sheet" in notes[0]


def test_the_text_column_is_found_or_asked_for(tmp_path):
    form = write(tmp_path / "a.csv", "タイムスタンプ,種別,ご意見をお書きください。\n2026/04/06,意見,賛成\n")
    assert texts(form) == ["賛成"]
    assert texts(write(tmp_path / "b.csv", "text\nYes, but later; maybe\n")) == ["Yes, but later; maybe"]
    assert texts(write(tmp_path / "c.csv", "Survey\nq1;q2\nyes;no\n"), text_columns=["Q2"]) == ["no"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("q1,q2\na,b\n", "The columns are 'q1', 'q2'.*--text-column"),
        ("私の意見は反対\nいつ\n", "--text-column"),
        ("date,text\n0001-01-01,a\n", "row 2: cannot read"),
        ("body,message\na,b\n", "may be in 'body', 'message'"),
        ("text,text\na,b\n", "two columns are called 'text'"),
        ("id,text\n1,a\n2,yes, but\n", "row 3: 3 cells under 2 columns"),
        ('id,text\n1,"a\nb"\n2,"open\n3,c\n', "line 4: a cell opens with a double quote"),
        ("date,text\n2026-02-30,a\n", "row 2: cannot read '2026-02-30'"),
        ("date,text\n4月6日,a\n", "row 2: '4月6日' has no year.*--year"),
        ("date,text\n04/06/2026,a\n", "row 2: .*--date-order dmy for 2026-06-04 or --date-order mdy for 2026-04-06"),
        ("date,text\n13/06/2026,a\n06/13/2026,b\n", "row 3: cannot read"),
        ("", "empty"),
        ("1,森,賛成\n2,林,意見\n3,原,反対\n", "add a header row"),
        ("timestamp,comment-id,comment-body\n1.72686E+12,1,a\n", "row 2: a spreadsheet has rounded"),
    ],
)
def test_an_ambiguous_or_broken_table_is_named_with_its_place(tmp_path, content, complaint):
    with pytest.raises(YoriaiError, match=rf"a\.csv.*{complaint}"):
        read(write(tmp_path / "a.csv", content))


@pytest.mark.parametrize(
    "written",
    [
        "2026-04-06T00:47:00Z",
        "2026年4月6日(月) 午前9時47分",
        "令和8年4月6日 9:47",
        "R8.4.6 9:47",
        "２０２６／４／６　９：４７",
        "2026/04/06 9:47:00 午前 GMT+9",
        "Apr 5 2026 5:47 PM PDT",
        "46118.407638889",
        "1775436420",
        "1775436420000",
    ],
)
def test_times_as_people_write_them(tmp_path, written):
    assert read(write(tmp_path / "a.csv", f"time,text\n{written},a\n"))[0].time == MORNING


def test_the_order_of_a_date_comes_from_its_column_or_the_option(tmp_path):
    rows = "date,time,text\n06/04/2026,9:47,a\n不明,,b\n"
    assert read(write(tmp_path / "a.csv", rows), date_order=DateOrder.DMY)[0].time == MORNING
    assert [m.time for m in read(write(tmp_path / "b.csv", rows + "13/04/2026,9:47,c\n"))][:2] == [MORNING, None]


@pytest.mark.parametrize("rows", ["timestamp,text\n00:01:23,a\n", "時間,本文\n30分くらい,a\n"])
def test_a_length_of_time_is_no_date(tmp_path, rows):
    assert read(write(tmp_path / "a.csv", rows))[0].time is None


def test_a_tsv_without_quoting_keeps_its_quotation_marks(tmp_path):
    assert texts(write(tmp_path / "a.tsv", 'id\ttext\n1\t"Yes" it is\n2\tok\n')) == ['"Yes" it is', "ok"]


def test_a_category_that_looks_like_a_column_name_is_not_the_header(tmp_path):
    assert texts(write(tmp_path / "a.csv", "種別,自由意見\n要望,増やして\n意見,賛成\n")) == ["増やして", "賛成"]


def test_one_person_is_one_author_and_anonymous_writers_are_not_one_person(tmp_path):
    path = write(tmp_path / "a.csv", "お名前（任意）,ご意見【必須】\n山田 太郎,a\n山田　太郎,b\n匿名,c\n")
    assert [(m.author, m.author_name) for m in read(path)] == [
        ("山田 太郎", "山田 太郎"),
        ("山田 太郎", "山田　太郎"),
        ("", "匿名"),
    ]


@pytest.mark.parametrize(
    ("typed", "parent"), [("＞＞１", "1"), ("No.1", "1"), ("#a", "#a"), ("-", None), ("なし", None)]
)
def test_replies_as_people_type_them(tmp_path, typed, parent):
    assert read(write(tmp_path / "a.csv", f"id,本文,返信先\n#a,x,\n1,y,\n2,z,{typed}\n"))[-1].reply_to == parent


def test_ids_that_excel_has_rounded_join_neither_people_nor_posts(tmp_path):
    rows, notes = "1.4E+18,1.23457E+17,Ann,a,\n1.4E+18,1.23457E+17,Bo,b,1.4E+18\n", []
    messages = read(write(tmp_path / "a.csv", "id,user_id,name,text,reply_to\n" + rows), note=notes.append)
    assert [(m.id, m.author, m.reply_to) for m in messages] == [("row 2", "Ann", None), ("row 3", "Bo", None)]
    assert "rounded the ids in 'id'" in notes[0]


def test_rows_that_share_an_id_are_all_kept(tmp_path):
    assert [m.id for m in read(write(tmp_path / "a.csv", "id,text\n1,a\n1,b\n1,a\n,c\n"))] == ["1", "1#2", "row 5"]


def test_files_of_one_name_merge_only_where_they_agree(tmp_path):
    for folder, rows in {"a": "1,x\n", "b": "1,x\n2,y\n", "c": "1,other\n"}.items():
        write(tmp_path / folder / "log.csv", "id,text\n" + rows)
    found = {channel.name: [message.text for message in channel.messages] for channel in read_exports([tmp_path])}
    assert found == {"log": ["x", "y"], "log (2)": ["other"]}


def test_polis_votes_become_reactions_and_rejected_comments_stay_out(tmp_path):
    header = "timestamp,comment-id,author-id,agrees,disagrees,moderated,comment-body\n"
    rows = "1775436430000,2,0,0,0,0,later\n1775436420000,0,5,9,2,1,first\n1775436425000,1,5,1,0,-1,rude\n"
    first, later = read(write(tmp_path / "comments.csv", header + rows))
    assert (first.id, first.time, later.reactions) == ("0", MORNING, ())
    assert first.reactions == (Reaction("👍", unnamed=9), Reaction("👎", unnamed=2))


def test_in_decidim_only_a_comment_on_a_comment_is_a_reply(tmp_path):
    header = "id;body;author/id;author/name;alignment;commentable_id;commentable_type;root_commentable_url\n"
    rows = "1;a;4;Ann;0;9;Decidim::Debates::Debate;javascript:alert(1)\n"
    rows += "2;b;5;Bo;1;1;Decidim::Debates::Debate;\n3;c;4;Ann;-1;2;Decidim::Comments::Comment;https://a.example/d\n"
    assert [(m.reply_to, m.url) for m in read(write(tmp_path / "a.csv", header + rows))] == [
        (None, None),
        (None, None),
        ("2", "https://a.example/d?commentId=3#comment_3"),
    ]


def test_a_workbooks_hidden_parts_are_counted_and_merged_cells_hold_for_each_row(tmp_path):
    book, notes = Workbook(), []
    sheet = book.active
    for row in (
        ["意見一覧"],
        ["氏名", "ご意見", "事務局コメント", "地区"],
        ["森", "a", "x"],
        [None, "b"],
        ["林", "c"],
        ["原", "d", "y", "北"],
        [None, None, None, "南"],
    ):
        sheet.append(row)
    for merged in "A1:D1", "A3:A4", "B6:B7":
        sheet.merge_cells(merged)
    sheet.row_dimensions[5].hidden = sheet.column_dimensions["C"].hidden = True
    book.create_sheet("下書き").sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    [channel] = read_exports([tmp_path / "a.xlsx"], note=notes.append)
    assert [(m.author, m.text) for m in channel.messages] == [("森", "a"), ("森", "b"), ("原", "d")]
    assert channel.other_columns["6"] == {"地区": "北"}
    assert "hidden columns not read as text: 1" in notes[0]
    assert notes[-2:] == ["Hidden or filtered rows left out: 1.", "Hidden sheets left out: 1."]


def test_of_a_polis_download_only_the_statements_are_read(tmp_path):
    write(tmp_path / "r1-comments.csv", "comment-id,moderated,comment-body\n0,1,Trees.\n1,-1,rude\n")
    groups = write(tmp_path / "r1-comment-groups.csv", "comment-id,comment,total-votes\n0,Trees.,3\n1,rude,0\n")
    write(tmp_path / "r1-participant-votes.csv", "participant,n-comments,0\n0,1,1\n")
    notes = []
    assert texts(tmp_path, note=notes.append) == ["Trees."]
    assert notes[-1].startswith("Files not read: 2")
    with pytest.raises(YoriaiError, match=r"Give comments\.csv"):
        read(groups)


def test_talk_to_the_citys_places_in_a_video_are_no_times(tmp_path):
    [message] = read(write(tmp_path / "a.csv", "comment-id,comment-body,interview,timestamp\n1,Lamps.,Kit,00:10:09\n"))
    assert (message.author, message.time) == ("Kit", None)


def test_decidims_proposals_give_title_and_body_in_any_language(tmp_path):
    rows = "1;3;Lamps;;<p>It is dark.</p>;;\n2;3;;Bancs;;<p>Més bancs.</p>;\n3;3;Gone;;<p>No.</p>;;withdrawn\n"
    path = write(tmp_path / "a.csv", "id;component/id;title/en;title/ca;body/en;body/ca;state\n" + rows)
    assert texts(path) == ["Lamps\nIt is dark.", "Bancs\nMés bancs."]


def test_a_folder_names_each_file_that_it_leaves_out(tmp_path):
    for name, content in {
        "a.csv": "text\nYes.\n",
        "b.csv": "x,y\n1,2\n",
        "c.json": "{}",
        "d.pdf": "",
        "e.txt": "note",
    }.items():
        write(tmp_path / name, content)
    notes = []
    assert texts(tmp_path, note=notes.append) == ["Yes."]
    assert ["b.csv" in notes[0], "c.json" in notes[1], notes[2]] == [
        True,
        True,
        "Files not read: 2 ('d.pdf', 'e.txt').",
    ]
