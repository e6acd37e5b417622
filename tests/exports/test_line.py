from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.exports.samples import TOKYO, read, texts, write
from yoriai.adapters.exports.channels import read_exports
from yoriai.classifier.errors import YoriaiError

TITLE = "[LINE] 三丁目子ども会のトーク履歴\n保存日時：2026/05/03 21:00\n\n"
TALK = (
    "2026/05/01(金)\n08:05\t森 あき\t集合は何時ですか\n08:06\t\tげんがグループに参加しました。\n08:07\tげん\t[写真]\n"
    '21:30\tげん\t"予定です。\n\n2026/05/09(土)\n9:00\t集合\t""厳守"""\n\n'
    "2026/05/02(土)\n午後1:10\tすず\t賛成です。\n2026/05/09(土)\nは晴れそうです。\n13:11\tすずがグループを退会しました。\n"
)


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp932", "\r\n")])
def test_a_phones_talk_gives_writers_times_and_whole_messages(tmp_path, encoding, line_end):
    notes, path = [], write(tmp_path / "a.txt", (TITLE + TALK).replace("\n", line_end), encoding)
    [channel] = read_exports([path], timezone=TOKYO, note=notes.append)
    assert (channel.name, channel.from_chat) == ("三丁目子ども会", True)
    assert [(m.author, f"{m.time:%m-%d %H:%M}", m.text) for m in channel.messages] == [
        ("森 あき", "05-01 08:05", "集合は何時ですか"),
        ("げん", "05-01 21:30", '予定です。\n\n2026/05/09(土)\n9:00\t集合\t"厳守"'),
        ("すず", "05-02 13:10", "賛成です。\n2026/05/09(土)\nは晴れそうです。"),
    ]
    assert notes == ["Notices, such as joins, left out: 2.", "Messages without text, such as pictures, left out: 1."]


def test_two_saves_of_one_talk_give_each_message_once(tmp_path):
    write(tmp_path / "may" / "a.txt", TITLE + TALK)
    write(tmp_path / "june" / "b.txt", TITLE + TALK[TALK.index("2026/05/02") :] + "13:12\tげん\tでは。\n")
    assert len(read(tmp_path)) == 4


def test_an_english_talk_takes_its_date_order_from_the_weekday(tmp_path):
    talk = "[LINE] Chat history in Choir\nSaved on: 05/03/2026, 9:00\n\nFri, 01/05/2026\n8:05PM\tKit\tSongs?\n"
    [message] = read(write(tmp_path / "a.txt", talk + "8:06PM\tLou\t[Sticker]\n"), channels=["Choir"])
    assert message.time == datetime(2026, 5, 1, 20, 5, tzinfo=TOKYO)


def test_a_computers_talk_finds_where_names_end(tmp_path):
    lines = ["08:05 森 あき 何時ですか", "08:06 げん 9時 です", "08:07 げん スタンプ", "08:08 森 あき 了解\nです"]
    talk = "2026.05.01 金曜日\n" + "\n".join([*lines, "08:09 げんがメッセージの送信を取り消しました"])
    assert [(m.author, m.text) for m in read(write(tmp_path / "[LINE]子ども会.txt", talk), channels=["子ども会"])] == [
        ("森 あき", "何時ですか"),
        ("げん", "9時 です"),
        ("森 あき", "了解\nです"),
    ]


def test_a_talk_between_two_is_read_only_if_it_is_given_itself(tmp_path):
    path = write(tmp_path / "a.txt", "[LINE] げんとのトーク履歴\n\n2026/05/01(金)\n08:05\tげん\t内緒です\n")
    assert texts(path) == ["内緒です"]
    with pytest.raises(YoriaiError, match="only private"):
        read(tmp_path)


@given(st.lists(st.text('あa"\n\t:0', min_size=1).map(lambda text: f"x{text}x"), min_size=1, max_size=4))
def test_any_message_that_an_iphone_saves_reads_back(tmp_path_factory, said):
    saved = ('"' + text.replace('"', '""') + '"' if "\n" in text else text for text in said)
    talk = TITLE + "2026/05/01(金)\n" + "".join(f"08:05\tげん\t{text}\n" for text in saved)
    assert texts(write(tmp_path_factory.getbasetemp() / "talk.txt", talk)) == said
