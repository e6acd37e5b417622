"""However long the models take over one message, the other channels go on."""

import asyncio
from threading import Event

import pytest

from tests.bot.village import HALL, HOME
from tests.live.scripted import ScriptedModel, without_links
from tests.live.waiting import eventually
from yoriai.bot.analysis import service
from yoriai.bot.domain.messages import Place
from yoriai.bot.workers import tagger
from yoriai.classifier.labels import Label

ANNEX = Place(HOME, "annex")
SLOW = "議事録"
HUGE = f"{SLOW}です。" + "雨の日が続く。" * 5_700 + "次はいつですか？"
LONG = "晴れの日が続く。" * 100 + "傘は要りますか？"


class Gate:
    """Holds whoever brings the slow text, until it is opened."""

    def __init__(self):
        self.reached, self.opened = Event(), Event()

    def pass_with(self, texts):
        if any(SLOW in text for text in texts):
            self.reached.set()
            self.opened.wait(60)


class GatedModel(ScriptedModel):
    def __init__(self, gate):
        self._gate = gate

    def read(self, passages, progress=None):
        self._gate.pass_with(text for passage in passages for text in passage.sentences)
        return super().read(passages)


@pytest.fixture
def gate():
    gate = Gate()
    yield gate
    gate.opened.set()


async def send(village, text, place=HALL):
    message = await village.say(text, place=place, deliver=False)
    await village.bot.receive(message)
    return message


async def until_linked(village, message):
    async with asyncio.timeout(20):
        while not await village.sql("SELECT 1 FROM messages WHERE external = ? AND stage = 2", message.id):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.mark.parametrize("text", ["会議はいつですか？", LONG], ids=["short", "long"])
async def test_others_get_emojis_and_links_while_a_huge_message_is_tagged(unstarted, gate, text):
    village = unstarted
    await village.start(("hall", "annex"), GatedModel(gate), learning=False)
    huge = await send(village, HUGE)
    await eventually(gate.reached.is_set)
    here, elsewhere = await send(village, text), await send(village, text, ANNEX)
    await eventually(lambda: village.platform.emojis[here.id] and village.platform.emojis[elsewhere.id])
    await until_linked(village, elsewhere)
    assert not village.platform.emojis[huge.id]

    gate.opened.set()
    await until_linked(village, here)
    await village.settle()
    assert village.platform.emojis[huge.id] == {Label.QUESTION}


async def test_other_channels_are_linked_while_a_huge_message_is(unstarted, gate, monkeypatch):
    def link_slowly(messages, only):
        gate.pass_with(tagged.message.text for tagged in messages)
        return without_links(messages, only)

    village = unstarted
    await village.start(("hall", "annex"), learning=False)
    monkeypatch.setattr(service, "link_messages", link_slowly)
    huge = await send(village, HUGE)
    await eventually(gate.reached.is_set)
    await until_linked(village, await send(village, "賛成です。", ANNEX))
    gate.opened.set()
    await until_linked(village, huge)


async def test_a_huge_message_that_changes_while_it_waits_is_tagged_as_it_ends_up(unstarted, gate):
    village = unstarted
    await village.start(model=GatedModel(gate), learning=False)
    edited, deleted = await send(village, HUGE), await send(village, HUGE)
    await eventually(gate.reached.is_set)
    await village.bot.receive(await village.edit(edited, "賛成です。", deliver=False))
    await village.delete(deleted, deliver=False)
    await village.bot.deleted(deleted.ref)
    gate.opened.set()
    await village.settle()
    assert (village.platform.emojis[edited.id], village.platform.emojis[deleted.id]) == ({Label.AGREE}, set())
    assert await village.texts() == ["賛成です。"]


async def test_a_history_of_more_long_messages_than_can_be_set_aside_is_all_tagged(unstarted, monkeypatch):
    monkeypatch.setattr(tagger, "MOST_SET_ASIDE", 2)
    village = unstarted
    for text in [LONG, "雨の日が続く。" * 60] * 15:
        await village.say(text, deliver=False)
    await village.start(learning=False)
    assert [stage for (stage,) in await village.sql("SELECT stage FROM messages")] == [2] * 30
