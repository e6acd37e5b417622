from datetime import UTC, datetime, timedelta

import pytest

from tests.bot.village import HALL, HOME, text_of
from yoriai.bot.domain.messages import Place, Workspace
from yoriai.bot.ports.platform import Failure

STAFF = Place(HOME, "staff")


async def test_a_digest_is_posted_once_and_a_quiet_day_posts_nothing(village):
    assert "daily at 9:00 (Asia/Tokyo)" in await village.ask("schedule daily 9:00")
    await village.say("会場はどこですか？")
    await village.wait(hours=22)
    assert village.digests() == []
    await village.wait(hours=2)
    await village.restart()
    await village.wait(days=1)
    (digest,) = village.digests()
    assert "会場はどこですか？" in digest


async def test_a_rewrite_during_a_later_gap_calls_nothing_in_the_period_unread(village):
    await village.command("schedule daily 9:00")
    deleted = await village.say("会場はどこですか？")
    await village.say("会費はいくらですか？", "bob")
    await village.wait(hours=22)
    await village.wait(minutes=61)
    assert "会場" in village.digests()[0]
    village.platform.failures = {"history": Failure.UNAVAILABLE}
    await village.bot.connected(HOME, ["hall"])
    await village.delete(deleted)
    (digest,) = village.digests()
    assert "会費" in digest and "会場" not in digest and "読めていない" not in digest


async def test_after_downtime_comes_one_digest_of_all_that_was_missed(village):
    await village.command("schedule daily 9:00")
    await village.stop()
    for text, author in (("会場はどこですか？", "ann"), ("会費はいくらですか？", "bob")):
        await village.say(text, author, deliver=False)
        village.time += timedelta(days=2)
    await village.start()
    (digest,) = village.digests()
    assert "会場" in digest and "会費" in digest


async def test_periods_that_pass_while_posting_fails_are_combined(village):
    await village.command("schedule daily 9:00")
    village.platform.failures = {"post": Failure.FORBIDDEN}
    for text, author in (("会場はどこですか？", "ann"), ("会費はいくらですか？", "bob")):
        await village.say(text, author)
        await village.wait(days=1)
    assert "missing permission: no_post" in await village.ask("status")
    village.platform.failures = {}
    await village.settle()
    (digest,) = village.digests()
    assert "2件・2人" in digest


async def test_a_post_whose_answer_was_lost_is_not_sent_again(village):
    await village.command("schedule daily 9:00")
    message = await village.say("会場はどこですか？")
    village.platform.failures = {"answer": Failure.UNAVAILABLE}
    await village.wait(days=1)
    await village.restart()
    await village.delete(message)
    (digest,) = village.digests()
    assert "会場" not in digest


@pytest.mark.parametrize(
    ("start", "time"),
    [(datetime(2026, 3, 7, 12, tzinfo=UTC), "2:30"), (datetime(2026, 10, 31, 12, tzinfo=UTC), "1:30")],
)
async def test_a_time_that_the_clocks_skip_or_repeat_gets_one_digest(unstarted, start, time):
    unstarted.time = start
    await unstarted.start()
    await unstarted.command(f"schedule daily {time} America/New_York")
    await unstarted.wait(hours=16)
    for _ in range(8):
        await unstarted.say("どこですか？")
        await unstarted.wait(minutes=35)
    assert len(unstarted.digests()) == 1


async def test_the_audience_is_checked_when_setting_and_at_each_posting(village):
    board = Place(HOME, "board")
    village.platform.readers = {STAFF: {"mod", "ann"}, board: {"mod"}}
    await village.command("enable", place=STAFF)
    assert "cannot be posted there" in await village.ask("schedule daily to:<#hall>", place=STAFF)
    assert "Saved" in await village.ask("schedule daily to:<#board>", place=STAFF)
    await village.say("予算は秘密ですか？", place=STAFF)
    village.platform.readers[board].add("visitor")
    await village.wait(days=1)
    assert village.digests(board) == []
    assert "held back" in await village.ask("status")


async def test_posted_digests_follow_edits_hiding_and_opting_out(village):
    await village.command("schedule daily 9:00")
    said = []
    for text, author in (("会場はどこですか？", "ann"), ("会費はいくらですか？", "bob"), ("雨なら中止ですか？", "cy")):
        said.append(await village.say(text, author))
        await village.wait(hours=3)
    await village.wait(hours=15)
    await village.edit(said[0], "集合は何時ですか？")
    assert "集合は何時" in village.digests()[0] and "会場" not in village.digests()[0]
    await village.command("hide", message=said[1])
    assert "会費" not in village.digests()[0] and "雨なら" in village.digests()[0]
    await village.command("optout", "cy")
    (digest,) = village.digests()
    assert "雨なら" not in digest and "Cy" not in digest and "集合は何時" in digest


async def test_a_digest_whose_new_words_are_refused_still_loses_the_old_ones(village):
    await village.command("schedule daily 9:00")
    message = await village.say("会場はどこですか？")
    await village.wait(hours=24)
    village.platform.blocked_words = ["集合"]
    await village.edit(message, "集合は何時ですか？")
    (digest,) = village.digests()
    assert "会場" not in digest


async def test_a_deletion_after_retention_still_reaches_the_digest(village):
    await village.command("schedule daily 9:00")
    message = await village.say("会場はどこですか？")
    await village.wait(days=1)
    await village.wait(days=100)
    assert not village.on_disk("会場") and "会場" in village.digests()[0]
    await village.delete(message)
    assert "取り下げました" in village.digests()[0]


async def test_a_summary_is_private_until_shared_and_is_shared_once(village):
    await village.say("会場はどこですか？")
    summary = await village.command("summary", "bob")
    assert "会場" in text_of(summary) and village.digests() == []
    for _ in range(2):
        await village.press(summary, "Share", "bob")
    assert len(village.digests()) == 1


async def test_a_summary_never_reaches_someone_who_cannot_read_its_source(village):
    village.platform.readers = {STAFF: {"mod", "ann"}}
    await village.command("enable", place=STAFF)
    await village.say("予算は秘密ですか？", place=STAFF)
    assert "秘密" not in await village.ask("summary 7d <#staff>", "bob")
    both = await village.command("summary 7d <#staff>", "ann")
    assert "秘密" in text_of(both)
    assert "cannot read" in text_of(await village.press(both, "Mark resolved", "bob"))
    narrowed = text_of(await village.press(both, "Share", "ann"))
    assert "leaves out #staff" in narrowed and "秘密" not in narrowed
    assert village.digests() == []


async def test_a_private_thread_shows_only_inside_itself(village):
    thread = Place(HOME, "hall", "t1")
    village.platform.readers = {thread: {"ann"}}
    message = await village.say("相談は秘密ですか？", place=thread, private=True)
    for asked in ("summary", "review", "labels"):
        assert "秘密" not in await village.ask(asked, message=message)
    assert "秘密" in await village.ask("summary", "ann", thread)


async def test_another_workspace_cannot_use_a_button(village):
    await village.say("会場はどこですか？")
    summary = await village.command("summary")
    abroad = Place(Workspace(HOME.platform, "abroad"), "hall")
    assert "会場" not in text_of(await village.press(summary, "Mark resolved", place=abroad))


async def test_only_the_asker_or_a_moderator_resolves_a_question(village):
    message = await village.say("会場はどこですか？")
    assert "Only the asker" in await village.ask("resolve", "bob", message=message)
    choices = await village.press(await village.command("summary", "ann"), "Mark resolved", "ann")
    done = await village.press(choices, "1", "ann")
    assert "Resolved (the author" in await village.ask("summary")
    await village.press(done, "Undo", "ann")
    assert "No answer found" in await village.ask("summary")


async def test_votes_count_people_and_a_moderator_decides(village):
    proposal = await village.say("清掃を日曜に変えましょう。")
    for member in ("ann", "bob", "bob", "cy", "dee"):
        await village.react(proposal, member, "👍")
    await village.react(proposal, "dee", "👍", added=False)
    assert "👍2" in (await village.ask("summary")).replace("👍 ", "👍")
    await village.command("decide", message=proposal)
    assert "Decided" in await village.ask("summary")


async def test_a_hidden_thread_leaves_digests_until_unmarked(village):
    root = await village.say("こんにちは")
    thread = Place(HOME, "hall", root.id)
    await village.say("会場はどこですか？", "bob", thread, reply_to=root.id)
    assert "会場" in text_of(await village.request("thread-summary", "cy", message=root))
    await village.command("hide", place=thread)
    assert "会場" not in await village.ask("summary")
    await village.command("unmark", place=thread)
    assert "会場" in await village.ask("summary")


async def test_a_public_list_of_labels_is_withdrawn_with_its_message(village):
    message = await village.say("会場はどこですか？")
    await village.command("labels", "bob", HALL, message, public=True)
    assert "会場" in village.digests()[0]
    await village.delete(message)
    assert "会場" not in village.digests()[0]


async def test_a_hidden_message_is_in_no_public_list_of_labels(village):
    message = await village.say("会場はどこですか？")
    await village.command("labels", "bob", HALL, message, public=True)
    await village.command("hide", message=message)
    assert "まとめに載せない" in await village.ask("labels", "bob", HALL, message, public=True)
    (posted,) = village.digests()
    assert "会場" not in posted


async def test_a_digest_waits_for_the_poll_that_brings_its_last_posts(village):
    await village.command("schedule daily 9:00")
    with village.bot.polling(HOME):
        await village.say("会場はどこですか？")
    await village.wait(hours=22)
    with village.bot.polling(HOME):
        last = await village.say("会費はいくらですか？", "bob", deliver=False)
        await village.wait(hours=1)
    await village.settle()
    assert village.digests() == []
    with village.bot.polling(HOME):
        await village.bot.receive(last)
    await village.settle()
    (digest,) = village.digests()
    assert "2件・2人" in digest


async def test_a_channel_too_busy_to_look_back_through_still_counts_the_period_before(village, monkeypatch):
    await village.say("はじめまして")
    await village.wait(days=15)
    await village.say("鍵はどこですか？")
    for author in "bob", "bob", "cy":
        await village.wait(hours=1)
        await village.say("こんにちは", author)
    await village.wait(days=8)
    await village.say("こんばんは")
    before = "(the week before: 4 messages · 3 people)"
    assert before in await village.ask("summary")
    monkeypatch.setattr("yoriai.bot.runtime.composing.MOST_EARLIER_MESSAGES", 1)
    monkeypatch.setattr("yoriai.bot.runtime.composing._CONTEXT", 0)
    assert before in await village.ask("summary") and "鍵" not in await village.ask("summary")
