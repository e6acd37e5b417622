"""Commands in topics and personal messages, with the real bot."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web

from tests.discourse.far_side import DiscourseFarSide
from tests.discourse.harness import Operator
from tests.live.far_side import Faults
from tests.live.waiting import eventually
from yoriai.adapters.discourse.inbox import Inbox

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


async def test_a_japanese_category_is_found_by_its_name_and_a_mistyped_one_means_no_other(forum, operator, staff):
    named, longer, here = (forum.add_channel(None, name) for name in ("ごみ", "ごみ・環境", "Garden"))
    async with operator.running():
        await forum.answer_to(await forum.say(here, staff, "@yoriai enable #こみ"))
        assert "ごみ・環境" in (await forum.answer_to(forum.send_message(staff, "@yoriai enable #ごみ・環境"))).text
        enabled = {channel for (channel,) in operator.rows("SELECT external FROM channels WHERE state = 'on'")}
        assert enabled & {named, longer, here} == {longer}


async def test_a_command_stands_when_the_forum_trims_its_quote(forum, operator, channel, aoi):
    async with operator.running():
        quoted = forum.world.post(await tagged(forum, channel, aoi))
        quote = f'[quote="aoi, post:{quoted.number}, topic:{quoted.topic.id}"]\n{QUESTION}\n[/quote]\n'
        command = await forum.say(channel, aoi, f"{quote}@yoriai labels", reply_to=str(quoted.id))
        assert forum.world.post(command).revisions
        assert QUESTION in (await asyncio.wait_for(forum.answer_to(command), 20)).text


@pytest.mark.parametrize("command", ["summary", "labels", "help", "correct suggestion", "teach Yep. labels:agree"])
async def test_a_kill_just_after_a_command_neither_doubles_nor_loses_it(
    forum, operator, channel, aoi, staff, monkeypatch, command
):
    async def never(*_):
        await asyncio.Event().wait()

    async with operator.running():
        question = await tagged(forum, channel, aoi)
        monkeypatch.setattr(Inbox, "_finish", never)
        asked = await forum.say(channel, staff, f"@yoriai {command}", reply_to=question)
        await forum.answer_to(asked)
    monkeypatch.undo()
    forum.forget_recent_posts()
    async with operator.running():
        last = await forum.answer_to(await forum.say(channel, aoi, "@yoriai labels", reply_to=question))
    answers = [post for post in forum.world.posts[int(asked) :] if f'"answer{asked}"' in post.raw]
    later = [post for post in forum.world.posts[int(asked) : last.payload["id"]] if post.user is forum.world.bot]
    assert len(answers) == 1 and len(later) == 2
    assert len(operator.rows("SELECT 1 FROM corrections")) == command.startswith(("correct", "teach"))


async def test_a_forum_in_a_subfolder_is_served(tmp_path):
    forum = DiscourseFarSide()
    forum.world.root = "/forum"
    await forum.start()
    channel, aoi = forum.add_channel(None, "Transport"), forum.add_member(None, "Aoi")
    try:
        async with Operator(forum, tmp_path, channel).running():
            question = await tagged(forum, channel, aoi)
            assert QUESTION in (await forum.command(channel, aoi, "labels", message=question)).text
            assert f'href="{forum.url}/t/' in (await forum.command(channel, aoi, "summary")).payload["raw"]
    finally:
        await forum.stop()
    assert forum.url.endswith("/forum") and forum.violations == []


@pytest.mark.parametrize("old", [False, True])
async def test_emojis_and_voters_work_with_either_version_of_the_plugin(forum, operator, channel, aoi, ben, old):
    name = "question" if old else "red_question_mark"
    forum.world.old_plugin, forum.world.allowed_reactions = old, [name]
    async with operator.running():
        question = await forum.say(channel, aoi, QUESTION)
        await forum.react(channel, question, ben, "👍")
        reactions = forum.world.post(question).reactions
        await eventually(lambda: reactions.get(forum.world.bot, "-")[0] == name, 20)
        await eventually(lambda: operator.votes(question) == {("👍", ben, 1)}, 20)


async def test_a_renamed_member_leaves_others_mentions_and_their_corrections_stay(
    forum, operator, channel, aoi, ben, staff
):
    old = forum.user(aoi).username
    async with operator.running():
        message = await tagged(forum, channel, ben, f"Good morning. Does @{old} have the key? Thanks.")
        await forum.command(channel, staff, "correct 2 suggestion", message=message)
        await forum.rename_member(aoi, "anon77")
        await eventually(lambda: not operator.has_on_disk(old))
        assert operator.rows("SELECT text FROM corrections") == [("Does @anon77 have the key?",)]
