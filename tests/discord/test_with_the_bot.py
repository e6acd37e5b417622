"""The adapter with the real bot behind it, alone and inside a host."""

import asyncio
import sys

import discord
import pytest
from discord import app_commands
from discord.ext import commands

from tests.discord import world as w
from tests.live.scripted import ScriptedModel
from tests.live.waiting import eventually
from yoriai.adapters import discord as package
from yoriai.adapters.discord.invitation import invitation_url
from yoriai.bot.app import Bot
from yoriai.bot.ports.settings import Settings


@pytest.fixture
async def bot(tmp_path):
    async with Bot.open(Settings(data_dir=tmp_path), model=ScriptedModel()) as bot:
        yield bot


async def summary_with(far, channel, member, text, command="summary"):
    async with asyncio.timeout(20):
        while text not in (shown := await far.command(channel, member, command)).text:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return shown


async def test_a_forum_is_enabled_from_a_post_and_summarised(far, town, bot, connect):
    forum = far.add_channel(town.guild, "ideas", type=w.FORUM)
    post = await far.say(forum, town.aoi, "会場はどこにしますか？")
    await connect(bot)
    await far.command(post, town.mod, "enable")
    await eventually(lambda: far.posts(forum))
    summary = await summary_with(far, post, town.aoi, "会場はどこにしますか？")
    assert far.link(post) in str(summary.payload)
    proposal = await far.say(post, town.mod, "公民館にしましょう。")
    await eventually(lambda: far.bot_reactions(post, proposal) == {"💡"})


async def test_a_forum_posts_title_is_read_and_follows_a_rename(far, town, bot, connect):
    forum = far.add_channel(town.guild, "help", type=w.FORUM)
    await connect(bot, channels=[forum])
    await eventually(lambda: far.posts(forum) and not bot.health.behind)
    post = await far.say(forum, town.aoi, "詳しくは写真の通りです。")
    for title in ("鍵はどこで借りられますか？", "倉庫はいつ開きますか？"):
        await far.rename(post, title)
        summary = await summary_with(far, post, town.aoi, title)
    assert "鍵" not in summary.text


async def test_a_private_threads_text_stays_out_of_its_channels_summary(far, town, bot, connect):
    private = await far.add_thread(town.general, town.mod, members=[])
    await connect(bot, channels=[town.general])
    await eventually(lambda: far.posts(town.general))
    secret = await far.say(private, town.mod, "誰を表彰しますか？")
    await far.say(town.general, town.aoi, "次回はいつですか？")
    await summary_with(far, private, town.mod, "表彰")
    assert "表彰" not in (await summary_with(far, town.general, town.aoi, "次回")).text
    assert "表彰" not in (await far.command(town.general, town.aoi, "labels", message=secret)).text


async def test_what_was_said_while_a_channel_was_hidden_is_read_afterwards(far, town, bot, connect):
    await connect(bot, channels=[town.general])
    await eventually(lambda: far.posts(town.general) and not bot.health.behind)
    await far.set_bot_access(town.general, view=False)
    await eventually(lambda: bot.health.problems)
    await far.say(town.general, town.aoi, "誰かいますか？")
    await far.set_bot_access(town.general)
    await summary_with(far, town.general, town.aoi, "誰かいますか？")


async def test_a_channel_that_was_hidden_and_shown_again_within_one_replay_is_read_again(far, town, bot, connect):
    await connect(bot, channels=[town.general])
    await eventually(lambda: far.posts(town.general) and not bot.health.behind)
    deleted = await far.say(town.general, town.aoi, "鍵の番号は4649ですか？")
    await summary_with(far, town.general, town.aoi, "4649")
    far.server.gateway_down = True
    await far.gateway.cut(resumable=True)
    await far.set_bot_access(town.general, view=False)
    await far.delete(town.general, deleted)
    await far.say(town.general, town.aoi, "誰かいますか？")
    await far.set_bot_access(town.general)
    far.server.gateway_down = False
    await far.connected()
    assert "4649" not in (await summary_with(far, town.general, town.aoi, "誰かいますか？")).text


class Unchanged(app_commands.Translator):
    async def translate(self, string, locale, context):
        return string.message if locale is discord.Locale.japanese else None


@pytest.fixture
async def host(far, town, tmp_path, monkeypatch):
    (tmp_path / "config.toml").write_text(f"[discord]\nchannels = [{town.general}]\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("yoriai.bot.app.load_model", lambda name, progress: ScriptedModel())
    intents = discord.Intents.default()
    intents.message_content = True
    # Unloading an extension forgets its modules, which other tests still use.
    modules = {name: module for name, module in sys.modules.items() if name.startswith(package.__name__)}
    async with commands.Bot("!", intents=intents) as host:
        yield host
    sys.modules.update(modules)


@pytest.mark.parametrize("already_running", [False, True])
async def test_a_host_bot_keeps_its_own_commands_and_handlers(far, town, host, already_running, caplog):
    heard = []

    @host.event
    async def on_message(message):
        heard.append(message.content)

    @host.tree.command(description="The host's own")
    async def summary(interaction: discord.Interaction):
        await interaction.response.send_message("the host's", allowed_mentions=discord.AllowedMentions.none())

    await host.tree.set_translator(Unchanged())
    if not already_running:
        await host.load_extension("yoriai.adapters.discord")
    await host.login(far.gateway.token)
    await host.tree.sync()
    running = asyncio.create_task(host.connect())
    await host.wait_until_ready()
    if already_running:
        await host.load_extension("yoriai.adapters.discord")
    await far.connected()
    (notice,) = await eventually(lambda: far.posts(town.general))
    await host.tree.sync()

    question = await far.say(town.general, town.aoi, "いつですか？")
    await eventually(lambda: far.bot_reactions(town.general, question) == {"❓"})
    assert "いつですか？" in heard
    assert (await far.command(town.general, town.aoi, "summary")).text == "the host's"
    ours = await far.invoke(town.general, town.aoi, "yoriai", options=[{"name": "summary", "type": 1}])
    assert "いつですか？" in ours.text
    assert "/yoriai summary" in notice.text
    assert far.rest.commands["Correct labels"]["name_localizations"] == {"ja": "ラベルを直す"}

    await host.unload_extension("yoriai.adapters.discord")
    assert [command.name for command in host.tree.get_commands()] == ["summary"]
    assert not any(host.extra_events.values())
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
    running.cancel()


async def test_an_extension_that_is_loaded_between_connecting_and_being_ready_works(far, town, host):
    host._connection.guild_ready_timeout = 60
    await host.login(far.gateway.token)
    running = asyncio.create_task(host.connect())
    await host.wait_for("guild_available")
    await host.load_extension("yoriai.adapters.discord")
    await eventually(lambda: far.posts(town.general))
    assert not host.is_ready()
    await host.unload_extension("yoriai.adapters.discord")
    running.cancel()


async def test_a_host_is_told_why_the_extension_cannot_load(host, tmp_path):
    (tmp_path / "config.toml").write_text("chanels = []")
    with pytest.raises(commands.ExtensionFailed, match="chanels: unknown setting"):
        await host.load_extension("yoriai.adapters.discord")
    async with commands.Bot("!", intents=discord.Intents.default()) as deaf:
        with pytest.raises(commands.ExtensionFailed, match="lacks: message_content"):
            await deaf.load_extension("yoriai.adapters.discord")


async def test_a_moderator_in_a_channel_hidden_from_the_bot_is_told_what_it_lacks(far, town, bot, connect):
    await connect(bot)
    await far.set_bot_access(town.general, view=False)
    assert "(チャンネルを見る)" in (await far.command(town.general, town.mod, "enable")).text


async def test_a_voice_channels_chat_needs_connect_which_the_invitation_asks_for(far, town, bot, connect):
    lounge = far.add_channel(town.guild, "lounge", type=w.VOICE)
    await connect(bot)
    assert "(接続)" in (await far.command(lounge, town.mod, "enable")).text
    assert int(invitation_url("1").rpartition("=")[2]) & w.CONNECT
