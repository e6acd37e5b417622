import unicodedata

import pytest

from tests.exports.samples import SLACK, read, said, texts, write, zipped
from yoriai.adapters.exports.channels import read_exports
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


def rich(*elements, kind="rich_text_section"):
    runs = [{"type": "text", "text": each} if isinstance(each, str) else each for each in elements]
    return {"type": "rich_text", "elements": [{"type": kind, "elements": runs}]}


def test_blocks_read_as_the_same_message_in_text_would():
    link = {"type": "link", "url": "https://a.example/?x&y", "text": "plan"}
    code = {"type": "text", "text": "ls", "style": {"code": True}}
    blocks = [
        rich("Why?\nHow?", kind="rich_text_quote"),
        rich({"type": "user", "user_id": "U2"}, " <@U3> ", link, " ", code, {"type": "emoji", "name": "tada"}),
        rich("x?", kind="rich_text_preformatted"),
    ]
    message = translate(said("", blocks=blocks))
    assert message.text == "> Why?\n> How?\n@Bo <@U3> [plan](https://a.example/?x&y) `ls`:tada:\n```x?```"
    assert message.mentions == ("U2",)


def test_a_stand_in_in_any_language_gives_way_to_the_blocks():
    picture = {"type": "image", "alt_text": "a cat"}
    assert translate(said("Dieser Inhalt fehlt.", blocks=[rich("Whose cat?"), picture])).text == "Whose cat?"
    assert translate(said("This content can't be displayed.", blocks=[picture])) is None


def test_a_forward_gives_its_comment_and_never_the_forwarded_words():
    forward = {
        "is_share": True,
        "text": "R&amp;D pay is secret",
        "message_blocks": [{"message": {"blocks": [rich("R&D pay is secret")]}}],
    }
    assert translate(said("Look", attachments=[forward])).text == "Look"
    assert translate(said("", blocks=[rich("Look")], attachments=[forward])).text == "Look"
    assert translate(said("", attachments=[forward | {"blocks": [rich("Look")]}])).text == "Look"
    copies = forward | {"blocks": [rich("R&D pay is secret")]}, {"is_share": True, "blocks": [rich("secret")]}
    for attachment in forward, *copies:
        assert translate(said("", attachments=[attachment])) is None


def test_older_comments_on_files_are_their_writers_words():
    comment = translate(
        {"subtype": "file_comment", "ts": "1.0", "text": "x", "comment": {"user": "U2", "comment": "Why?"}}
    )
    assert (comment.author, comment.text) == ("U2", "Why?")
    upload = said("<@U1> uploaded a file", subtype="file_share", file={"id": "F1"})
    assert translate(upload) is None
    assert translate(upload | {"file": {"initial_comment": {"comment": "Draft two"}}}).text == "Draft two"


def test_skips_are_counted_and_a_bridge_is_offered_and_read(tmp_path):
    bridged = [
        {"subtype": "bot_message", "bot_id": "B7", "username": name, "text": "hi", "ts": f"{len(name)}.0"}
        for name in ("Kit", "Luna")
    ]
    day = [*bridged, said("by app", "5.0", bot_id="B1"), said("", "6.0"), said("joined", "7.0", subtype="channel_join")]
    files = {name: SLACK[name] for name in ("channels.json", "users.json")}
    path, notes = zipped(tmp_path / "a.zip", files | {"広場/2026-04-06.json": day, "canvases.json": []}), []
    assert texts(path, note=notes.append) == ["by app"]
    assert notes == [
        "Messages by bots left out: 2.",
        "Notices, such as joins, left out: 1.",
        "Messages without text, such as pictures, left out: 1.",
        "The bot B7 posted under 2 names. If they are people, give --bridge B7.",
        "Files not read: 1 ('canvases.json').",
    ]
    assert [m.author for m in read(path, bridges=["B7"])] == ["B7/Kit", "B7/Luna", "U1"]


@pytest.mark.parametrize(
    "name", ["ｶﾞｲﾄﾞ/2026-04-06.json", "C1/all.json", "ガイド".encode().decode("cp437") + "/2026-04-06 (1).json"]
)
def test_a_listed_channel_is_found_under_odd_names(tmp_path, name):
    write(tmp_path / "channels.json", [{"id": "C1", "name": "ガイド"}])
    folder = write(tmp_path / name, [said("はい")]).parent
    write(folder / "notes.json", {"pinned": []})
    assert texts(tmp_path, channels=["ガイド"]) == ["はい"]


def test_an_outsider_is_named_from_her_messages_in_any_channel(tmp_path):
    files = {
        "channels.json": [{"id": "C1", "name": "a"}, {"id": "C2", "name": "b"}],
        "a/2026-04-06.json": [said("<@U7> ok?")],
        "b/2026-04-07.json": [said("hi", user="U7", user_profile={"real_name": "Ida Moss", "name": "imoss"})],
    }
    [channel] = read_exports([zipped(tmp_path / "a.zip", files)], channels=["a"])
    assert channel.messages[0].text == "@Ida Moss ok?"
    assert channel.roster == {("U7", "Ida Moss"), ("U7", "imoss")}


def test_slackdumps_dumps_give_nested_replies_once_and_keep_private_ones_out(tmp_path):
    root = said("root", "1.0", thread_ts="1.0")
    files = {
        "users.json": SLACK["users.json"],
        "C5.json": {
            "channel_id": "C5",
            "name": "yard",
            "messages": [root | {"slackdump_thread_replies": [root, said("reply", "2.0")]}],
        },
        "D5.json": {"channel_id": "D5", "name": "", "messages": [said("direct")]},
    }
    for name, content in files.items():
        write(tmp_path / "dump" / name, content)
    for path in tmp_path / "dump", tmp_path / "dump" / "C5.json", zipped(tmp_path / "a.zip", files):
        assert [(m.author_name, m.text, m.reply_to) for m in read(path)] == [
            ("Ann", "root", None),
            ("Ann", "reply", "1.0"),
        ]
    write(tmp_path / "dump" / "channels.json", [{"id": "C5", "name": "yard", "is_private": True}])
    for path in tmp_path / "dump", tmp_path / "dump" / "C5.json":
        with pytest.raises(YoriaiError, match="only private"):
            read(path)
