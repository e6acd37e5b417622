"""Decisions and tasks: who records them, who sees them, and what takes them away."""

import time

import pytest

from tests.digest.talk import Scripted, item
from tests.live.conftest import on, with_buttons
from tests.live.waiting import eventually

pytestmark = pytest.mark.usefixtures("yoriai")


@pytest.fixture
def model_says(monkeypatch):
    """What the model makes of each text, so that no offer hangs on its weights."""
    monkeypatch.setattr("yoriai.bot.digest.timeline.Appraisal", Scripted)
    monkeypatch.setattr(Scripted, "said", {})
    return Scripted.said


async def test_decisions_are_listed_for_their_readers_and_follow_deletions(town, store):
    board = await town.add_board()
    secret = await town.heard(store, "会長を表彰しましょう。", town.ren, board)
    await town.command("decide", channel=board, message=secret)
    roof = await town.heard(store, "屋根をつけましょう。")
    assert "Only moderators" in (await town.command("decide", town.aoi, message=roof)).text
    await town.command("decide 見送り 予算が足りないため", message=roof)
    cleaning = await town.heard(store, "清掃は日曜にしましょう。", town.ren)
    result = await town.heard(store, "2月から日曜9時にします。", town.moderator)
    await town.command("decide", message=cleaning)
    await town.command("decide result", message=result)

    assert "表彰" in (await town.command("decisions", town.ren)).text
    listed = (await town.command("decisions", town.aoi)).text
    assert "表彰" not in listed and "2 on record" in listed
    assert all(words in listed for words in ("屋根", "Rejected (Mio", "予算が足りない", "Decided (Mio", "2月から"))
    summary = (await town.command("summary", town.aoi)).text
    assert "Decided (a moderator" in summary and summary.count("2月から") == 1
    markdown = (await town.command("decisions markdown")).markdown
    assert markdown.startswith("# Decisions\n") and "**Rejected (Mio" in markdown and "[↗](http" in markdown

    await town.far.delete(town.hall, result)
    await town.far.delete(town.hall, roof)
    await town.answer_without("2月から", "decisions", member=town.aoi)
    assert "清掃は日曜" in (await town.answer_without("屋根", "decisions markdown")).markdown
    await eventually(lambda: not store.holds("予算が足りない"))
    await town.far.set_readers(board, [town.ren])
    assert "表彰" not in (await town.command("decisions markdown")).markdown


@on("discourse")
async def test_a_list_that_stays_on_a_forum_is_withdrawn_when_a_post_in_it_is_deleted(town, store):
    task = await town.heard(store, "屋根の見積もりを取ります。")
    await town.command("decide", message=task)
    await town.command("tasks add", town.aoi, message=task)
    for command in ("decisions", "tasks", "summary me", "summary all"):
        assert "見積もり" in (await town.command(command, town.aoi)).text
    await town.far.delete(town.hall, task)
    await town.command("decisions")
    await eventually(lambda: "見積もり" not in str([each.text for each in town.far.messages_to(town.aoi)]))


@with_buttons
async def test_an_outcome_is_recorded_in_a_form_with_the_message_that_says_it(town, store):
    far, proposal = town.far, await town.heard(store, "花火を上げましょう。")
    await town.heard(store, "今年はやめておきます。", town.ren)
    menu = await far.act(town.hall, town.moderator, "mark-menu", proposal)
    form = await far.press(menu, town.moderator, "Record an outcome")
    assert "今年はやめて" in form.text
    done = await far.submit(
        form, town.moderator, {"outcome": ["withdrawn"], "result": list(form.fields["result"])[-1:]}
    )
    listed = await town.command("decisions")
    assert "Withdrawn (Mio" in listed.text and "今年はやめて" in listed.text
    assert "花火" in (await far.press(listed, town.moderator, "Get as Markdown")).markdown
    await far.press(done, town.moderator, "Undo")
    assert "No decision" in (await town.command("decisions")).text


async def test_what_the_model_finds_is_only_offered_and_only_to_those_who_may_confirm_it(town, store, model_says):
    model_says |= {"土曜に決めました。": item("decision"), "金曜までに予約します。": item("task")}
    model_says |= {"表彰は会長に決めました。": item("decision"), "賞状を用意します。": item("task")}
    board = await town.add_board()
    for text in ("表彰は会長に決めました。", "賞状を用意します。"):
        await town.heard(store, text, town.ren, board)
    await town.far.set_readers(board, [town.ren])
    await town.heard(store, "土曜に決めました。", town.ren)
    await town.heard(store, "金曜までに予約します。")

    offer, task = await town.command("decisions"), await town.command("tasks", town.aoi)
    assert "No decision" in offer.text and "土曜に決め" in offer.text and "表彰" not in offer.text
    assert "No task" in task.text and "予約します" in task.text
    assert "賞状" not in (await town.command("tasks")).text
    assert "土曜" not in (await town.command("decisions", town.aoi)).text
    assert "予約" not in (await town.command("tasks", town.ren)).text
    if offer.buttons:
        await town.far.press(offer, town.moderator, "Record A")
        assert "土曜に決め" in (await town.command("decisions", town.aoi)).text
        await town.far.press(task, town.aoi, "Not A")
        assert "予約" not in (await town.command("tasks", town.aoi)).text


async def test_tasks_are_listed_by_date_for_their_readers_and_ticked_off(town, store):
    board = await town.add_board()
    secret = await town.heard(store, "賞状を用意します。", town.ren, board)
    await town.command("tasks add", town.ren, board, message=secret)
    undated = await town.heard(store, "Someone should paint the sign.", town.moderator)
    booking = await town.heard(store, "I'll book the room by Friday.")
    assert "Only a message's writer" in (await town.command("tasks add", town.ren, message=booking)).text
    assert "by Friday" in (await town.command("tasks add", town.aoi, message=booking)).text
    await town.command(f"tasks add owner:<@{town.ren}>", message=undated)

    assert "賞状" in (await town.command("tasks", town.ren)).text
    listed = (await town.command("tasks", town.aoi)).text
    assert "賞状" not in listed and listed.index("book the room") < listed.index("paint the sign")
    assert "Owner: Aoi · Due Fri" in listed and "(from “by Friday”)" in listed and "Owner: Ren" in listed

    assert "Marked done" in (await town.command("tasks done", town.ren, message=undated)).text
    assert "Done (the owner" in (await town.command("summary")).text
    await town.far.delete(town.hall, booking)
    assert "No task" in (await town.answer_without("book the room", "tasks", member=town.aoi)).text
    assert town.digests() == []


async def test_a_reminder_goes_to_the_owner_alone_once_and_follows_deletion(town, store):
    task = await town.heard(store, "金曜までに公民館を予約します。")
    await town.command("tasks 追加", town.aoi, message=task)
    assert "Only its owner" in (await town.command("tasks remind", message=task)).text
    assert "private reminder" in (await town.command("tasks remind", town.aoi, message=task)).text
    await store.write("UPDATE marks SET remind_at = ?", time.time())
    (reminder,) = await eventually(lambda: town.sent_to(town.aoi, "公民館を予約"))
    assert town.digests() == []
    if reminder.buttons:
        await town.far.press(reminder, town.aoi, "Mark done")
        assert "No task" in (await town.command("tasks")).text
    await town.far.delete(town.hall, task)
    if not reminder.buttons:
        await town.command("tasks")
    await eventually(lambda: not town.sent_to(town.aoi, "公民館"))
    assert len(town.far.direct_messages(town.aoi)) == 1


@with_buttons
async def test_a_moderator_makes_a_request_the_task_of_whoever_was_asked(town, store):
    far = town.far
    request = await town.heard(store, f"{far.mention(town.ren)} チラシをお願いします。", town.moderator)
    await far.press(await far.act(town.hall, town.moderator, "task-menu", request), town.moderator, "Give it to Ren")
    assert (await town.command("tasks", town.aoi)).buttons == []
    await far.press(await town.command("summary me", town.ren), town.ren, "1 is done")
    assert "No task" in (await town.command("tasks")).text
