"""What members see and can ask for."""

import pytest

from tests.live.conftest import with_buttons
from tests.live.waiting import eventually

pytestmark = pytest.mark.usefixtures("yoriai")


async def test_emojis_follow_edits_and_a_members_own_is_left_alone(town, store):
    message = await town.ask("会場はどこですか？")
    await town.far.react(town.hall, message, town.ren, "❓")
    await town.edit(message, "公民館にしましょう。")
    await town.shows(message, "💡")
    await town.edit(message, "やっぱり何でもない。")
    await town.shows(message, "")
    assert store.texts(town.hall) == {message: "やっぱり何でもない。"}
    await eventually(lambda: not store.holds("会場はどこ") and not store.holds("公民館"))


async def test_a_summary_is_private_and_counts_a_threads_replies_and_votes(town):
    proposal = await town.say("駐輪場に屋根をつけましょう。")
    reply = await town.say("屋根に賛成です。", town.ren, thread_of=proposal)
    await town.shows(reply, "🤝")
    await town.far.react(town.hall, proposal, town.moderator, "👍")
    await town.ask("倉庫の鍵は誰が持っていますか？")
    summary = await town.answer_with("👍 1", "summary 3日", member=town.ren)
    assert summary.private
    assert "駐輪場に屋根をつけましょう。" in summary.text
    assert "倉庫の鍵は誰が持っていますか？" in summary.text
    assert town.digests() == []


@with_buttons
async def test_a_summary_is_shared_once_and_its_button_outlasts_a_restart(town, yoriai):
    await town.ask("倉庫の鍵は誰が持っていますか？")
    summary = await town.command("summary", town.ren)
    await yoriai.stop()
    await yoriai.start()
    await town.far.press(summary, town.ren, "Share")
    (shared,) = await eventually(town.digests)
    assert not shared.private
    assert "倉庫の鍵" in shared.text
    assert "already been shared" in (await town.far.press(summary, town.ren, "Share")).text
    assert len(town.digests()) == 1


@with_buttons
async def test_a_threads_summary_holds_that_thread_alone(town):
    root = await town.say("夏祭りの相談です。")
    inside = await town.ask("屋台は何軒出しますか？", member=town.ren, thread_of=root)
    await town.ask("倉庫の鍵は誰が持っていますか？")
    summary = await town.far.act(town.hall, town.aoi, "thread-summary", inside)
    assert "屋台は何軒" in summary.text
    assert "倉庫の鍵" not in summary.text


async def test_opting_out_erases_and_opting_in_reads_only_what_follows(town, store):
    before = await town.ask("持病の薬はどこで買えますか？")
    await town.schedule()
    await store.make_digests_due()
    await eventually(town.digests)

    assert (await town.command("optout", town.aoi)).private
    assert not store.holds("持病の薬")
    await town.shows(before, "")
    await eventually(lambda: "持病の薬" not in str(town.digests()))
    during = await town.say("通院の日はいつですか？")
    others = await town.ask("次回はいつですか？", member=town.ren)

    await town.command("optin", town.aoi)
    after = await town.ask("会費はいくらですか？")
    await town.far.replay_events()
    last = await town.ask("以上でよいですか？")
    assert store.texts(town.hall).keys() == {others, after, last}
    assert town.emojis(during) == set()
    assert not store.holds("通院の日")


async def test_members_text_cannot_ping_format_or_forge_a_link(town, store):
    """Each far side records a ping or live markup as a violation, which fails the test at its end."""
    noisy = town.far.add_member(town.workspace, "**@everyone** <!here> [x](https://evil.example)")
    await town.ask("@everyone <!channel> <b>__会費__</b> [x](https://evil.example) :ok: はいくらですか？", member=noisy)
    await town.schedule()
    await store.make_digests_due()
    (digest,) = await eventually(town.digests)
    for shown in (digest, await town.command("summary")):
        assert "@everyone" in shown.text
        assert "はいくらですか？" in shown.text
    assert town.far.violations == []


async def test_a_private_channel_is_summarized_for_its_readers_alone(town):
    board = town.add_channel("board", readers=[town.moderator, town.ren])
    await town.command("enable", channel=board)
    await town.ask("誰を表彰しますか？", member=town.ren, channel=board)
    asked = f"summary channels:<#{board}>"
    assert "表彰" in (await town.command(asked, town.ren)).text
    assert "cannot read" in (await town.command(asked, town.aoi)).text
    assert "表彰" not in (await town.command("summary", town.ren)).text
