"""Decisions, tasks, drafts and subscriptions over weeks: what outlives retention, and what must not."""

from dataclasses import replace
from datetime import timedelta

import pytest

from tests.bot.village import HALL, HOME, text_of
from yoriai.bot.domain.messages import Place
from yoriai.bot.domain.views import MAX_ACTION_LENGTH
from yoriai.bot.store import erasure
from yoriai.bot.store.backup import back_up
from yoriai.bot.store.erasure_record import Erased, Erasure
from yoriai.bot.store.restoring import restoring

GARDEN = Place(HOME, "garden")


async def decided(village):
    proposal = await village.say("屋根をつけましょう。")
    result = await village.say("来月つけます。", "bob")
    await village.command("decide 予算は三万円", message=proposal)
    await village.command("decide result", message=result)
    return proposal, result


async def test_decisions_and_open_tasks_outlive_retention_and_nothing_else_does(village):
    proposal, _ = await decided(village)
    await village.say("ただの雑談です。")
    finished = await village.say("看板を作ります。")
    for task in (finished, await village.say("色を決めます。")):
        await village.command("tasks add", "ann", message=task)
    await village.command("tasks done", "ann", message=finished)
    await village.wait(days=100)
    assert await village.texts() == ["屋根をつけましょう。", "来月つけます。", "色を決めます。"]
    listed = await village.ask("decisions", "bob")
    assert all(words in listed for words in ("屋根", "三万円", "来月つけます"))
    assert "No decision" in await village.ask("decisions last month")
    assert "色を決め" in await village.ask("tasks") and "屋根" not in await village.ask("summary")

    await village.command("unmark", message=proposal)
    await village.wait(hours=2)
    assert await village.texts() == ["色を決めます。"] and not village.on_disk("三万円")


@pytest.mark.parametrize("way", ["deletion", "unheard deletion", "optout", "forget member", "forget channel"])
async def test_an_old_record_is_erased_like_any_message(village, way):
    proposal, _ = await decided(village)
    await village.wait(days=100)
    if "deletion" in way:
        await village.delete(proposal, deliver=way == "deletion")
        await village.restart(learning=False)
    elif way == "optout":
        await village.command("optout", "ann")
    else:
        named = {"target": "ann"} if "member" in way else {"channel": "hall"}
        async with village.bot.core.database.write() as db:
            await erasure.erase(db, Erasure(HOME, Erased(way.split()[1]), village.now(), **named))
    assert "屋根" not in await village.ask("decisions")
    await village.wait(hours=2)
    assert not any(map(village.on_disk, ("屋根をつけ", "三万円", "来月つけます")))


async def test_a_forgotten_moderators_decision_stands_without_her_name_or_words(village):
    await decided(village)
    await village.press(await village.command("summary"), "Share")
    assert "三万円" in village.digests()[0]
    await village.command("optout")
    listed = await village.ask("decisions", "bob")
    assert "Decided (a moderator" in listed and "三万円" not in listed + village.digests()[0]
    assert not village.on_disk("三万円")


async def test_a_decision_on_an_old_proposal_is_this_weeks_news(village):
    proposal = await village.say("屋根をつけましょう。")
    await village.wait(days=40)
    await village.command("decide withdrawn", message=proposal)
    assert "Withdrawn (a moderator" in await village.ask("summary")
    await village.command("decide", message=proposal)
    assert "Withdrawn" not in await village.ask("summary") + await village.ask("decisions")


async def test_an_old_record_follows_its_topic_to_another_category(village):
    village.platform.traits = replace(village.platform.traits, messages_move=True)
    await village.command("enable", place=GARDEN)
    moving = await decided(village)
    await village.wait(days=100)
    for message in reversed(moving):
        moved = village.platform.messages[message.id] = replace(message, place=GARDEN)
        await village.bot.receive(moved, current=True)
    await village.wait(hours=2)
    listed = await village.ask("decisions")
    assert all(words in listed for words in ("1 on record", "#garden", "来月つけます", "三万円"))


async def test_a_forum_post_that_comes_back_is_on_record_again_without_the_typed_words(village):
    village.platform.traits = replace(village.platform.traits, messages_move=True)
    proposal, _ = await decided(village)
    await village.delete(proposal)
    assert "No decision" in await village.ask("decisions")
    village.platform.messages[proposal.id] = proposal
    await village.bot.receive(proposal, current=True)
    await village.settle()
    assert "屋根" in (listed := await village.ask("decisions")) and "三万円" not in listed


async def test_private_threads_and_hidden_messages_stay_out_of_every_list(village):
    thread = Place(HOME, "hall", "t1")
    village.platform.readers = {thread: {"ann", "mod"}}
    secret = await village.say("内緒で贈り物をしましょう。", place=thread, private=True, mentions=("bob",))
    public = await village.say("屋根をつけましょう。", "bob")
    await village.command("tasks add", "ann", message=secret)
    assert "cannot own" in await village.ask("tasks add owner:<@bob>", message=secret)
    await village.command("decide", message=public)
    assert "First record" in await village.ask("decide result", message=secret)
    await village.command("decide", message=secret)
    await village.command("summary")
    assert "cannot be added" in await village.ask("draft add", message=secret)
    for asked in ("decisions", "tasks", "summary me"):
        assert "内緒" in await village.ask(asked, "ann")
        assert "内緒" not in await village.ask(asked, "bob")
    assert "内緒" not in await village.ask("summary all", "bob")

    await village.command("hide", message=secret)
    for asked in ("decisions", "tasks", "summary me"):
        assert "内緒" not in await village.ask(asked, "ann")


async def test_a_channel_that_the_bot_has_lost_is_in_no_list(village):
    await village.command("enable", place=GARDEN)
    message = await village.say("花を植えましょう。", place=GARDEN, mentions=("bob",))
    for command in ("decide", "tasks add"):
        await village.command(command, message=message)
    village.platform.shut.add(GARDEN)
    for asked in ("decisions", "tasks", "summary me", "summary all"):
        assert "花を植え" not in await village.ask(asked, "ann")


async def test_only_a_reply_to_me_that_i_have_not_answered_waits_for_me(village):
    root = await village.say("夏祭りの相談です。")
    thread = Place(HOME, "hall", root.id)
    await village.say("いつですか？", "bob", thread, reply_to=root.id)
    await village.say("ボブさんは来ますか？", "eve", thread, reply_to=root.id)
    await village.say("資料を送りましょう。", "kim", mentions=("ann",))
    await village.say("ありがとう。", "max", reply_to=root.id)
    await village.say("別の人ですか？", "max", mentions=("anna",))
    mine = await village.ask("summary me", "ann")
    assert "いつですか" in mine and "資料" in mine
    assert not any(words in mine for words in ("ボブさん", "ありがとう", "別の人"))
    await village.say("8月です。", place=thread, reply_to=root.id)
    await village.say("送りました。", mentions=("kim",))
    assert "Nothing seems to wait" in await village.ask("summary me", "ann")


async def test_new_does_not_skip_a_channel_that_the_last_summary_left_out(village):
    await village.command("enable", place=GARDEN)
    await village.say("花が咲きました。", place=GARDEN)
    await village.command("summary", "bob")
    assert "1 message" in await village.ask("summary all new", "bob")
    await village.say("実がなりました。", place=GARDEN)
    await village.wait(days=20)
    assert "1 message" in await village.ask("summary 新着 全部", "bob")


async def test_a_reminder_comes_the_morning_before_and_not_for_a_finished_task(village):
    tasks = [await village.say(text) for text in ("金曜までに予約します。", "金曜までに掃除します。")]
    for task in tasks:
        await village.command("tasks add", "ann", message=task)
        assert "Thu 9 Apr 9:00" in await village.ask("tasks remind", "ann", message=task)
    assert "could not read that day" in await village.ask("tasks remind someday", "ann", message=tasks[0])
    await village.command("tasks done", "ann", message=tasks[1])
    await village.wait(days=2)
    assert village.sent_to("ann") == []
    await village.wait(days=1)
    await village.wait(days=1)
    (reminder,) = village.sent_to("ann")
    assert "予約" in reminder
    await village.edit(tasks[0], "4/20までに予約します。")
    assert "Due Mon 20 Apr" in await village.ask("tasks")
    assert "No answer found" not in await village.ask("summary") and village.digests() == []


async def test_a_reminder_waits_while_its_channel_is_shut(village):
    task = await village.say("金曜までに予約します。")
    for command in ("tasks add", "tasks remind"):
        await village.command(command, "ann", message=task)
    village.platform.shut = {HALL}
    await village.bot.access_changed(HALL)
    await village.wait(hours=1)
    await village.wait(days=3)
    assert village.sent_to("ann") == []
    village.platform.shut = set()
    await village.wait(hours=1)
    await village.wait(minutes=1)
    (reminder,) = village.sent_to("ann")
    assert "予約" in reminder


async def test_long_lists_turn_pages_within_a_views_limits(village):
    for number in range(14):
        message = await village.say(f"第{number}案にしましょう。")
        for command in ("decide", "tasks add"):
            await village.command(command, message=message)
    for command in ("decisions 30d", "tasks"):
        view = await village.command(command)
        pages = [view, second := await village.press(view, "See more"), await village.press(second, "See more")]
        assert sum(text_of(page).count("案にしましょう") for page in pages) == 14
        assert all(len(page.buttons) <= 20 for page in pages)
        assert all(len(button.action) <= MAX_ACTION_LENGTH for page in pages for button in page.buttons)


async def test_an_added_message_leaves_a_post_when_its_channel_closes_to_the_readers(village):
    await village.command("enable", place=GARDEN)
    added, deleted = await village.say("花が咲きました。", place=GARDEN), await village.say("会場はどこですか？")
    await village.command("summary")
    for command in ("draft add", "draft intro こんにちは", "draft share"):
        await village.command(command, message=added)
    assert "花が咲き" in village.digests()[0]
    village.platform.readers = {GARDEN: {"mod"}}
    await village.delete(deleted)
    assert "花が咲き" not in village.digests()[0] and "こんにちは" in village.digests()[0]


async def test_a_draft_follows_its_schedule_and_an_introduction_goes_out_in_a_quiet_week(village):
    assert "less than the time between" in await village.ask("schedule daily preview:2d")
    await village.command("schedule daily 12:00 preview:3")
    await village.command("draft intro 来週は休みです。")
    await village.command("schedule daily 15:00")
    await village.wait(hours=3)
    assert village.digests() == [] and len(village.sent_to("mod")) == 1
    await village.wait(hours=3)
    assert "来週は休み" in village.digests()[0]


async def test_a_restore_keeps_what_was_stopped_or_taken_back_since_the_backup(village, tmp_path):
    proposal, _ = await decided(village)
    for member in ("ann", "bob"):
        await village.command("subscribe daily", member)
    back_up(village.data_dir, tmp_path / "copy.db")
    await village.command("subscribe off", "ann")
    await village.command("decide rejected", message=proposal)
    await village.say("会場はどこですか？")
    await village.wait(days=1)
    await village.stop()
    async with restoring(tmp_path / "copy.db", village.data_dir, village.now()):
        pass
    await village.start(learning=False)
    assert "1 on record" in (listed := await village.ask("decisions")) and "Rejected" in listed
    assert [tuple(row) for row in await village.sql("SELECT member FROM subscriptions")] == [("bob",)]
    assert sum("Digest of" in text for text in village.sent_to("bob")) == 1


async def test_a_subscription_is_daily_at_most_and_missed_periods_become_one(village):
    assert "once a day" in await village.ask("subscribe */5 * * * *", "bob")
    await village.command("enable", place=GARDEN)
    await village.command("subscribe 毎日 channels:<#hall>", "bob")
    await village.say("会場はどこですか？", place=HALL)
    await village.say("花はどれですか？", place=GARDEN)
    await village.stop()
    village.time += timedelta(days=3)
    await village.start(learning=False)
    _, digest = village.sent_to("bob")
    assert "会場" in digest and "花はどれ" not in digest


async def test_disabling_takes_typed_results_and_the_coming_draft(village):
    await decided(village)
    await village.command("schedule when:daily 9:00 preview:3h")
    await village.wait(hours=21)
    assert "前書きの言葉" in await village.ask("draft intro 前書きの言葉")
    await village.command("disable")
    assert not village.on_disk("三万円") and not village.on_disk("前書きの言葉")


async def test_a_typed_result_stays_with_its_proposal_when_only_the_result_moves(village):
    village.platform.traits = replace(village.platform.traits, messages_move=True)
    await village.command("enable", place=GARDEN)
    proposal, result = await decided(village)
    moved = village.platform.messages[result.id] = replace(result, place=GARDEN)
    await village.bot.receive(moved, current=True)
    assert "三万円" in await village.ask("decisions")
    await village.delete(proposal)
    assert not village.on_disk("三万円")


async def test_a_moderator_of_one_channel_cannot_edit_a_summary_for_another(village):
    async def is_moderator(place, member):
        return member == "mod" or place == GARDEN

    await village.command("enable", place=GARDEN)
    await village.say("会場はどこですか？")
    village.platform.is_moderator = is_moderator
    summary = await village.command("summary", "eve")
    assert "moderator" in await village.ask("draft intro 宣伝です", "eve", GARDEN)
    await village.press(summary, "Share", "eve")
    assert "会場" in village.digests()[0] and "宣伝" not in village.digests()[0]
