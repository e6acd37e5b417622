import asyncio
from dataclasses import replace

import pytest

from tests.live.waiting import eventually
from tests.slack.harness import place
from tests.slack.world import TEAM
from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.views import Button, Choice, Field, Form, View
from yoriai.bot.wording import Language
from yoriai.classifier.labels import Label

CHOICES = (Choice("a", "A", selected=True), Choice("b", "B"))
FORM = Form(
    "A title that is far longer than Slack allows",
    "save-1",
    (Field("many", "1", "<!here>", CHOICES, many=True), Field("one", "2", choices=CHOICES), Field("typed", "3")),
    "Save",
    "Cancel",
)


@pytest.mark.parametrize(
    ("typed", "action", "arguments"),
    [
        ("summary", "summary", {}),
        ("summary 3日 channels:<#{channel}>", "summary", {"period": "3日", "channels": "<#{channel}>"}),
        ("undo moderator:<@{aoi}>", "undo", {"moderator": "<@{aoi}>"}),
        (
            "teach a < b & https://example.org/x labels:質問",
            "teach",
            {"text": "a < b & https://example.org/x", "labels": "質問"},
        ),
        ("resolve that one", "resolve", {}),
        ("", "help", {}),
    ],
)
async def test_commands_arrive_as_typed(slack, channel, aoi, heard, typed, action, arguments):
    shown = await slack.command(channel, aoi, typed.format(channel=channel, aoi=aoi))
    request = await heard.next("handle")
    assert (request.place, request.member, request.action, request.language) == (
        place(channel),
        aoi,
        action,
        Language.JA,
    )
    assert request.arguments == {key: value.format(channel=channel, aoi=aoi) for key, value in arguments.items()}
    assert (shown.text, shown.private) == ("done", True)


@pytest.mark.parametrize("typed", ["correct 2 question", "correct 2 question message:"])
async def test_a_link_names_the_message_and_its_thread(slack, channel, aoi, heard, typed):
    root = await slack.say(channel, aoi, "root")
    reply = await slack.say(channel, aoi, "reply", thread_of=root)
    await slack.command(channel, slack.add_member(TEAM, "Léa", locale="fr-FR"), typed, message=reply)
    request = await heard.next("handle")
    assert request.message == MessageRef(place(channel, root), reply)
    assert (request.arguments, request.language) == ({"labels": "2 question"}, Language.EN)


async def test_a_shortcut_in_a_thread_is_answered_there_and_its_buttons_remember_it(slack, channel, aoi, heard):
    root = await slack.say(channel, aoi, "root")
    reply = await slack.say(channel, aoi, "reply", thread_of=root)
    heard.answer = View(lead="digest", buttons=(Button("More", "more:1"),))
    shown = await slack.act(channel, aoi, "thread-summary", reply)
    assert (await heard.next("handle")).message == MessageRef(place(channel, root), reply)
    assert shown.payload["thread_ts"] == root

    heard.answer = View(lead="page 2", replaces=True)
    assert (await slack.press(shown, aoi, "More")).payload["replace_original"] is True
    pressed = await heard.next("handle")
    assert (pressed.action, pressed.place) == ("more:1", place(channel, root))


async def test_a_public_post_is_never_replaced(slack, channel, aoi, heard):
    await heard.platform.post(place(channel), View(lead="digest", buttons=(Button("More", "more"),)), "key")
    heard.answer = View(lead="page 2", replaces=True)
    assert (await slack.press(slack.posts(channel)[0], aoi, "More")).payload["replace_original"] is False


@pytest.mark.parametrize("url_expired", [False, True])
async def test_a_modal_brings_its_answers_and_is_answered_privately(slack, channel, aoi, heard, url_expired):
    ts = await slack.say(channel, aoi, "text")
    heard.answer = FORM
    form = await slack.act(channel, aoi, "form-correct", ts)
    assert form.fields == {"many": {"a": True, "b": False}, "one": {"a": True, "b": False}, "typed": {}}
    heard.answer = View(lead="saved")
    if url_expired:
        form.visit.responses_left = 0
    shown = await slack.submit(form, aoi, {"many": [], "one": ["b"], "typed": ["<b>"]})
    opened, submitted = await heard.next("handle"), await heard.next("handle")
    assert submitted == replace(
        opened, sent=submitted.sent, action="save-1", answers={"many": (), "one": ("b",), "typed": ("<b>",)}
    )
    assert (shown.text, shown.private, slack.posts(channel)) == ("saved", True, [])


async def test_a_form_that_comes_too_late_says_so(slack, channel, aoi, heard):
    slack.trigger_lifetime, heard.answer = 0, FORM
    shown = await slack.act(channel, aoi, "form-correct", await slack.say(channel, aoi, "text"))
    assert "もう一度" in shown.text


async def test_a_command_is_answered_where_the_bot_is_not_and_despite_a_server_error(slack, channel, aoi, heard):
    await slack.set_bot_access(channel, read=False)
    slack.next_faults["response_url"] = ["server_error"]
    assert (await slack.command(channel, aoi, "help")).text == "done"


async def test_stalled_reactions_and_lookups_hold_up_no_command(slack, channel, aoi, heard):
    slack.stalls = dict.fromkeys(("reactions.add", "users.info"), asyncio.Event())
    ref = MessageRef(place(channel), await slack.say(channel, aoi, "text"))
    reacting = asyncio.create_task(heard.platform.set_reaction(ref, Label.AGREE, True))
    await eventually(lambda: slack.calls["reactions.add"])
    assert (await slack.command(channel, aoi, "help")).text == "done"
    assert not reacting.done()
    slack.stalls["reactions.add"].set()
    await reacting
