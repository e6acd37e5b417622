import unicodedata

import pytest

from tests.exports.samples import SLACK, read, said, texts, write, zipped
from yoriai.adapters.exports.parts import file_place
from yoriai.adapters.slack.messages import SHORT_NAMES, emoji_of, to_message
from yoriai.bot.domain.emojis import LABEL_EMOJIS
from yoriai.bot.domain.messages import Reaction
from yoriai.classifier.errors import YoriaiError


def translate(raw):
    return to_message(raw, file_place("C1"), user_names={"U2": "Bo"}, channel_names={"C2": "dev"}, bots={"U9"})


@pytest.fixture
def archive(tmp_path):
    return zipped(tmp_path / "export.zip", SLACK)


@pytest.fixture
def folder(tmp_path):
    for name, content in SLACK.items():
        write(tmp_path / "export" / name, content)
    return tmp_path / "export"


def test_entities_read_as_slack_shows_them():
    message = translate(
        said(
            "<@U2> <@U3|cy> <#C2> <!here> <!subteam^S1|@ops> <https://a.example/?x&amp;y|plan> <http://b.example|b.example>"
            " <mailto:a@b.example|a@b.example> &lt;@U4&gt; &amp;lt;"
        )
    )
    assert message.text == "@Bo @cy #dev @here @ops [plan](https://a.example/?x&y) b.example a@b.example <@U4> &lt;"
    assert message.mentions == ("U2", "U3")


@pytest.mark.parametrize(
    "fields",
    [
        {"subtype": "channel_join"},
        {"subtype": "tombstone"},
        {"bot_id": "B1", "user": "U8"},
        {"user": "U9"},
        {"text": " "},
    ],
)
def test_bots_notices_and_empty_messages_are_skipped(fields):
    assert translate(said("hello") | fields) is None


def test_a_root_is_in_no_thread_and_its_replies_point_at_it():
    root, reply = translate(said("a", "1.0", thread_ts="1.0")), translate(said("b", "2.0", thread_ts="1.0"))
    assert (root.place.thread, root.reply_to, reply.place.thread, reply.reply_to) == (None, None, "1.0", "1.0")
    assert reply.url == "https://slack.com/archives/C1/p20?thread_ts=1.0&cid=C1"


def test_reactions_merge_skin_tones_and_count_only_people():
    reactions = [
        {"name": "+1", "users": ["U2", "U9"], "count": 5},
        {"name": "thumbsup::skin-tone-3", "users": ["U2", "U3"], "count": 2},
        {"name": "bulb", "users": ["U9"], "count": 1},
    ]
    assert translate(said("a", reactions=reactions)).reactions == (Reaction("👍", ("U2", "U3"), 3),)


def test_every_label_emoji_has_a_short_name():
    assert all(emoji_of(SHORT_NAMES[emoji]) == emoji for emoji in LABEL_EMOJIS.values())


def test_zip_and_folder_give_the_public_messages_once(archive, folder):
    notes = []
    assert [(m.author_name, m.text) for m in read(archive, note=notes.append)] == [("Ann", "提案です"), ("Ann", "賛成")]
    assert read(archive) == read(folder) == read(folder / "広場") == read(archive, folder, folder.parent)
    assert "direct messages left out: 3" in notes[1]


def test_private_conversations_are_read_only_by_name(archive, folder):
    assert texts(archive, channels=["#Board", "D1"]) == ["direct", "secret"]
    for path in (folder / "board", folder / "board" / "2026-04-06.json"):
        with pytest.raises(YoriaiError, match="only private"):
            read(path)


def test_folders_that_lost_their_lists_are_not_taken_for_public(tmp_path):
    write(tmp_path / "D1" / "2026-04-06.json", [said("direct")])
    with pytest.raises(YoriaiError, match="only private"):
        read(tmp_path)
    assert [(message.text, message.url) for message in read(tmp_path / "D1")] == [("direct", None)]


def test_an_unknown_channel_lists_the_ones_there_are(archive):
    with pytest.raises(YoriaiError, match=r"no channel 'dev'.*board \(private\).*広場"):
        read(archive, channels=["dev"])


def without_the_utf8_flag(tmp_path, encoding):
    name = "広場".encode(encoding)
    path = zipped(tmp_path / "a.zip", {key.replace("広場", "Q" * len(name)): value for key, value in SLACK.items()})
    path.write_bytes(path.read_bytes().replace(b"Q" * len(name), name))
    return path


def test_folder_names_are_utf8_even_without_the_flag(tmp_path):
    assert texts(without_the_utf8_flag(tmp_path, "utf-8"), channels=["広場"]) == ["提案です", "賛成"]


def test_an_export_zipped_again_on_japanese_windows_says_what_to_do(tmp_path):
    with pytest.raises(YoriaiError, match=r"not UTF-8\. Unzip it"):
        read(without_the_utf8_flag(tmp_path, "cp932"))


def test_an_export_zipped_again_on_a_mac(tmp_path):
    files = {
        "export/channels.json": [{"id": "C1", "name": "バス"}],
        unicodedata.normalize("NFD", "export/バス/2026-04-06.json"): [said("はい")],
        "__MACOSX/export/._channels.json": b"\0\5",
    }
    assert texts(zipped(tmp_path / "a.zip", files)) == ["はい"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b'[\n{"ts": ', "line 2, column 8: not valid JSON"),
        ([said("a"), {"user": "U1", "text": "b"}], "message 2: .*'ts' is missing"),
        ([said(5)], "message 1: .*wrong kind"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=["cut", "field", "type", "deep"],
)
def test_a_broken_day_is_named_with_its_place(tmp_path, content, complaint):
    with pytest.raises(YoriaiError, match=rf"a\.zip: 広場/2026-04-06\.json.*{complaint}"):
        read(zipped(tmp_path / "a.zip", SLACK | {"広場/2026-04-06.json": content}))
