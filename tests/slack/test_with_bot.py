"""The adapter under the real bot and store."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from tests.live.scripted import ScriptedModel
from tests.live.waiting import eventually
from tests.slack.harness import place, serving
from tests.slack.world import TEAM
from yoriai.bot.app import Bot
from yoriai.bot.ports.settings import Settings


@pytest.fixture
async def bot(slack, channel, tmp_path):
    async with (
        Bot.open(Settings(data_dir=tmp_path), model=ScriptedModel()) as bot,
        serving(slack, bot, channels=[channel]),
    ):
        await eventually(lambda: slack.posts(channel) and not bot.health.behind)
        yield bot


@pytest.mark.parametrize("private", [False, True])
async def test_enabling_before_inviting_says_how_to_invite(slack, bot, private):
    moderator = slack.add_member(TEAM, "Mio", moderator=True, locale="en")
    other = slack.add_channel(TEAM, "other", readers=[moderator] if private else None)
    await slack.set_bot_access(other, read=False)
    assert "/invite @yoriai" in (await slack.command(other, moderator, "enable")).text
    await slack.set_bot_access(other)
    assert "/invite" not in (await slack.command(other, moderator, "enable")).text
    await eventually(lambda: slack.posts(other))


async def test_a_threads_digest_is_shared_in_the_thread_and_follows_a_tombstone(slack, channel, aoi, bot):
    root = await slack.say(channel, aoi, "<!channel> 駐輪場に屋根をつけましょう。")
    reply = await slack.say(channel, slack.add_member(TEAM, "れん"), "賛成です。", thread_of=root)
    await eventually(lambda: slack.bot_reactions(channel, reply) == {"🤝"})
    digest = await slack.act(channel, aoi, "thread-summary", reply)
    assert "屋根をつけましょう" in digest.text
    await slack.press(digest, aoi, digest.buttons[0])
    [shared] = await eventually(lambda: slack.posts(channel)[1:])
    assert (shared.payload["thread_ts"], "屋根" in shared.text) == (root, True)
    await slack.delete(channel, root)
    await eventually(lambda: "屋根" not in str(slack.posts(channel)))


async def test_a_correction_in_the_modal_changes_the_emoji(slack, channel, aoi, bot):
    moderator = slack.add_member(TEAM, "みお", moderator=True)
    ts = await slack.say(channel, aoi, "屋根をつけませんか？")
    await eventually(lambda: slack.bot_reactions(channel, ts) == {"❓"})
    form = await slack.act(channel, moderator, "form-correct", ts)
    assert "屋根をつけませんか？" in form.text
    assert (await slack.submit(form, moderator, dict.fromkeys(form.fields, ("suggestion",)))).private
    await eventually(lambda: slack.bot_reactions(channel, ts) == {"💡"})


async def test_a_stalled_correction_holds_up_no_message(slack, channel, aoi, bot):
    moderator = slack.add_member(TEAM, "みお", moderator=True)
    first = await slack.say(channel, aoi, "鍵はどこですか？")
    await eventually(lambda: slack.bot_reactions(channel, first))
    slack.stalls["chat.postEphemeral"] = asyncio.Event()
    await slack.react(channel, first, moderator, "💡")
    await eventually(lambda: slack.calls["chat.postEphemeral"])
    second = await slack.say(channel, aoi, "賛成です。")
    await eventually(lambda: slack.bot_reactions(channel, second))
    slack.stalls["chat.postEphemeral"].set()
    await eventually(lambda: slack.whispers(moderator))


async def test_a_missed_reply_under_an_old_root_is_found_after_a_reconnection(slack, channel, aoi, bot):
    root = await slack.say(channel, aoi, "総会の記録", at=datetime.now(UTC) - timedelta(days=50), deliver=False)
    await slack.say(channel, aoi, "駐輪場の鍵は誰が持っていますか？", thread_of=root, deliver=False)
    await slack.drop_connections()
    await eventually(lambda: slack.calls["conversations.replies"] and not bot.health.behind)
    marker = await slack.say(channel, aoi, "賛成です。")
    await eventually(lambda: slack.bot_reactions(channel, marker))
    assert "駐輪場の鍵" in (await slack.command(channel, aoi, "summary")).text


async def stored_texts(bot):
    async with bot.core.database.read() as db:
        return set(await db.column("SELECT text FROM contents"))


async def heard(slack, bot, channel, member, text, **how):
    await slack.say(channel, member, text, **how)

    async def is_stored():
        return text in await stored_texts(bot)

    await eventually(is_stored, 20)


async def test_outsiders_cannot_opt_out_and_so_are_never_stored(slack, bot, channel, aoi):
    partner, colleague = slack.add_member(TEAM, "Pat", team_id="T0PARTNER"), slack.add_member(TEAM, "Grid")
    # On Enterprise Grid an account may name its workspaces only here, and its messages the organisation.
    slack.users[colleague] |= {"team_id": "E0ORG", "enterprise_user": {"teams": ["T0OTHER", TEAM]}}
    await slack.say(channel, partner, "社外の古い質問ですか？", deliver=False)
    await slack.say(channel, partner, "社外の質問ですか？")
    await heard(slack, bot, channel, colleague, "社内の質問ですか？")
    await slack.drop_connections()
    await heard(slack, bot, channel, aoi, "続きの質問ですか？", deliver=False)
    assert await stored_texts(bot) == {"社内の質問ですか？", "続きの質問ですか？"}
    async with bot.core.database.read() as db:
        assert await db.value("SELECT count(*) FROM unread") == 2


async def test_an_outsider_who_was_stored_before_is_erased(slack, bot, channel, aoi):
    await heard(slack, bot, channel, aoi, "社外の質問ですか？")
    slack.users[aoi]["team_id"] = "T0PARTNER"
    await slack.rename_member(aoi, "Pat")
    await heard(slack, bot, channel, slack.add_member(TEAM, "Ren"), "社内の質問ですか？")
    await slack.drop_connections()

    async def erased():
        return await stored_texts(bot) == {"社内の質問ですか？"}

    await eventually(erased, 20)


@pytest.mark.parametrize("seconds", [-20, 20])
async def test_a_pause_follows_slacks_clock(slack, bot, channel, aoi, seconds):
    moderator, slack.clock_ahead = slack.add_member(TEAM, "Mio", moderator=True), seconds
    await heard(slack, bot, channel, aoi, "前の質問ですか？")
    await asyncio.sleep(1.1)  # Slack tells its time to the second.
    await slack.command(channel, moderator, "pause")
    await slack.say(channel, aoi, "内緒の質問ですか？")
    await slack.command(channel, moderator, "enable")
    await asyncio.sleep(1.1)
    await heard(slack, bot, channel, aoi, "後の質問ですか？")
    await eventually(lambda: not bot.health.behind)
    assert await stored_texts(bot) == {"前の質問ですか？", "後の質問ですか？"}


async def test_a_busy_channels_recent_history_is_read(slack, platform, channel, aoi, monkeypatch):
    monkeypatch.setattr("yoriai.adapters.slack.history._MAX_OLDER_MESSAGES", 20)
    now, slack.page_size = datetime.now(UTC), 10
    for day in range(60):
        await slack.say(channel, aoi, f"{day}日前", at=now - timedelta(days=day, hours=1), deliver=False)
    assert len([each async for each in platform.history(place(channel), now - timedelta(days=5))]) == 5


async def test_someone_behind_a_bridge_opts_out_as_the_notice_says(slack, channel, aoi, tmp_path):
    async def relay(text):
        return await slack.say(channel, None, text, subtype="bot_message", bot_id="B0BRIDGE", username="Kit")

    async with (
        Bot.open(Settings(data_dir=tmp_path), model=ScriptedModel()) as bot,
        serving(slack, bot, channels=[channel], bridges=["B0BRIDGE"]),
    ):
        await eventually(lambda: slack.posts(channel) and not bot.health.behind)
        assert "「yoriai optout」" in slack.posts(channel)[0].text
        question = await relay("会場はどこですか？")
        await eventually(lambda: slack.bot_reactions(channel, question))
        await relay("yoriai optout")
        await eventually(lambda: not slack.bot_reactions(channel, question))
        assert "会場" not in (await slack.command(channel, aoi, "summary")).text
