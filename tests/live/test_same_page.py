"""A channel and its export give the same page, and both count people's reactions alone."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from tests.discord.world import FORUM
from tests.live.conftest import on, with_buttons
from tests.live.exporting import export
from tests.live.scripted import ScriptedModel
from tests.live.waiting import eventually
from yoriai.adapters.cli import discussions
from yoriai.adapters.exports.channels import read_exports
from yoriai.bot.analysis import pipeline, service
from yoriai.bot.digest import build_digest, digest_page
from yoriai.bot.ports.requests import Request
from yoriai.bot.wording import Language
from yoriai.classifier.progress import no_progress


def words_of(view):
    """Without its title and links, since an export may know neither the channel's name nor its site."""
    lines = [view.lead]
    for section in view.sections:
        written = (line for item in section.items for line in (item.line, *item.details))
        lines += [
            section.heading,
            *("".join(piece.text for piece in line if not piece.url).strip() for line in written),
        ]
    return "\n".join([*lines, view.footer])


@pytest.fixture
def same_page(town, yoriai, store, tmp_path, monkeypatch):
    """Waits until `/summary` shows what the channel's export gives, and returns that."""
    monkeypatch.setattr(service, "link_messages", pipeline.link_messages)
    monkeypatch.setattr(discussions, "load_model", lambda *_: ScriptedModel())

    async def compared(channel):
        (workspace,) = await eventually(lambda: yoriai.bot.health.connected)
        (place,) = [each for each in await yoriai.bot.channels(workspace) if each.channel == channel]
        exported, pages = read_exports(export(town.far, channel, tmp_path), timezone=UTC), {}

        async def agree():
            now = datetime.now(UTC)
            since = now - timedelta(days=7)
            pages["live"] = words_of(await yoriai.bot.handle(Request(place, town.ren, "summary", language=Language.EN)))
            digest = build_digest(discussions.discussions_of(exported, since, now, "", no_progress), since, now, UTC)
            pages["export"] = words_of(digest_page(digest, Language.EN).view)
            return pages["live"] == pages["export"]

        await eventually(lambda: not store.unfinished() and not yoriai.bot.health.behind)
        with suppress(TimeoutError):  # The assertion shows how they differ.
            await eventually(agree, 20, every=0.2)
        assert pages["live"] == pages["export"]
        return pages["live"]

    return compared


def named(town, emoji):
    """An emoji that is not Yoriai's, as each platform spells it. `cat` is the community's own."""
    return {"tada": "🎉", "cat": "cat:42"}[emoji] if town.far.name == "discord" else emoji


async def test_threads_replies_and_reactions_by_event_and_from_history(town, yoriai, same_page):
    far, hall = town.far, town.hall
    kai, yui = (far.add_member(town.workspace, name) for name in ("Kai", "Yui"))
    proposal = await town.say("公園を夜間は施錠しましょう。")
    backing = await town.say("賛成です。夜の騒音で眠れませんでした。", town.ren, thread_of=proposal)
    await town.say("反対です。帰り道が遠回りになります。", kai, thread_of=proposal, reply_to=backing)
    question = await town.ask("回覧板は電子化できますか？", member=yui)
    await town.say("4月からLINEでも配信するのだそうです。", town.moderator, reply_to=question)
    waiting = await town.ask("車いすで入れる入口はありますか？", member=kai)
    await town.shows(proposal, "💡")
    for member, emoji in ((town.ren, "👍"), (kai, "👎"), (yui, named(town, "tada")), (town.moderator, "💡")):
        await far.react(hall, proposal, member, emoji)
    await far.react(hall, question, town.ren, named(town, "cat"))
    if far.name != "discourse":  # There nobody has two reactions on a post, or one on their own.
        await far.react(hall, proposal, town.ren, named(town, "tada"))
        await far.react(hall, waiting, kai, named(town, "tada"))

    page = await same_page(hall)
    lines = {words: next(line for line in page.splitlines() if words in line) for words in ("💡", "電子化", "車いす")}
    assert "4 reacted" in lines["💡"]
    assert "👍 1 · 👎 1" in page
    assert "1 reacted" in lines["電子化"]
    assert "reacted" not in lines["車いす"]

    await yoriai.stop()
    await far.react(hall, proposal, yui, named(town, "tada"), added=False)
    for message, member in ((question, town.aoi), (waiting, yui)):
        await far.react(hall, message, member, named(town, "cat"))
    await yoriai.start()
    page = await same_page(hall)
    assert all(f"{count} reacted" in page for count in (3, 2, 1))


@on("discord")
async def test_a_forum_posts_title(town, yoriai, installation, same_page):
    await yoriai.stop()
    ideas = town.far.add_channel(town.workspace, "ideas", type=FORUM)
    installation.list_channels({town.far: [town.hall, ideas]})
    await yoriai.start()
    await eventually(lambda: town.notices(ideas))
    post = await town.say("夜は暗くて危ないです。", channel=ideas)
    await town.far.rename(post, "駐輪場に照明を付けましょう")
    await town.shows(post, "💡")
    await town.say("賛成です。", town.ren, channel=ideas, thread_of=post)
    await town.far.react(post, post, town.ren, "🎉")
    page = await same_page(ideas)
    assert "駐輪場に照明を付けましょう" in page
    assert "1 reacted" in page


@with_buttons
async def test_a_moderators_correction_is_no_reaction_even_when_undone_or_read_again(town, yoriai):
    message = await town.ask("屋根をつけませんか？")
    await town.far.react(town.hall, message, town.ren, "💡")
    await town.far.react(town.hall, message, town.moderator, "❌")
    (acknowledgement,) = await eventually(lambda: town.far.whispers(town.moderator))
    await town.far.press(acknowledgement, town.moderator, "Undo")
    await town.shows(message, "❓")
    assert "1 reacted" in (await town.command("summary")).text

    await yoriai.stop()
    await town.far.react(town.hall, message, town.far.add_member(town.workspace, "Kai"), "❌")
    await yoriai.start()
    await town.answer_with("2 reacted")


async def test_whoever_opts_out_is_not_counted_by_event_or_from_history(town, yoriai, store):
    kai, yui = (town.far.add_member(town.workspace, name) for name in ("Kai", "Yui"))
    message = await town.ask("屋根をつけませんか？")
    for member in (town.ren, kai):
        await town.far.react(town.hall, message, member, named(town, "tada"))
    await town.answer_with("2 reacted")
    await town.command("optout", town.ren)
    await town.far.react(town.hall, message, town.ren, named(town, "cat"))
    await town.answer_with("1 reacted")

    await yoriai.stop()
    await town.far.react(town.hall, message, yui, named(town, "cat"))
    await yoriai.start()
    await town.answer_with("2 reacted")
    assert set(store.rows("SELECT member FROM reactions")) == {(kai,), (yui,)}
