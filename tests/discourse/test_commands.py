"""Commands in topics and personal messages, with the real bot."""

import logging
from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web

from tests.live.far_side import Faults
from tests.live.waiting import eventually

QUESTION = "When does the last bus leave?"


async def tagged(forum, channel, member, text=QUESTION, **options):
    message = await forum.say(channel, member, text, **options)
    await eventually(lambda: forum.bot_reactions(channel, message))
    return message


async def test_a_summary_is_answered_in_its_topic_and_loses_a_deleted_quote(forum, operator, channel, aoi, ben):
    async with operator.running():
        question = await tagged(forum, channel, aoi)
        command = await forum.say(channel, ben, "@yoriai summary\nThank you in advance?")
        answer = await forum.answer_to(command)
        assert QUESTION in answer.text and not answer.private
        assert command not in operator.stored()

        await forum.delete(channel, question)
        post = forum.world.post(answer.payload["id"])
        await eventually(lambda: post.revisions and all(hidden for _, hidden in post.revisions))
        assert "last bus" not in post.raw


async def test_staff_correct_by_replying_to_the_labels(forum, operator, channel, aoi, staff):
    async with operator.running():
        message = await tagged(forum, channel, aoi, "Good morning. Shall we add a night bus?")
        labels = await forum.answer_to(await forum.say(channel, aoi, "@yoriai labels", reply_to=message))
        assert "Shall we add a night bus?" in labels.text

        await forum.answer_to(await forum.say(channel, aoi, "@yoriai correct 2 agree", reply_to=labels.payload["id"]))
        assert forum.bot_reactions(channel, message) == {"❓"}
        await forum.say(channel, staff, "@yoriai correct 2 suggestion", reply_to=labels.payload["id"])
        await eventually(lambda: forum.bot_reactions(channel, message) == {"💡"})

        assert "night bus" in (await forum.command(channel, staff, f"undo <@{staff}>")).text
        await forum.command(channel, staff, f"undo all <@{staff}>")
        await eventually(lambda: forum.bot_reactions(channel, message) == {"❓"})


async def test_a_reply_to_the_topic_means_its_first_post(forum, operator, channel, aoi):
    async with operator.running():
        first = forum.open_topic(channel, aoi, QUESTION)
        await eventually(lambda: forum.bot_reactions(channel, first))
        assert QUESTION in (await forum.answer_to(await forum.say(channel, aoi, "@yoriai labels", reply_to=first))).text


@pytest.mark.parametrize("how", ["whispered", "names a category", "links elsewhere", "not open"])
async def test_what_is_not_for_the_topic_is_answered_personally(forum, operator, channel, aoi, staff, how):
    board = forum.add_channel(None, "Board", readers=[staff])
    async with operator.running(board):
        secret = await tagged(forum, board, staff, "Who should we dismiss?")
        text = {
            "whispered": "summary",
            "names a category": f"summary 7d {forum.hashtag(board)}",
            "links elsewhere": f"labels {forum.link(secret)}",
            "not open": "status",
        }[how]
        answer = await forum.answer_to(await forum.say(channel, staff, f"@yoriai {text}", whisper=how == "whispered"))
        assert answer.private
        assert ("dismiss" in answer.text) == (how in ("names a category", "links elsewhere"))

        refusal = await forum.answer_to(await forum.say(channel, aoi, f"@yoriai {text}"))
        assert "dismiss" not in refusal.text


async def test_a_group_message_is_answered_to_its_sender_alone(forum, operator, channel, aoi, staff):
    board = forum.add_channel(None, "Board", readers=[staff])
    async with operator.running(board):
        await tagged(forum, board, staff, "Who should we dismiss?")
        forum.send_message(staff, "Just chatting here", others=[aoi])
        command = forum.send_message(staff, f"@yoriai summary {forum.hashtag(board)}", others=[aoi])
        assert "dismiss" in (await forum.answer_to(command)).text
        assert len(forum.messages_to(staff)) == 1
        assert forum.messages_to(aoi) == []


async def test_personal_messages_are_neither_stored_nor_logged(forum, operator, aoi, caplog):
    caplog.set_level(logging.DEBUG)
    async with operator.running():
        answer = await forum.answer_to(forum.send_message(aoi, "My diagnosis is xylophonitis."))
        assert "@yoriai summary" in answer.text
        assert not operator.has_on_disk("xylophonitis")
    assert "xylophonitis" not in caplog.text


async def test_commands_sent_while_down_are_carried_out_once_and_in_order(forum, operator, channel, aoi, ben):
    async with operator.running():
        await tagged(forum, channel, aoi)
        kept = await tagged(forum, channel, ben, "Is there a night bus?")
    forum.send_message(aoi, "optout")
    forum.send_message(ben, "@yoriai optin")
    for number in range(35):
        await forum.say(channel, ben, f"I hear that @yoriai is down {number}")
    forum.faults = Faults(lost_answer=0.05)
    async with operator.running():
        await eventually(lambda: forum.messages_to(ben))
        assert kept in operator.stored() and QUESTION not in operator.stored().values()
        assert forum.messages_to(aoi)[0].payload["id"] < forum.messages_to(ben)[0].payload["id"]
    async with operator.running():
        await forum.command(channel, ben, "help")
    assert (len(forum.messages_to(aoi)), len(forum.messages_to(ben))) == (1, 2)


async def test_the_first_run_honours_old_opt_outs_and_no_other_old_command(forum, operator, channel, aoi, ben):
    await forum.say(channel, aoi, QUESTION)
    kept = await forum.say(channel, ben, "Is there a night bus?")
    forum.send_message(aoi, "@yoriai optout", at=datetime.now(UTC) - timedelta(days=200))
    forum.send_message(ben, "@yoriai help")
    async with operator.running():
        await eventually(lambda: forum.messages_to(aoi) and list(operator.stored()) == [kept])
        await forum.polled(3)
    assert forum.messages_to(ben) == []


async def test_an_edit_cannot_make_a_command_in_someone_elses_name(forum, operator, channel, aoi, staff):
    async with operator.running():
        question = await tagged(forum, channel, aoi)
        wiki = await forum.say(channel, staff, "Anyone may edit this list")
        await forum.edit(channel, wiki, "@yoriai disable")
        await forum.command(channel, aoi, "help")
        assert question in operator.stored()
        assert forum.messages_to(staff) == []


async def test_a_digest_is_scheduled_only_for_those_who_can_read_its_source(forum, operator, channel, staff):
    board = forum.add_channel(None, "Board", readers=[staff])
    async with operator.running(board):
        await forum.command(board, staff, f"schedule daily 9:00 to:<#{channel}>")
        assert operator.rows("SELECT * FROM schedules") == []
        assert "Board" in (await forum.command(channel, staff, f"schedule 0 9 * * 1 to:<#{board}>")).text
        assert len(operator.rows("SELECT * FROM schedules")) == 1


async def test_a_post_that_cannot_be_served_does_not_hold_up_an_opt_out(forum, operator, channel, aoi, ben):
    async with operator.running():
        broken = forum.world.post(forum.send_message(ben, "@yoriai help")).topic.id
        forum.intercept = lambda request: web.Response(status=500) if f"/{broken}/" in request.path else None
        await forum.answer_to(forum.send_message(aoi, "@yoriai optout"))
        assert forum.messages_to(ben) == []
        forum.intercept = None
        await eventually(lambda: forum.messages_to(ben))
