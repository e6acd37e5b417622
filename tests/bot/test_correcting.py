from dataclasses import replace

import pytest

from tests.bot.village import HOME, text_of
from yoriai.bot.chat.dispatch import FOR_EVERYONE, FOR_MODERATORS
from yoriai.bot.domain.messages import Place, Workspace
from yoriai.bot.domain.views import MAX_ACTION_LENGTH
from yoriai.bot.ports.commands import MESSAGE_ACTIONS, SUBCOMMANDS
from yoriai.classifier.labels import Label


def ticked(form):
    return {field.name: tuple(choice.value for choice in field.choices if choice.selected) for field in form.fields}


def test_every_command_has_a_handler_on_the_right_side():
    for command in SUBCOMMANDS:
        assert command.name in (FOR_EVERYONE if command.for_everyone else FOR_MODERATORS)
    assert {each.action for each in MESSAGE_ACTIONS} <= FOR_EVERYONE.keys() | FOR_MODERATORS.keys()


async def test_members_are_refused_every_moderators_action(village):
    message = await village.say("会場はどこですか？")
    for action in (*FOR_MODERATORS, "mark:1:hidden", "take-back:1:hidden"):
        assert "Only moderators" in text_of(await village.request(action, "ann", message=message)), action


async def test_a_form_corrects_at_once_and_can_be_undone(village):
    message = await village.say("こんにちは。会場はどこですか？")
    form = await village.request("form-correct", message=message)
    assert list(ticked(form).values()) == [(), ("question",)]
    done = await village.request(form.action, answers={form.fields[1].name: ("suggestion",)})
    assert village.platform.emojis[message.id] == {Label.SUGGESTION}
    assert "Questions" not in await village.ask("summary")
    await village.press(done, "Undo")
    assert village.platform.emojis[message.id] == {Label.QUESTION}


async def test_a_long_message_takes_several_forms(village):
    message = await village.say("".join(f"{number}番目の文です。" for number in range(1, 13)))
    form = await village.request("form-correct", message=message)
    assert len(form.fields) == 5 and len(form.action) + 9 <= MAX_ACTION_LENGTH
    last = await village.press(await village.request(form.action, answers=ticked(form)), "11–12")
    assert [field.hint for field in last.fields] == ["11番目の文です。", "12番目の文です。"]


async def test_a_form_saves_only_the_sentences_that_survived_an_edit(village):
    message = await village.say("残る文です。消える文です。")
    form = await village.request("form-correct", message=message)
    await village.edit(message, "新しい文です。残る文です。")
    done = await village.request(form.action, answers={field.name: ("agree",) for field in form.fields})
    assert "edited meanwhile" in done.lead
    assert [text for (text,) in await village.sql("SELECT text FROM corrections")] == ["残る文です。"]


async def test_a_correction_outlasts_an_edit_of_another_sentence(village):
    message = await village.say("会場はどこですか？よろしく。")
    await village.command("correct 1 提案", message=message)
    await village.edit(message, "お疲れさまです。会場はどこですか？")
    assert village.platform.emojis[message.id] == {Label.SUGGESTION}


async def test_a_moderators_emoji_judges_only_its_label_and_a_members_teaches_nothing(village):
    message = await village.say("会場はどこですか？")
    await village.react(message, "bob", "💡")
    await village.react(message, "mod", "❓")
    assert village.platform.whispers == []
    for _ in range(2):
        await village.react(message, "mod", "💡")
    assert village.platform.emojis[message.id] == {Label.QUESTION, Label.SUGGESTION}
    assert [tuple(row) for row in await village.sql("SELECT judged, moderator FROM corrections")] == [
        ('["suggestion"]', "mod")
    ]
    assert [[button.label for button in view.buttons] for view in village.platform.whispers] == [["取り消す"]]
    await village.react(message, "mod", "💡", added=False)
    assert village.platform.emojis[message.id] == {Label.QUESTION}


async def test_the_bot_asks_which_sentence_and_which_emoji(village):
    message = await village.say("会場はどこですか？私が探します。")
    await village.react(message, "mod", "💡")
    assert await village.sql("SELECT * FROM corrections") == []
    await village.press(village.platform.whispers[-1], "2")
    await village.react(message, "mod", "❌")
    await village.press(village.platform.whispers[-1], "❓")
    assert village.platform.emojis[message.id] == {Label.SUGGESTION}


async def test_correcting_old_history_shows_only_the_moderators_emoji(unstarted):
    message = await unstarted.say("会場はどこですか？私が探します。", deliver=False)
    await unstarted.start(learning=False)
    await unstarted.command("correct 2 suggestion", message=message)
    assert unstarted.platform.emojis[message.id] == {Label.SUGGESTION}


async def test_review_deals_each_sentence_once_from_readable_channels(village):
    staff = Place(HOME, "staff")
    village.platform.readers = {staff: {"mod2"}}
    await village.command("enable", "mod2", staff)
    await village.say("秘密の文です。", place=staff)
    for text in ("一つ目です。", "二つ目です。"):
        await village.say(text)
    first = await village.command("review")
    second = await village.press(first, "suggestion")
    last = await village.press(second, "Skip")
    assert {text_of(card).count("一つ目") for card in (first, second)} == {0, 1}
    assert "nothing to review" in last.lead
    assert len(await village.sql("SELECT * FROM corrections")) == 1


async def test_all_of_one_moderators_corrections_can_be_undone(village):
    message = await village.say("一つ目です。二つ目です。")
    await village.command("correct 1 question", "mod2", message=message)
    await village.command("teach それは優勝 labels:同意", "mod2")
    await village.command("correct 2 agree", message=message)
    listed = await village.command("undo moderator:<@mod2>")
    assert "それは優勝" in text_of(listed) and "6 Apr 10:00" in text_of(listed)
    await village.press(listed, "all 2")
    assert village.platform.emojis[message.id] == {Label.AGREE}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("correct 9 question", "This message has 1"),
        ("correct 1 qestion", "no label “qestion”"),
        ("teach hello", "one sentence and its labels"),
        ("schedule sometimes", "could not read that time"),
        ("schedule daily timezone:Mars/Olympus", "no such time zone"),
        ("schedule daily to:general", "type #"),
        ("summary tomorrow", "could not read that period"),
        ("undo 77", "no such correction"),
    ],
)
async def test_bad_input_is_named(village, typed, cause):
    assert cause in await village.ask(typed, message=await village.say("こんにちは"))


async def test_where_training_is_forbidden_only_typed_examples_teach(unstarted):
    unstarted.platform.traits = replace(unstarted.platform.traits, may_train=False)
    await unstarted.start()
    lessons = unstarted.bot.core.classifier.lessons
    assert "forbid training" in await unstarted.ask("correct agree", message=await unstarted.say("もぐもぐです。"))
    assert not lessons
    await unstarted.command("teach それはもぐもぐだ labels:agree")
    assert lessons[HOME].examples == 1
    await unstarted.command("undo 2")
    assert not lessons


async def test_the_real_model_learns_a_word_for_one_workspace_and_keeps_it_over_a_restart(unstarted):
    from yoriai.classifier.models import load_model

    model, abroad = load_model("encoder"), Place(Workspace(HOME.platform, "abroad"), "annex")
    await unstarted.start(model=model)
    for text in ("もぐぺです", "それ、もぐぺ！", "完全にもぐぺですね", "私ももぐぺで", "もぐぺもぐぺ"):
        await unstarted.command(f"teach {text} labels:agree")
    await unstarted.restart(model=model)
    await unstarted.bot.connected(abroad.workspace, ["annex"])
    assert "learned from 5" in await unstarted.ask("status")
    here, there = await unstarted.say("これはもぐぺ"), await unstarted.say("これはもぐぺ", place=abroad)
    assert "agree" in await unstarted.ask("labels", message=here)
    assert "agree" not in await unstarted.ask("labels", place=abroad, message=there)
