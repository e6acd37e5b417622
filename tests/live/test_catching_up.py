"""Summaries of everything, of what is new and of what waits for me, and a member's own periodic digest."""

from datetime import UTC, datetime

import pytest

from tests.live.conftest import on, with_buttons
from tests.live.waiting import eventually

pytestmark = pytest.mark.usefixtures("yoriai")


async def subscribe(town, member):
    hour = (datetime.now(UTC).hour + 12) % 24
    return await town.command(f"subscribe daily {hour}:00 timezone:UTC", member)


async def test_all_covers_what_the_asker_can_read_and_new_what_came_since(town, store):
    board = await town.add_board()
    await town.ask("誰を表彰しますか？", member=town.ren, channel=board)
    deleted = await town.ask("会場はどこですか？")
    whole, partial = [(await town.command("summary 全部 2週間", member)).text for member in (town.ren, town.aoi)]
    assert "表彰" in whole and "会場" in whole and "2 messages" in whole
    assert "会場" in partial and "表彰" not in partial and "board" not in partial

    await town.ask("会費はいくらですか？")
    new = (await town.command("summary all new", town.ren)).text
    assert "Since your last summary" in new and "1 message " in new and "会費" in new
    assert "No messages" in (await town.command("summary new", town.ren)).text
    await town.far.delete(town.hall, deleted)
    assert "会費" in (await town.answer_without("会場", "summary all", member=town.aoi)).text


async def test_me_shows_what_waits_for_me_what_became_of_mine_and_my_tasks(town, store):
    board, aoi = await town.add_board(), town.far.mention(town.aoi)
    await town.command("decide rejected 予算がない", message=await town.heard(store, "屋根をつけましょう。"))
    await town.command("tasks add", town.aoi, message=await town.heard(store, "看板は私が作ります。"))
    await town.ask(f"{aoi} 表彰してもよいですか？", member=town.ren, channel=board)
    asked = await town.ask(f"{aoi} 鍵を持っていますか？", member=town.ren)
    deleted = await town.ask(f"{aoi} 領収書はありますか？", member=town.moderator)
    await town.ask("明日は晴れますか？", member=town.ren)

    mine = await town.command("summary me", town.aoi)
    assert all(words in mine.text for words in ("鍵を持って", "領収書", "屋根", "Rejected", "予算がない", "看板"))
    assert "表彰" not in mine.text and "晴れ" not in mine.text
    assert mine.private and "Share" not in mine.buttons
    assert "看板" not in (await town.command("summary 自分", town.ren)).text
    assert "no summary of another" in (await town.command(f"summary me <@{town.aoi}>")).text

    await town.heard(store, "持っています。", reply_to=asked)
    await town.far.delete(town.hall, deleted)
    assert "鍵を持って" not in (await town.answer_without("領収書", "summary me", member=town.aoi)).text


@on("discourse")
async def test_a_personal_view_that_is_asked_for_in_a_topic_is_answered_privately(town, store):
    await town.ask(f"{town.far.mention(town.aoi)} 鍵を持っていますか？", member=town.ren)
    for command in ("summary me", "summary all", "decisions", "tasks"):
        assert (await town.far.answer_to(await town.say(f"@yoriai {command}"))).private
    assert town.digests() == []


async def test_a_subscription_follows_access_and_deletions_and_a_quiet_period_sends_nothing(town, store, yoriai):
    board = await town.add_board()
    for member in (town.aoi, town.ren):
        assert "every channel that you can read" in (await subscribe(town, member)).text
    await town.ask("誰を表彰しますか？", member=town.moderator, channel=board)
    deleted = await town.ask("鍵の番号は4649ですか？")
    await town.ask("会場はどこですか？")
    await store.send_own_digests()
    await store.send_own_digests()
    (for_aoi,), (for_ren,) = (town.sent_to(member, "Digest of") for member in (town.aoi, town.ren))
    assert "表彰" in for_ren.text and "4649" in for_aoi.text and "表彰" not in for_aoi.text

    await town.far.delete(town.hall, deleted)
    await eventually(lambda: not town.sent_to(town.aoi, "4649ですか") and not town.sent_to(town.ren, "4649ですか"))
    assert town.sent_to(town.aoi, "会場") and not town.sent_to(town.aoi, "表彰")

    await town.far.set_readers(board, [town.moderator])
    await town.ask("賞品は何にしますか？", member=town.moderator, channel=board)
    await town.ask("会費はいくらですか？")
    await store.send_own_digests()
    assert town.sent_to(town.ren, "会費") and not town.sent_to(town.ren, "賞品")
    assert town.digests() == []


@on("discourse")
@pytest.mark.parametrize("login_required", [False, True])
@pytest.mark.parametrize("standing", [{"suspended_till": "3026-01-01T00:00Z"}, {"active": False}, {"approved": False}])
async def test_a_subscriber_who_cannot_log_in_gets_only_what_is_public(town, store, yoriai, login_required, standing):
    town.far.world.login_required = login_required
    await yoriai.stop()
    await yoriai.start()
    board = await town.add_board()
    for member in (town.ren, town.moderator):
        await subscribe(town, member)
    await town.ask("誰を表彰しますか？", member=town.moderator, channel=board)
    await town.ask("会場はどこですか？")
    town.far.user(town.ren).standing = standing
    await store.send_own_digests()
    assert town.sent_to(town.moderator, "表彰") and town.sent_to(town.moderator, "会場")
    assert not town.sent_to(town.ren, "表彰")
    assert bool(town.sent_to(town.ren, "会場")) != login_required


async def test_a_members_digest_is_sent_once_and_stopped_from_itself(town, store, yoriai):
    await subscribe(town, town.aoi)
    await town.ask("会場はどこですか？")
    await store.send_own_digests()
    await yoriai.stop()
    store.rows("UPDATE posts SET state = 'sending', external = NULL, channel = '' WHERE kind = 'subscription'")
    town.far.forget_recent_posts()
    await yoriai.start()
    await eventually(lambda: not store.unfinished())
    (digest,) = town.sent_to(town.aoi, "Digest of")

    if digest.buttons:
        assert "会場" in (await town.far.press(digest, town.aoi, "What waits for me")).text
        stopped = await town.far.press(digest, town.aoi, "Stop sending these")
    else:
        assert "@yoriai subscribe off" in digest.text
        reply = await town.say("@yoriai subscribe off", reply_to=digest.payload["id"])
        stopped = await town.far.answer_to(reply)
    assert "no more digests" in stopped.text
    assert store.rows("SELECT 1 FROM subscriptions") == []


async def test_closed_direct_messages_are_reported_once(town, store):
    await subscribe(town, town.aoi)
    await town.ask("会場はどこですか？")
    town.far.close_direct_messages(town.aoi)
    await store.send_own_digests()
    assert store.rows("SELECT 1 FROM subscriptions") == [] and town.digests() == []
    assert "could not be delivered" in (await town.command("help", town.aoi)).text
    assert "could not be delivered" not in (await town.command("help", town.aoi)).text
    if town.far.name != "discourse":
        assert "could not send you a direct message" in (await subscribe(town, town.aoi)).text


@on("slack")
async def test_an_app_that_lacks_the_scopes_for_direct_messages_says_which(town, store):
    town.far.scopes -= {"im:write"}
    task = await town.heard(store, "看板は私が作ります。")
    await town.command("tasks add", town.aoi, message=task)
    assert "im:write" in (await town.command("tasks remind", town.aoi, message=task)).text
    assert "im:write" in (await subscribe(town, town.aoi)).text
    assert "im:write" in (await town.schedule("preview:3h")).text


@with_buttons
async def test_nobody_is_shown_a_button_that_would_refuse_them(town, store):
    await town.heard(store, "屋根をつけましょう。", town.ren)
    await town.ask("会場はどこですか？")
    assert (await town.command("summary", town.ren)).buttons == ["Share"]
    assert (await town.command("summary", town.aoi)).buttons == ["Share", "Mark resolved"]
    summary = await town.command("summary")
    assert summary.buttons == ["Share", "Edit", "Mark resolved", "Record an outcome"]
    await town.far.press(summary, town.moderator, "Share")
    assert (await eventually(town.digests))[0].buttons == ["What waits for me"]


async def test_help_fits_a_screen_and_a_slip_names_the_nearest_command(town):
    assert len((await town.command("help")).text.splitlines()) <= 14
    assert "teach" in (await town.command("help all")).text
    slip = (await town.command("desicions", town.aoi)).text
    assert "no command “desicions”" in slip and "yoriai decisions" in slip and "optout" not in slip
