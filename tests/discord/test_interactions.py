import asyncio
from dataclasses import replace

import pytest

from tests.discord import world as w
from tests.live.waiting import eventually
from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.views import Button, Choice, Field, Form, View
from yoriai.bot.ports.commands import MESSAGE_ACTIONS, SUBCOMMANDS
from yoriai.bot.ports.requests import Request
from yoriai.bot.wording import Language

CHOICES = (Choice("a", "A", selected=True), Choice("b", "B"))
FORM = Form(
    "長い題" * 30,
    "save:1",
    (
        Field("boxes", "😀" * 45, "hint", CHOICES, many=True),
        Field("none", "", choices=CHOICES, many=True),
        Field("radio", "radio", choices=CHOICES),
        Field("only", "only", choices=CHOICES[:1]),
        Field("text", "text"),
    ),
    "OK",
    "Cancel",
)


async def test_commands_are_registered_for_servers_in_both_languages(far, town, connect):
    far.rest.commands["theirs"] = {}
    await connect()
    commands = far.rest.commands
    assert commands.pop("theirs") == {}
    assert set(commands) == {"summary", "yoriai", *(action.name.en for action in MESSAGE_ACTIONS)}
    assert all(command["contexts"] == [0] for command in commands.values())
    assert [
        (each["description"], each["description_localizations"]["ja"]) for each in commands["yoriai"]["options"]
    ] == [(command.description.en, command.description.ja) for command in SUBCOMMANDS]


async def test_a_command_in_a_forum_post_comes_from_that_thread(far, town, connect):
    forum = far.add_channel(town.guild, "ideas", type=w.FORUM)
    post = await far.say(forum, town.aoi, "post")
    bot = await connect()
    assert (await far.command(post, town.aoi, "summary 3日")).private
    assert [replace(each, sent=None) for each in bot.requests] == [
        Request(town.place(forum, post), town.aoi, "summary", {"period": "3日"}, language=Language.JA)
    ]


async def test_options_name_channels_members_and_messages(far, town, connect):
    start = await far.say(town.general, town.aoi, "start")
    inside = await far.say(town.general, town.aoi, "inside", thread_of=start)
    await far.archive(start)
    bot = await connect()
    await far.command(town.general, town.mod, f"schedule daily 9:00 to:<#{town.general}>")
    await far.command(town.general, town.mod, f"undo moderator:<@{town.mod}>")
    await far.command(town.general, town.mod, "resolve", message=inside)
    await far.act(town.general, town.mod, "thread-summary", start)
    assert [(each.arguments, each.message, each.language) for each in bot.requests] == [
        ({"when": "daily 9:00", "to": f"<#{town.general}>"}, None, Language.EN),
        ({"moderator": f"<@{town.mod}>"}, None, Language.EN),
        ({}, MessageRef(town.place(town.general, start), inside), Language.EN),
        ({}, MessageRef(town.place(town.general), start), Language.EN),
    ]


async def test_a_bad_link_is_explained_and_nothing_is_done(far, town, connect):
    elsewhere = far.add_channel(far.add_workspace(), "elsewhere")
    bot = await connect()
    for link in ("that one", *(f"https://discord.com/channels/{town.guild}/{id}/1" for id in (elsewhere, "5"))):
        assert "Copy Message Link" in (await far.command(town.general, town.mod, f"hide {link}")).text
    assert bot.requests == []


async def test_a_command_is_acknowledged_before_it_is_worked_on(far, town, connect):
    bot, release = await connect(), asyncio.Event()

    async def slow(request):
        await release.wait()
        return View(lead="late")

    bot.answer = slow
    asked = asyncio.create_task(far.command(town.general, town.aoi, "summary"))
    await eventually(lambda: bot.requests)
    assert far.rest.calls["respond"] == 1
    release.set()
    assert (await asked).text == "late"


async def test_a_lost_acknowledgement_does_not_lose_the_answer(far, town, connect):
    bot = await connect()
    far.server.lose_next_answer_to = "respond"
    assert (await far.command(town.general, town.aoi, "help")).text == "done"
    assert len(bot.requests) == 1


@pytest.mark.parametrize(("private", "replaces"), [(True, True), (True, False), (False, True)])
async def test_only_a_private_message_is_ever_replaced(far, town, connect, private, replaces):
    bot = await connect()
    bot.answer = View(lead="first", buttons=(Button("more", "more:1"),))
    await bot.platform.post(town.place(town.general), bot.answer, "key")
    first = await far.command(town.general, town.aoi, "summary") if private else far.posts(town.general)[0]
    bot.answer = View(lead="second", replaces=replaces)
    second = await far.press(first, town.aoi, "more")
    assert (second.private, second.buttons, bot.requests[-1].action) == (True, [], "more:1")
    assert (second.message is first.message) == (private and replaces)


async def test_a_form_opens_and_comes_back_after_a_restart(far, town, connect):
    id = await far.say(town.general, town.aoi, "はい")
    (await connect()).answer = FORM
    form = await far.act(town.general, town.mod, "form-correct", id)
    assert form.fields["boxes"] == {"a": True, "b": False}
    restarted = await connect()
    assert (
        await far.submit(form, town.mod, {"boxes": ["a", "b"], "none": [], "radio": ["b"], "text": ["例文"]})
    ).private
    (request,) = restarted.requests
    assert request.action == "save:1"
    assert request.answers == {"boxes": ("a", "b"), "none": (), "radio": ("b",), "only": ("a",), "text": ("例文",)}


async def test_a_form_action_may_be_answered_with_a_private_view(far, town, connect):
    id = await far.say(town.general, town.aoi, "はい")
    await connect()
    answer = await far.act(town.general, town.aoi, "form-correct", id)
    assert (answer.text, answer.private) == ("done", True)
