import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yoriai.classifier.text.sentences import prose, split


def sentences(text):
    return [text[span.start : span.end] for span in split(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["反対です。", "費用は誰が？", "困ります！"],
        ["えっ！？", "まさか！！"],
        ["了解しました．", "３．５割です．"],
        ["了解。", "Shall we vote?"],
        ["次は何日?", "空けます"],
        ["彼は「無理です。やめましょう」と言った。", "本当？"],
        ["「はい。」「いいえ。」の二択です。"],
        ["「賛成です。」", "次へ進みます。"],
        ["資料（第2版。未確認)を見た。", "どう？"],
        ["1案（仮です。", "どうですか？"],
        ["以上です。』", "質問は？"],
        ["これでいいの？と思いました。"],
        ["記号 ! と ? の違いです。"],
        ["いいの？", "ところで明日は？"],
        ["いいね！😊", "次は？"],
        ["最高！ :tada:", "次は？"],
        ["まじか！w"],
        ["了解です。（笑）", "次は？"],
        ["**賛成です。**", "理由は二つ。"],
        ["詳細は https://example.com/x?q=1。", "見て！"],
        ["https://example.com/を見ましたか？"],
        ["`a ? b : c. d!` で動く。"],
        ["[なぜ？の資料](https://example.com/a_(b)?c) を見た。"],
        ["||犯人はヤス。\n意外だ！||と聞いた。", "本当？"],
        ["(>_<)困った。", "(´・ω・`)だめだ。", "(´・ω・`)むり。"],
    ],
)
def test_japanese_is_cut_where_sentences_end(expected):
    assert sentences("".join(expected)) == expected


@pytest.mark.parametrize(
    "expected",
    [
        ["Ask Prof. Ito, i.e. the chair.", "She knows."],
        ["ok.", "ship it"],
        ["We need pens, paper, etc. before noon.", "Tape, etc.", "Who buys?"],
        ["I prefer plan B.", "It is cheaper."],
        ["So do I.", "J. Smith does not."],
        ["Use v2.10.1 or config.toml at 3 p.m. today."],
        ["Hmm... maybe not...", "Try again."],
        ['She asked "Why? Who pays?" and left.', "Fair."],
        ["Type !help if a != b."],
        ["Write to a.b@example.com.", "Thanks! :)", "Bye"],
        ["Bad luck :( Try again.", "Good :)"],
    ],
)
def test_english_is_cut_where_sentences_end(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "・照明\n* 歩道\n2. ベンチ\n3）看板\n## 見出し\n- [x] 済み",
            ["照明", "歩道", "ベンチ", "看板", "見出し", "済み"],
        ),
        ("1.5倍です\n-1\n+1\n+ 1\n👍\n:+1:\n？", ["1.5倍です", "-1", "+1", "+ 1", "👍", ":+1:", "？"]),
        ("メモ「未完\r\nいつ？」どこ？", ["メモ「未完", "いつ？」", "どこ？"]),
        ("> いつ？\n＞どこ？\n明日です", ["明日です"]),
        ("同感\n>>> 長い\n引用？", ["同感"]),
        (">< 困った", [">< 困った"]),
        ("前```a? b```後", ["前", "後"]),
        ("エラーです\n```py\nwhy?\nnot closed", ["エラーです"]),
        ("https://example.com/?a\n`code?`\n@ann\n<@123>\n---\n。\n\u3000", []),
        ("https://ja.example.org/wiki/寄合", []),
    ],
)
def test_only_the_writers_own_words_are_sentences(text, expected):
    assert sentences(text) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("資料はhttps://example.com/?a=1にあります。", "資料はにあります。"),
        ("@ann @田中 see [the plan](https://example.com/a?b)", "see the plan"),
        ("@田中さん賛成です", "@田中さん賛成です"),
        ("@everyone write to a@example.com", "@everyone write to a@example.com"),
        ("`make` と `x ? y : z` と `ok?`", "`make` と `…` と `…`"),
        ("- **賛成** ~~反対~~ ||かも|| <:yes:123>", "賛成 かも :yes:"),
        ("いいて\u3099す\ud83d", "いいです?"),
        ("@ann: next time", "next time"),
        ("+1", "+1"),
    ],
)
def test_prose_drops_what_is_not_prose(sentence, expected):
    assert prose(sentence) == expected


PIECES = [*"。！?. \n\r「」()`>|[]@:あ漢aZ1w😊", "||", "```", "https://a.b/", "](", "**", "- ", "\ud800", "\ue000"]


@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=60).map("".join))
def test_spans_are_ordered_trimmed_and_readable(text):
    spans = split(text)
    assert all(earlier.end <= later.start for earlier, later in pairwise(spans))
    for sentence in sentences(text):
        assert sentence == sentence.strip() != ""
        assert "\n" not in prose(sentence).encode().decode()


@given(st.text("あ漢aZ。！?. \n「」", max_size=60))
def test_plain_words_are_never_lost(text):
    assert [c for c in "".join(sentences(text)) if c.isalpha()] == [c for c in text if c.isalpha()]


@pytest.mark.parametrize("unit", ["「。", "[a](/", "`", "||a", "http://a(", ". ", '"a ', "@あ", ":a", " "])
def test_long_repetitive_text_keeps_its_last_sentence(unit):
    assert sentences(unit * (20_000 // len(unit) // 6 * 6) + "\n終わり")[-1] == "終わり"


def test_hard_text(shared):
    for line in (shared / "hard-text.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        found = [prose(sentence) for sentence in sentences(case["text"])]
        if "sentences" in case:
            assert len(found) == case["sentences"], case["why"]
        if "never" in case:
            assert not any("?" in words or "？" in words for words in found), case["why"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Doors open at 7 p.m. Friday.", "Come early."],
        ["We meet at 9a.m. EST and again at 10 A.M. March 3."],
        ["We stop at 6 p.m.", "Who locks up?"],
        ["We stop at 6 p.m.", "Sunday is too late."],
        ["The Rec. & Lib. board said no.", "Ask Mgmt. & Ops.", "They know."],
    ],
)
def test_a_time_keeps_its_day_and_joined_abbreviations_end_nothing(sentences):
    text = " ".join(sentences)
    assert [text[span.start : span.end] for span in split(text)] == sentences
