from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.exports.samples import TOKYO, read, texts, write
from yoriai.bot.domain.messages import Reaction

CHAT = """23:58:00 From Kit Ames to Everyone:
\tShall we paint the hall in June?
\tOr later.
23:58:20 From Lou to Kit Ames(Direct Message):
\tsecret
\t23:58:21 From Lou to Everyone:
23:59:00 From  Lou  to  Everyone:
\tReacted to "Shall we paint the h..." with 👍🏽
23:59:10 From Max to Everyone:
\tReacted to "Shall we paint the h..." with 🎉
23:59:20 From Max to Everyone:
\tRemoved a 🎉 reaction from "Shall we paint the h..."
00:01:00 From Max to Everyone:
\tReplying to "Shall we paint the h..."
\t
\tJune is fine.
"""


def test_a_meetings_folder_gives_dates_replies_and_reactions_but_no_direct_message(tmp_path):
    notes = []
    write(tmp_path / "2026-05-01 23.30.00 Hall committee" / "meeting_saved_chat.txt", CHAT)
    first, reply = read(tmp_path, note=notes.append)
    assert (first.author, first.text) == ("Kit Ames", "Shall we paint the hall in June?\nOr later.")
    assert first.reactions == (Reaction("👍", ("Lou",)),)
    assert (reply.text, reply.reply_to) == ("June is fine.", first.id)
    assert reply.time == datetime(2026, 5, 2, 0, 1, tzinfo=TOKYO)
    assert notes == ["Messages that were not sent to everyone left out: 1."]


@pytest.mark.parametrize(
    ("public", "private"),
    [
        ("10:00:00\t From  Kit : Yes: go", "10:00:01\t From  Kit  to  Lou(Privately) : secret"),
        ("10:00:00\t From Kit : Yes: go", "10:00:01\t From Kit to All panelists : secret"),
        ("10:00:00 From Kit to Everyone : Yes: go", "10:00:01 From Kit to Lou : say to Everyone: secret"),
        ("10:00:00 From Kit To Everyone:\n\tYes: go", "10:00:01 From Kit To Hosts and panelists:\n\tsecret"),
        ("10:00:00 From Kit to Everyone:\n\tYes: go", "10:00:01 Von Kit an Lou (Direktnachricht):\n\tsecret"),
        ("10:00:00 開始 Kit に 全員:\n\tYes: go", "10:00:01 開始 Kit に 森(ダイレクト メッセージ):\n\tsecret"),
        ("10:00:00\t 開始 Kit : Yes: go", "10:00:01\t 開始 Kit 終了 森(プライベート) : secret"),
        ("10:00:00 Kit から 全員:\n\tYes: go", "10:00:01 Kit から 森:\n\tsecret"),
    ],
)
def test_each_layout_gives_only_what_everyone_saw(tmp_path, public, private):
    for lines in (public, private), (private, public):
        [message] = read(write(tmp_path / "a.txt", "\n".join(lines)))
        assert (message.author, message.text, message.time) == ("Kit", "Yes: go", None)


def test_a_cloud_recording_counts_from_its_start(tmp_path):
    chat = '00:01:00\tKit:\tJune?\n00:02:00\tLou (she/her):\tReplying to "June?"\n\nYes.\n'
    first, reply = read(write(tmp_path / "GMT20260501-100000_RecordingnewChat.txt", chat))
    assert (reply.author, reply.text, reply.reply_to) == ("Lou (she/her)", "Yes.", first.id)
    assert reply.time == datetime(2026, 5, 1, 10, 2, tzinfo=UTC)


def test_the_dated_layout_lists_reactions_under_a_message(tmp_path):
    chat = "2026-05-01 10:00:00 From Kit to Everyone:\n\tJune?\n\tLou, Max:👍\n\t\n"
    chat += '2026-05-01 10:00:09 From Lou to Everyone:\n\tReplying to "June?":\n\tYes.\n'
    first, reply = read(write(tmp_path / "a.txt", chat))
    assert (first.text, first.reactions) == ("June?", (Reaction("👍", ("Lou", "Max")),))
    assert (reply.text, reply.reply_to, reply.time.second) == ("Yes.", first.id, 9)


def test_a_timetable_is_plain_text(tmp_path):
    assert texts(write(tmp_path / "a.txt", "10:00:00 Doors open\n")) == ["10:00:00 Doors open"]


WORDS = st.lists(st.sampled_from(["Kit", " ", ":", " to ", "Everyone", "\n\t", "10:00:00 From "]), max_size=8).map(
    "".join
)


@given(WORDS, st.sampled_from(["Lou", "Lou(Direct Message)", "Everyone else"]), st.sampled_from([":\n\t", " : "]))
def test_no_direct_message_is_ever_read(tmp_path_factory, words, recipient, colon):
    chat = f"10:00:00 From Kit to Everyone:\n\thello\n10:00:01 From Kit to {recipient}{colon}{words}secret\n"
    assert texts(write(tmp_path_factory.getbasetemp() / "chat.txt", chat)) == ["hello"]
