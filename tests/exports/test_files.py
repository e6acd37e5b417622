import json
import struct

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl import Workbook

from tests.exports.samples import SLACK, read, texts, write, zipped
from yoriai.adapters.exports import workbooks
from yoriai.adapters.exports.channels import read_exports
from yoriai.adapters.exports.files import LARGEST_FILE, decode
from yoriai.bot.domain.messages import Reaction
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.text.sentences import split


def stating_size(path, size):
    """Rewrites the size that a zip states for its last member."""
    data = bytearray(path.read_bytes())
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, size)
    path.write_bytes(data)
    return path


def test_plain_text_is_one_message_a_line(tmp_path):
    write(tmp_path / "a.txt", "賛成です。\r\n\r\nいつですか？\r\n", "cp932")
    assert [(message.id, message.text) for message in read(tmp_path)] == [("1", "賛成です。"), ("3", "いつですか？")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_corpus_format_keeps_ids_origin_and_boundaries(tmp_path, encoding):
    sentences = [{"text": "はい。いいえ。", "labels": ["not ours"]}, {"text": "> 引用"}]
    post = {"theme": "bus", "id": "bus/2", "reply_to": "bus/1", "origin": "discord", "sentences": sentences}
    [message] = read(write(tmp_path / "a.jsonl", json.dumps(post) + "\n", encoding), channels=["bus"])
    assert (message.id, message.reply_to, message.place.workspace.platform) == ("bus/2", "bus/1", "discord")
    assert [message.text[span.start : span.end] for span in message.spans] == ["はい。いいえ。", "> 引用"]


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "a.csv").open("wb") as sparse:
        sparse.truncate(LARGEST_FILE + 1)
    with pytest.raises(YoriaiError, match="limit of 500 MB"):
        read(tmp_path / "a.csv")


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx"])
@pytest.mark.parametrize(("size", "complaint"), [(150_000_000, "unpacks to 150 MB"), (10, "damaged")])
def test_an_archive_that_unpacks_too_far_is_refused_whatever_it_states(tmp_path, name, size, complaint):
    path = zipped(tmp_path / name, SLACK | {"広場/2026-04-08.json": b" " * 1_000_000})
    with pytest.raises(YoriaiError, match=complaint):
        read(stating_size(path, size))


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("a.zip", "text", "damaged"),
        ("a.xlsx", "text", "damaged"),
        ("a.pdf", "%PDF", r"cannot read \.pdf"),
        ("a.json", "{}", "not DiscordChatExporter's JSON"),
        ("a.jsonl", '\n{"theme": "t"}', "line 2: id"),
        ("a.txt", "\n", "no message"),
    ],
)
def test_an_unreadable_file_is_named(tmp_path, name, content, complaint):
    with pytest.raises(YoriaiError, match=f"{name}.*{complaint}"):
        read(write(tmp_path / name, content))


def test_bytes_that_are_not_text_are_refused(tmp_path):
    (tmp_path / "a.csv").write_bytes(bytes(range(256)))
    with pytest.raises(YoriaiError, match=r"a\.csv: not text in UTF-8"):
        read(tmp_path / "a.csv")


def test_a_small_workbook_that_spans_too_many_cells_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(workbooks, "_MOST_CELLS", 50_000)
    book = Workbook()
    for row in range(1, 5):
        book.active[f"XFD{row}"] = "text"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(YoriaiError, match="spans more than"):
        read(tmp_path / "a.xlsx")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(YoriaiError, match=r"gone\.csv: No such file"):
        read(tmp_path / "gone.csv")


@given(st.text('text,dae;\t"\n\r1/:あ', max_size=40), st.sampled_from(["", "date,text\n"]))
def test_any_table_is_read_or_refused_by_name(tmp_path_factory, body, header):
    path = write(tmp_path_factory.getbasetemp() / "any.csv", header + body)
    try:
        assert all(texts(path))
    except YoriaiError as error:
        assert "any.csv" in str(error)


def test_real_exports_hold_the_posts_that_they_should(shared):
    counts = {"slack-ja.zip": 2130, "slack-en.zip": 446, "polis-2018.csv": 31, "polis-2024.csv": 316}
    assert {name: len(read(shared / "exports" / name)) for name in counts} == counts


def test_one_discussion_gives_the_same_sentences_in_every_format(shared):
    expected = [text for post in texts(shared / "corpus/written/ja/forum-local-bus.jsonl") for text in post.split("\n")]
    for path in [*(shared / "exports").glob("d*"), shared / "exports" / "excel-ja.csv"]:
        assert [text[span.start : span.end] for text in texts(path) for span in split(text)] == expected, path.name


@given(st.text().filter(lambda text: not text.startswith("\ufeff")), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
@example("é", "utf-8")
@example("☆\n", "utf-8")
@example("name,text\nÉloïse,+1\n", "utf-8")
@example("+/v8 is not UTF-7's mark", "utf-8")
def test_unicode_is_never_misread(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize("text", ["可", "ｻﾝｾｲです", "①髙橋です(^^)/"])
def test_short_shift_jis_is_read(text):
    assert decode(text.encode("cp932"), "a.txt") == text


def test_messages_of_two_files_of_one_name_are_told_apart(tmp_path):
    for folder, text in ("a", "賛成です。"), ("b", "反対です。"):
        (tmp_path / folder).mkdir()
        write(tmp_path / folder / "comments.csv", f"id,text\n1,{text}\n")
    first, second = (channel.messages[0] for channel in read_exports([tmp_path]))
    assert first.ref != second.ref


@pytest.mark.parametrize("rows", [1, 300, 30_000])
def test_a_western_excel_file_keeps_its_one_apostrophe(rows):
    text = "1,The hall is big enough.\n" * rows + "2,I don’t think so.\n"
    assert decode(text.encode("cp1252"), "sheet.csv") == text


@pytest.mark.parametrize("encoding", ["euc_jp", "iso2022_jp", "cp932", "utf-16-le"])
def test_older_japanese_encodings_are_read(encoding):
    text = "id,name,text\n1,森,図書館は何時まで開いていますか？\n"
    assert decode(text.encode(encoding), "a.csv") == text


def test_the_corpus_format_gives_threads_and_reactions(tmp_path):
    post = {"theme": "t", "sentences": [{"text": "a"}]}
    reactions = {"+1": ["b"], "👍🏽": 2, "pray": ["b", "c"], "eyes": 0}
    lines = [post | {"id": "1", "thread": None}, post | {"id": "3", "thread": "1", "reactions": reactions}]
    root, reply = read(write(tmp_path / "a.jsonl", "\n".join(map(json.dumps, lines))))
    assert (root.place.thread, reply.place.thread) == (None, "1")
    assert reply.reactions == (Reaction("👍", ("b",), 2), Reaction("pray", ("b", "c")))
