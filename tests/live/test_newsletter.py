"""A moderator touches up a digest before it goes out."""

import pytest

from tests.live.conftest import with_buttons
from tests.live.waiting import eventually

pytestmark = pytest.mark.usefixtures("yoriai")

QUESTIONS = ("会場はどこですか？", "会費はいくらですか？", "雨でも開きますか？")


def in_order(text):
    return sorted((each for each in QUESTIONS if each in text), key=text.index)


async def test_an_edited_summary_is_shared_as_it_was_seen_and_follows_deletions(town, store):
    board, garden = await town.add_board(), town.add_channel("garden")
    await town.command("enable", channel=garden)
    secret = await town.heard(store, "会長が辞めるそうです。", town.ren, board)
    thanks = await town.heard(store, "花壇がきれいでした。", town.ren, garden)
    for question in QUESTIONS:
        await town.ask(question)
    assert "no draft" in (await town.command("draft")).text
    await town.command("summary")
    first, second, third = in_order((await town.command("draft")).text)
    assert "Only moderators" in (await town.command("draft drop 1", town.aoi)).text

    assert "numbers from 1 to 3" in (await town.command("draft drop 4")).text
    await town.command("draft drop 2")
    await town.command("draft 2 1")
    await town.command("draft intro Hello, @everyone **all**")
    assert "cannot be added" in (await town.command("draft add", channel=board, message=secret)).text
    assert "花壇" in (await town.command("draft add", channel=garden, message=thanks)).text
    markdown = (await town.command("draft markdown")).markdown
    assert in_order(markdown) == [third, first] and "花壇" in markdown and r"\*\*all\*\*" in markdown

    await town.command("draft share")
    (posted,) = await eventually(town.digests)
    assert in_order(posted.text) == [third, first] and "会長" not in posted.text
    assert "Hello, @everyone **all**" in posted.text and "花壇" in posted.text

    await town.far.delete(garden, thanks)
    await eventually(lambda: "花壇" not in town.posted())
    assert in_order(town.posted()) == [third, first] and "Hello" in town.posted() and second not in town.posted()
    await town.command("optout")
    await eventually(lambda: "Hello" not in town.posted() and not store.holds("Hello, @everyone"))


@with_buttons
async def test_one_form_drops_orders_and_introduces(town, store):
    far, moderator = town.far, town.moderator
    thanks = await town.heard(store, "どうもありがとう。", town.ren)
    for question in QUESTIONS:
        await town.ask(question)
    draft = await far.press(await town.command("summary"), moderator, "Edit")
    first, _, third = in_order(draft.text)
    form = await far.press(draft, moderator, "Entries and introduction")
    slip = await far.submit(form, moderator, {"entries": ["3 x"], "introduction": ["今週の話題です。"]})
    assert "unchanged" in slip.text and "今週の話題" in slip.text
    form = await far.press(slip, moderator, "Entries and introduction")
    edited = await far.submit(form, moderator, {"entries": ["３、１"]})
    assert in_order(edited.text) == [third, first] and "今週の話題" in edited.text
    assert "has changed" in (await far.press(draft, moderator, "Entries and introduction")).text

    added = await far.press(await far.act(town.hall, moderator, "mark-menu", thanks), moderator, "Add to my draft")
    assert "ありがとう" in (await far.press(added, moderator, "Get as Markdown")).markdown
    await far.press(added, moderator, "Share")
    await eventually(lambda: "ありがとう" in town.posted())
    assert "has gone out" in (await far.press(added, moderator, "Undo all edits")).text


async def test_a_preview_comes_ahead_and_the_digest_goes_out_with_her_edits_or_without(town, store):
    deleted = await town.ask("鍵の番号は4649ですか？")
    await town.ask(QUESTIONS[0])
    assert "Mio gets the draft 20 h ahead" in (await town.schedule("preview:20h")).text
    (preview,) = await eventually(lambda: town.sent_to(town.moderator, "Draft"))
    assert "4649ですか" in preview.text and "even if you do nothing" in preview.text and town.digests() == []
    await town.far.delete(town.hall, deleted)
    await eventually(lambda: not town.sent_to(town.moderator, "4649ですか"))

    opened = town.far.press(preview, town.moderator, "Edit") if preview.buttons else town.command("draft next")
    assert "Share" not in (await opened).buttons
    await town.command("draft drop 1")
    await town.command("draft intro 今週の話題です。")
    await town.ask(QUESTIONS[1])
    await store.make_digests_due()
    (digest,) = await eventually(town.digests)
    assert in_order(digest.text) == [QUESTIONS[1]] and "今週の話題" in digest.text

    await eventually(lambda: len(town.sent_to(town.moderator, "Draft")) == 2)
    await town.ask(QUESTIONS[2])
    await store.make_digests_due()
    _, untouched = await eventually(lambda: len(town.digests()) == 2 and town.digests())
    assert QUESTIONS[2] in untouched.text and "今週の話題" not in untouched.text


async def test_a_preview_and_its_draft_show_nothing_of_a_channel_that_she_can_no_longer_read(town, store):
    board = await town.add_board()
    await town.ask("誰を表彰しますか？", member=town.ren, channel=board)
    await town.schedule("preview:1h", channel=board)
    await town.far.set_readers(board, [town.ren])
    await store.write("UPDATE schedules SET preview_ahead = 80000")
    await eventually(lambda: store.rows("SELECT 1 FROM posts WHERE state = 'private'") and not store.unfinished())
    assert town.far.direct_messages(town.moderator) == []
    assert "cannot read" in (await town.command("draft")).text


async def test_a_schedule_can_be_monthly(town):
    for typed in ("monthly 1 9:00", "毎月1日 9時"):
        assert "monthly on day 1 at 9:00" in (await town.command(f"schedule {typed}")).text
