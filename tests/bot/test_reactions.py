"""Reactions that a platform only counts, beside those that its events name."""

from dataclasses import replace

import pytest

from yoriai.bot.domain.messages import Reaction


@pytest.fixture
async def question(village):
    return await village.say("会場はどこですか？")


async def read_again(village, message, *reactions):
    await village.bot.receive(replace(message, reactions=reactions), current=True)
    return await village.ask("summary")


async def test_a_bare_count_keeps_known_names_so_that_nobody_counts_twice(village, question):
    for member, emoji in (("ann", "🎉"), ("bob", "🎉"), ("bob", "👀")):
        await village.react(question, member, emoji)
    assert "1 reacted" in await read_again(village, question, Reaction("🎉", unnamed=2), Reaction("👀", unnamed=1))
    assert "2 reacted" in await read_again(village, question, Reaction("🎉", unnamed=3), Reaction("👀", unnamed=2))
    assert "reacted" not in await read_again(village, question)


async def test_events_move_a_bare_count(village, question):
    assert "2 reacted" in await read_again(village, question, Reaction("🎉", unnamed=2))
    await village.react(question, "bob", "🎉")
    assert "3 reacted" in await village.ask("summary")
    for member in ("eve", "kim"):
        await village.react(question, member, "🎉", added=False)
    assert "1 reacted" in await village.ask("summary")


async def test_a_bare_count_does_not_bring_back_someone_who_opted_out(village, question):
    await village.command("optout", "max")
    for member in ("max", "bob"):
        await village.react(question, member, "🎉")
    assert "1 reacted" in await read_again(village, question, Reaction("🎉", unnamed=2))


async def test_a_repeated_event_does_not_redo_an_undone_correction(village, question):
    await village.react(question, "mod", "❌")
    await village.request(village.platform.whispers[0].buttons[0].action)
    await village.react(question, "mod", "❌")
    assert village.platform.emojis[question.id] == {"question"}
