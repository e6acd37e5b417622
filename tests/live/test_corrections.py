"""Moderators correct labels where they see them."""

import re

import pytest

from tests.live.conftest import with_buttons
from tests.live.waiting import eventually

pytestmark = pytest.mark.usefixtures("yoriai")


@with_buttons
async def test_a_form_corrects_emojis_and_summaries_and_can_be_undone(town):
    message = await town.ask("屋根をつけませんか？")
    assert "Only moderators" in (await town.far.act(town.hall, town.ren, "form-correct", message)).text
    form = await town.far.act(town.hall, town.moderator, "form-correct", message)
    ((name, ticks),) = form.fields.items()
    assert [label for label, ticked in ticks.items() if ticked] == ["question"]

    saved = await town.far.submit(form, town.moderator, {name: ["suggestion"]})
    assert saved.private
    await town.shows(message, "💡")
    summary = (await town.command("summary")).text
    assert "💡" in summary
    assert "❓" not in summary

    await town.far.press(saved, town.moderator, "Undo")
    await town.shows(message, "❓")


@with_buttons
async def test_a_moderators_emoji_corrects_with_an_undo_and_a_members_does_not(town, store):
    message = await town.ask("屋根をつけませんか？")
    await town.far.react(town.hall, message, town.ren, "💡")
    await town.far.react(town.hall, message, town.moderator, "❌")
    await town.shows(message, "")
    (acknowledgement,) = await eventually(lambda: town.far.whispers(town.moderator))
    assert acknowledgement.private
    assert store.rows("SELECT moderator, judged FROM corrections") == [(town.moderator, '["question"]')]
    assert town.far.whispers(town.ren) == []

    await town.far.press(acknowledgement, town.moderator, "Undo")
    await town.shows(message, "❓")

    await town.far.react(town.hall, message, town.moderator, "💡")
    await town.shows(message, "❓💡")
    await town.far.react(town.hall, message, town.moderator, "💡", added=False)
    await town.shows(message, "❓")


async def test_a_typed_correction_can_be_undone_and_goes_with_its_message(town, store):
    message = await town.ask("お疲れさまです。屋根をつけませんか？")
    saved = await town.command("correct 2 suggestion", message=message)
    await town.shows(message, "💡")
    await town.command(f"undo {re.search(r'correction ([0-9]+)', saved.text)[1]}")
    await town.shows(message, "❓")

    await town.command("correct 2 suggestion", message=message)
    await town.far.delete(town.hall, message)
    await eventually(lambda: not store.holds("屋根をつけ"))


async def test_review_deals_a_sentence_until_it_is_judged(town):
    message = await town.ask("屋根をつけませんか？")
    card = await town.command("review")
    assert card.private
    assert "屋根をつけませんか？" in card.text
    if card.buttons:
        following = await town.far.press(card, town.moderator, "💡 suggestion")
    else:
        await town.command("correct 1 suggestion", message=message)
        following = await town.command("review")
    assert "nothing to review" in following.text
    await town.shows(message, "💡")


async def test_a_taught_example_is_learned_and_all_of_a_moderators_can_be_undone(town, store):
    town.typed.append("それは優勝")
    assert "saved" in (await town.command("teach text:それは優勝 labels:agree")).text
    await town.answer_with("It has learned from 1", "status")
    await town.command(f"undo all moderator:<@{town.moderator}>")
    await town.answer_with("no corrections yet", "status")
    await eventually(lambda: not store.holds("それは優勝"))
