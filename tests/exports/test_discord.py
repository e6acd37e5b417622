from datetime import datetime

import pytest

from tests.exports.samples import TOKYO, read, texts, write
from yoriai.adapters.exports.channels import read_exports
from yoriai.bot.domain.messages import Reaction
from yoriai.classifier.errors import YoriaiError

ANN, BOT = {"id": "7", "name": "ann", "nickname": "Ann"}, {"id": "8", "name": "bot", "isBot": True}


def posted(number, content, **fields):
    time = f"2026-04-06T09:{number:02}:00.1234567+09:00"
    return {"id": str(number), "type": "Default", "timestamp": time, "content": content, "author": ANN, **fields}


def export(path, *messages, **channel):
    channel = {"id": "100", "type": "GuildTextChat", "name": "bus", **channel}
    return write(path, {"guild": {"id": "99"}, "channel": channel, "messages": messages})


def test_replies_mentions_reactions_and_links_are_kept(tmp_path):
    reaction = {"emoji": {"name": "👍🏽"}, "count": 4, "users": [ANN, BOT]}
    first, reply = read(
        export(
            tmp_path / "a.json",
            posted(1, "forwarded", reference={"messageId": "0"}),
            posted(
                2, "yes @Ann", type="Reply", reference={"messageId": "1"}, mentions=[ANN, BOT], reactions=[reaction]
            ),
            posted(3, "beep", author=BOT),
            posted(4, "Joined the server.", type="GuildMemberJoin"),
            posted(5, "a thread", type="21"),
        )
    )
    assert (first.reply_to, first.author_name, first.place.workspace.platform) == (None, "Ann", "discord")
    assert (reply.reply_to, reply.mentions, reply.reactions) == ("1", ("7",), (Reaction("👍", ("7",), 2),))
    assert reply.url == "https://discord.com/channels/99/100/2"


def test_overlapping_exports_keep_the_newer_edit(tmp_path):
    old = export(tmp_path / "old.json", posted(1, "a"), posted(2, "typo"))
    new = export(tmp_path / "new.json", posted(2, "fixed", timestampEdited="2026-04-07T00:00:00Z"), posted(3, "c"))
    assert texts(old, new) == texts(new, old) == ["a", "fixed", "c"]


def test_threads_join_their_channel_and_private_ones_need_their_own_name(tmp_path):
    inside = {"categoryId": "100", "category": "bus"}
    export(tmp_path / "a.json", posted(1, "root"))
    export(tmp_path / "b.json", posted(2, "open"), id="1", name="fares", type="GuildPublicThread", **inside)
    export(tmp_path / "c.json", posted(3, "closed"), id="5", name="mods", type="GuildPrivateThread", **inside)
    export(tmp_path / "d.json", posted(4, "direct"), id="6", name="ann", type="DirectTextChat")
    write(tmp_path / "a.json_Files" / "attachment.json", {})
    [channel] = read_exports([tmp_path])
    assert [(m.text, m.place.thread, m.reply_to) for m in channel.messages] == [
        ("root", None, None),
        ("open", "1", "1"),
    ]
    assert texts(tmp_path, channels=["bus"]) == texts(tmp_path, channels=["100"]) == ["root", "open"]
    assert texts(tmp_path, channels=["mods", "ann"]) == ["closed", "direct"]


HEADER = "AuthorID;Author;Date;Content;Attachments;Reactions;\n"
ROW = '"7";"ann#0001";"06-Apr-26 09:47 PM";"{}";"";"👍 (2),tada (1)";\n'


def test_csv_keeps_repeats_within_a_file_but_not_across_files(tmp_path):
    first = write(
        tmp_path / "Town - Talk - bus [100].csv", HEADER + ROW.format("+1") * 2 + ROW.format("Pinned a message.")
    )
    second = write(
        tmp_path / "Town - Talk - bus [100] (after 2026-04-01).csv", HEADER + ROW.format("+1") + ROW.format("b")
    )
    messages = read(first, second, channels=["bus"])
    assert [message.text for message in messages] == ["+1", "+1", "b"]
    assert (messages[0].author_name, messages[0].time) == ("ann", datetime(2026, 4, 6, 21, 47, tzinfo=TOKYO))
    assert messages[0].reactions == (Reaction("👍", unnamed=2), Reaction("tada", unnamed=1))


def test_a_csv_of_direct_messages_is_private(tmp_path):
    with pytest.raises(YoriaiError, match="only private"):
        read(write(tmp_path / "Direct Messages - ann [6].csv", HEADER + ROW.format("hi")))


def test_a_forum_posts_title_opens_its_first_message_even_one_without_text(tmp_path):
    forum = {"id": "1", "name": "Lost keys?", "type": "GuildPublicThread", "categoryId": "100"}
    assert texts(export(tmp_path / "a.json", posted(1, ""), posted(2, "Here."), **forum)) == ["Lost keys?", "Here."]
    channel = export(tmp_path / "b.json", posted(1, "a thread grew from this"))
    assert texts(channel, tmp_path / "a.json")[0] == "a thread grew from this"


def test_raw_markup_reads_as_shown_and_a_replys_ping_is_no_mention(tmp_path):
    bo = {"id": "9", "name": "bo_9", "nickname": "Bo"}
    reply = posted(2, "<@!9> <#100> <#5> <:cat:1>", type="Reply", reference={"messageId": "1"}, mentions=[ANN, bo])
    [channel] = read_exports([export(tmp_path / "a.json", reply)])
    assert [(m.text, m.mentions) for m in channel.messages] == [("@Bo #bus #… :cat:", ("9",))]
    assert channel.roster == {("7", "ann"), ("7", "Ann"), ("9", "bo_9"), ("9", "Bo")}


def test_blank_exports_point_to_the_intent(tmp_path):
    for path in export(tmp_path / "a.json", posted(1, "")), write(tmp_path / "a.csv", HEADER + ROW.format("")):
        with pytest.raises(YoriaiError, match="Message Content intent"):
            read(path)
    notes = []
    mostly = export(tmp_path / "b.json", *(posted(number, "") for number in range(20)), posted(30, "@bot hi"))
    assert texts(mostly, note=notes.append) == ["@bot hi"]
    assert "20 of 21 messages are blank" in notes[-1]


def test_people_behind_a_webhook_are_read_when_it_is_named(tmp_path):
    path = export(
        tmp_path / "a.json", posted(1, "a"), posted(2, "b", author=BOT | {"name": "Kit", "nickname": "Relay"})
    )
    assert texts(path) == ["a"]
    assert [(m.author, m.author_name) for m in read(path, bridges=["8"])][1] == ("8/Kit", "Kit")
