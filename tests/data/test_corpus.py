import csv
import io
import json
from dataclasses import replace

import openpyxl
import pytest

from tests.bot.village import HALL, HOME
from yoriai.bot.store import corrections
from yoriai.bot.store.database import Database
from yoriai.classifier.corpus.jsonl import WRITTEN, read_corpus
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.labels import Label

AWKWARD = ['=SUM(A1) と "引用", です😀', "+1", "0123", "会場はどこですか？"]


@pytest.fixture
async def said(village):
    messages = [await village.say(text, place=replace(HALL, thread="1234567890123456789")) for text in AWKWARD]
    for message in messages[:3]:
        await village.command("correct opinion", message=message)
    await village.command("correct agree", "mod2", message=messages[1])
    await village.react(messages[3], "mod", "❌")
    await village.command("teach ぴえんです labels:agree")
    return messages


async def stored_in(data_dir):
    async with Database.open(data_dir) as database, database.read() as db:
        return [replace(each, id=0) for each in await corrections.of_workspace(db, HOME)]


def edit_csv(path, change, encoding="utf-8-sig"):
    rows = list(csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig"))))
    change(rows)
    with path.open("w", encoding=encoding, errors="replace", newline="") as stream:
        csv.writer(stream).writerows(rows)


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "tsv", "xlsx"])
async def test_a_round_trip_loses_nothing_and_a_second_import_changes_nothing(said, yoriai, tmp_path, suffix):
    file = tmp_path / f"corpus.{suffix}"
    await yoriai("corpus", "export", file)
    assert "Added: 5" in await yoriai("corpus", "import", file, data_dir="other")
    assert "Unchanged: 5" in await yoriai("corpus", "import", file, data_dir="other")
    original = await stored_in(tmp_path / "data")
    assert len(original) == 6 and await stored_in(tmp_path / "other") == original


async def test_a_corpus_from_elsewhere_comes_out_as_it_went_in(yoriai, tmp_path):
    source = min((WRITTEN / "ja").iterdir())
    await yoriai("corpus", "import", source, "--workspace", "slack:T1")
    await yoriai("corpus", "export", tmp_path / "out.xlsx")
    await yoriai("corpus", "import", tmp_path / "out.xlsx", data_dir="other")
    await yoriai("corpus", "export", tmp_path / "out.jsonl", data_dir="other")
    assert [replace(post, workspace=None) for post in read_corpus([tmp_path / "out.jsonl"])] == read_corpus([source])


async def test_no_cell_is_a_formula(said, yoriai, tmp_path):
    await yoriai("corpus", "export", tmp_path / "corpus.xlsx")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "corpus.xlsx").active for cell in row if cell.value]
    assert any("SUM" in cell.value for cell in cells) and not any(cell.value[0] in "=+" for cell in cells)


async def test_a_sheet_edited_in_japanese_excel_changes_what_she_changed(said, village, yoriai, tmp_path):
    file = tmp_path / "corpus.csv"
    await yoriai("corpus", "export", file)
    await village.command("correct question", message=said[1])

    def change(rows):
        rows[1][1] = "提案、意見"
        rows[5:] = [["わかりみが深い", "同意"]]

    edit_csv(file, change, "cp932")
    report = await yoriai("corpus", "import", file)
    assert all(
        line in report for line in ("Changed: 1", "Unchanged: 3", "Added: 1", "kept (--replace removes them): 1")
    )
    assert "Removed: 1" in await yoriai("corpus", "import", file, "--replace")
    assert not village.on_disk("ぴえん")
    examples = corrections.as_examples(await stored_in(village.data_dir))
    assert {post.sentences[0].text: post.sentences[0].labels for post in examples} == {
        AWKWARD[0]: (Label.SUGGESTION, Label.OPINION),
        "+1": (Label.QUESTION,),
        "0123": (Label.OPINION,),
        AWKWARD[3]: (),
        "わかりみが深い": (Label.AGREE,),
    }


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        (1, "疑問", "row 3: “疑問” is not a label"),
        (1, "", "row 3: the labels are empty"),
        (0, "別の文", "row 3: the sentence"),
        (4, "{", "row 3: the record"),
    ],
)
async def test_a_bad_row_is_named_and_nothing_changes(said, village, yoriai, tmp_path, column, value, cause):
    file, before = tmp_path / "corpus.csv", await stored_in(village.data_dir)
    await yoriai("corpus", "export", file)

    def change(rows):
        rows[1][1], rows[2][column] = "提案", value

    edit_csv(file, change)
    with pytest.raises(YoriaiError, match=cause):
        await yoriai("corpus", "import", file)
    assert await stored_in(village.data_dir) == before


async def test_an_old_export_brings_back_nothing_that_was_erased(village, yoriai, tmp_path):
    messages = [await village.say(f"秘密の{author}です", author) for author in ("ann", "bob", "eve", "kim")]
    for message in messages:
        await village.command("correct opinion", message=message)
    await yoriai("corpus", "export", tmp_path / "old.jsonl")
    await village.delete(messages[0])
    await village.command("optout", "bob")
    await village.edit(messages[2], "書き直しました")
    await yoriai("forget", "member", "kim", "--yes")
    assert "have been erased: 4" in await yoriai("corpus", "import", tmp_path / "old.jsonl")
    assert not village.on_disk("秘密")


async def test_text_from_discord_is_kept_but_trains_no_workspace_unless_permitted(unstarted, yoriai, tmp_path):
    file = tmp_path / "mixed.jsonl"
    sentences = [{"text": "ぴえんです", "labels": ["agree"]}]
    posts = [{"theme": "t", "id": origin, "origin": origin, "sentences": sentences} for origin in ("discord", "typed")]
    file.write_text("\n".join(map(json.dumps, posts)))
    assert "Left out of training: 1 of 2 posts" in await yoriai("corpus", "import", file, "--workspace", "slack:home")
    await unstarted.start()
    assert unstarted.bot.core.classifier.lessons[HOME].examples == 1
    stats = await yoriai("corpus", "stats", settings="[discord]\ntraining_permitted = true")
    assert "Sentences: 2" in stats and "agree 2" in stats and "Left out" not in stats


async def test_sentences_that_differ_only_in_spaces_stay_apart(village, yoriai, tmp_path):
    for text in ("賛成 です", "賛成です"):
        await village.command("correct opinion", message=await village.say(text))
    await yoriai("corpus", "export", tmp_path / "corpus.csv")
    assert "Unchanged: 2" in await yoriai("corpus", "import", tmp_path / "corpus.csv", "--replace")


async def test_a_deleted_column_neither_judges_labels_nor_makes_members_sentences_examples(said, yoriai, tmp_path):
    file = tmp_path / "corpus.csv"
    await yoriai("corpus", "export", file)
    edit_csv(file, lambda rows: [row.pop(2) for row in rows])
    assert "Unchanged: 5" in await yoriai("corpus", "import", file)
    edit_csv(file, lambda rows: [row.pop() for row in rows])
    with pytest.raises(YoriaiError, match=r"record .* is missing"):
        await yoriai("corpus", "import", file)


async def test_a_forgotten_author_of_an_imported_file_does_not_return_with_it(village, yoriai, tmp_path):
    file = tmp_path / "minutes.jsonl"
    post = {"theme": "t", "id": "1", "author": "kim", "origin": "file", "sentences": [{"text": "秘密です"}]}
    file.write_text(json.dumps(post))
    await yoriai("corpus", "import", file)
    await yoriai("forget", "member", "kim", "--yes")
    assert "have been erased: 1" in await yoriai("corpus", "import", file)
    assert not village.on_disk("秘密")


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
async def test_an_older_export_does_not_revive_what_was_undone(said, village, yoriai, tmp_path, suffix):
    file = tmp_path / f"corpus.{suffix}"
    await yoriai("corpus", "export", file)
    for number in (1, 4, 6):  # A sentence's only correction, the later of two, and a typed example.
        await village.command(f"undo {number}")
    left = await stored_in(village.data_dir)
    assert "have been undone since: 3" in await yoriai("corpus", "import", file)
    assert await stored_in(village.data_dir) == left
