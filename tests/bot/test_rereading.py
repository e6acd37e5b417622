"""After an upgrade or a change of model, stored messages are read again in the background."""

import shutil
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from unittest.mock import AsyncMock

import numpy as np
import pytest

from tests.bot.village import HALL, HOME
from tests.formats.sample import FOLDER
from tests.live.scripted import ScriptedModel
from tests.live.waiting import eventually
from yoriai.bot.analysis import pipeline, service
from yoriai.bot.domain.messages import Place
from yoriai.bot.ports.platform import Failure
from yoriai.bot.store import channels, messages
from yoriai.bot.store.backup import back_up
from yoriai.bot.store.database import DATABASE_NAME
from yoriai.bot.store.restoring import restoring
from yoriai.bot.workers import rereader
from yoriai.classifier.items.parameters import shipped
from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.reading import Reading
from yoriai.classifier.text.sentences import Span

WIDTH = shipped().heads.tensors["vector_weights"].shape[1]
OLD, NEW = -1 / 16, 1 / 16
STORED = "昔の話"


class OldModel(ScriptedModel):
    def read(self, passages, progress=None):
        vector = np.full(WIDTH, OLD, dtype=np.float32)
        return [[replace(each, vector=vector) for each in its] for its in super().read(passages)]


class NewModel:
    """Takes every sentence for a suggestion. With `turns`, each batch of stored messages waits for one."""

    def __init__(self, turns=None, fails_on=None):
        self.turns, self.fails_on = turns, fails_on
        self.seen, self.batches = [], 0

    def read(self, passages, progress=None):
        texts = [text for passage in passages for text in passage.sentences]
        if any(STORED in text for text in texts):
            self.batches += 1
            assert self.turns is None or self.turns.acquire(timeout=60)
        if self.fails_on in texts:
            raise MemoryError
        self.seen += texts
        scores = np.array([0.95 if label is Label.SUGGESTION else 0.02 for label in LABELS], dtype=np.float32)
        reading = Reading(scores, (Label.SUGGESTION,), (Label.SUGGESTION,), np.full(WIDTH, NEW, dtype=np.float32))
        return [[reading] * len(passage.sentences) for passage in passages]


@pytest.fixture
async def village(unstarted, monkeypatch):
    """Runs the old model, with the real linker. Afterwards, checks that no old vector reached the new one."""
    leaks = []

    def link(context, only):
        leaks.extend(each.message.text for each in context if unstarted.upgraded and is_old(each))
        return pipeline.link_messages(context, only=only)

    monkeypatch.setattr(service, "link_messages", link)
    monkeypatch.setattr("yoriai.bot.app.fingerprint", lambda _: f"upgraded: {unstarted.upgraded}")
    unstarted.upgraded = False
    await unstarted.start(model=OldModel(), learning=False)
    yield unstarted
    assert leaks == []


@pytest.fixture
def held():
    model = NewModel(threading.Semaphore(0))
    yield model
    model.turns.release(1000)


def is_old(tagged):
    return tagged.vectors is not None and tagged.vectors[0, 0] == OLD


async def fill(village, count):
    said = [await village.say(f"{STORED}{number}ですか？", f"m{number % 5}", deliver=False) for number in range(count)]
    for message in said:
        await village.bot.receive(message)
    await village.settle()
    return said


async def upgrade(village, model):
    """With a model that waits, it returns once the first batch is being read."""
    await village.stop()
    village.upgraded = True
    with pytest.MonkeyPatch.context() as patch:
        if model.turns:
            patch.setattr(village, "settle", AsyncMock())
        await village.start(model=model, learning=False)
    await eventually(lambda: model.batches or not model.turns)


async def finish(village, model):
    model.turns.release(1000)
    await village.settle()


async def loaded(village):
    async with village.bot.core.database.read() as db:
        channel = await channels.find_channel(db, HALL)
        return [each.tagged for each in await messages.by_ids(db, channel, await db.column("SELECT id FROM messages"))]


async def assert_all_read_again(village):
    """Their leads are then those that a file of the same messages gets."""
    stored = await loaded(village)
    assert await village.sql("SELECT * FROM rereading") == []
    assert {each.vectors[0, 0] for each in stored} == {NEW}
    (fresh,) = pipeline.analyse([[each.message for each in stored]], NewModel())
    assert [each.signals.tolist() for each in stored] == [each.signals.tolist() for each in fresh]
    assert [each.leads for each in stored] == [each.leads for each in fresh]


async def test_a_change_of_model_reads_everything_once_and_a_restart_nothing(village):
    said, model = await fill(village, 45), NewModel()
    await upgrade(village, model)
    await assert_all_read_again(village)
    assert sorted(text for text in model.seen if STORED in text) == sorted(each.text for each in said)
    await upgrade(village, model := NewModel())
    assert model.batches == 0


async def test_until_then_a_summary_works_without_the_old_vectors_and_signals(village, held):
    await fill(village, 6)
    await upgrade(village, held)
    assert [(each.vectors, each.signals) for each in await loaded(village)] == [(None, None)] * 6
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(village, "settle", AsyncMock())
        assert f"{STORED}5" in await village.ask("summary")
    await finish(village, held)


async def test_no_emoji_is_added_then_or_later(village):
    question, _ = await village.say("会場はどこですか？"), await village.say("晴れです。")
    both = await village.say("賛成です。いつですか？")
    before = {message: set(labels) for message, labels in village.platform.emojis.items()}
    await upgrade(village, NewModel())
    await village.bot.receive(question)
    await village.command("emojis question suggestion agree")
    await village.wait(days=2)
    assert village.platform.emojis == before
    await village.command("correct 2 question", message=both)
    assert Label.SUGGESTION not in village.platform.emojis[both.id]


async def test_an_emoji_of_the_old_model_can_still_be_rejected(village):
    question = await village.say("会場はどこですか？")
    await upgrade(village, NewModel())
    await village.react(question, "mod", "❌")
    assert village.platform.emojis[question.id] == set()


async def test_corrections_marks_and_reviews_are_kept_even_where_sentences_are_now_cut_otherwise(village, monkeypatch):
    corrected, hidden = await village.say("お疲れさまです。駐車場はあるのかな。"), await village.say("内緒ですか？")
    await village.command("correct 2 question", message=corrected)
    await village.command("hide", message=hidden)
    monkeypatch.setattr(pipeline, "split", lambda text: [Span(0, len(text))])
    await upgrade(village, NewModel())
    assert [each.labels for each in (await loaded(village))[0].sentences] == [(Label.SUGGESTION,), (Label.QUESTION,)]
    summary = await village.ask("summary")
    assert "駐車場" in summary
    assert "内緒" not in summary
    assert (await village.sql("SELECT review_priority FROM messages WHERE external = ?", corrected.id))[0][0] == 0


async def test_a_message_that_the_new_model_fails_on_keeps_its_labels(village):
    said = await fill(village, 3)
    await upgrade(village, NewModel(fails_on=said[1].text))
    stored = await loaded(village)
    assert [each.sentences[0].labels for each in stored] == [("suggestion",), ("question",), ("suggestion",)]
    assert (stored[1].vectors, stored[1].signals) == (None, None)


async def test_a_kill_midway_resumes_where_it_was(village, held, tmp_path):
    await fill(village, 5 * rereader.BATCH)
    await upgrade(village, held)
    held.turns.release(2)
    await eventually(lambda: held.batches == 3)
    async with village.bot.core.database.write():  # The files as a kill would leave them.
        shutil.copytree(village.data_dir, tmp_path / "killed", ignore=shutil.ignore_patterns("*-shm"))
    done = {text for text in held.seen if STORED in text}
    await finish(village, held)
    village.data_dir = tmp_path / "killed"
    await upgrade(village, model := NewModel())
    await assert_all_read_again(village)
    assert (len(done), model.batches) == (2 * rereader.BATCH, 3)
    assert done.isdisjoint(model.seen)


@pytest.mark.parametrize("position", [-1, -rereader.BATCH - 1, 0], ids=["being read", "just before", "waiting"])
@pytest.mark.parametrize("change", ["edit", "delete", "move"])
async def test_a_change_meanwhile_is_right_and_no_neighbour_is_skipped(village, held, change, position):
    said = await fill(village, 3 * rereader.BATCH)
    await upgrade(village, held)
    target = said[position]
    if change == "delete":
        await village.delete(target, deliver=False)
        await village.bot.deleted(target.ref)
    elif change == "edit":
        await village.bot.receive(await village.edit(target, "延期です。また今度。", deliver=False))
    else:
        moved = village.platform.messages[target.id] = replace(target, place=Place(HOME, "hall", said[1].id))
        await village.bot.receive(moved, current=True)
    await finish(village, held)
    await assert_all_read_again(village)
    assert await village.texts() == [each.text for each in village.platform.messages.values()]
    assert village.on_disk(target.text) == (change == "move")


async def test_a_live_message_waits_for_one_batch_at_most(village, held, monkeypatch):
    await fill(village, 5 * rereader.BATCH)
    await upgrade(village, held)
    classifier = village.bot.core.classifier
    monkeypatch.setattr(classifier, "tag", AsyncMock(wraps=classifier.tag))
    live = await village.say("直しましょう。", deliver=False)
    await village.bot.receive(live)
    await eventually(lambda: classifier.tag.called)
    held.turns.release()
    await eventually(lambda: village.platform.emojis[live.id])
    await eventually(lambda: village.sql("SELECT 1 FROM messages WHERE external = ? AND stage = 2", live.id))
    await finish(village, held)


async def test_it_lets_the_linker_catch_up_after_each_turn(village, monkeypatch):
    await fill(village, 3 * rereader.BATCH)
    monkeypatch.setattr(rereader, "TURN", rereader.BATCH)
    with monkeypatch.context() as patch:
        patch.setattr("yoriai.bot.store.linking.waiting_channels", AsyncMock(return_value=[]))
        await upgrade(village, model := NewModel())
        assert model.batches == 1
    await village.settle()
    await assert_all_read_again(village)


async def test_a_periodic_digest_does_not_wait_for_messages_long_before_its_period(village, held, monkeypatch):
    await fill(village, 3 * rereader.BATCH)
    await village.wait(days=20)
    await village.command("schedule daily 9:00")
    await village.say("看板を新しくしましょう。")
    await upgrade(village, held)
    held.turns.release()
    await eventually(lambda: held.batches == 2)
    await eventually(lambda: village.sql("SELECT 1 WHERE (SELECT min(stage) FROM messages) = 2"))
    monkeypatch.setattr("yoriai.bot.store.linking.waiting_channels", AsyncMock(return_value=[]))
    async with village.bot.core.database.write() as db:  # As when the linker is behind the rereader.
        await db.run("UPDATE messages SET stage = 1 WHERE id = 1")
    village.time += timedelta(days=1)
    await eventually(village.digests, 10)


async def test_a_restored_backup_is_read_again(village, tmp_path):
    said = await fill(village, 6)
    back_up(village.data_dir, tmp_path / "backup.db")
    await upgrade(village, NewModel())
    await village.edit(said[2], "延期です。")
    await village.stop()
    async with restoring(tmp_path / "backup.db", village.data_dir, village.now()):
        pass
    await upgrade(village, NewModel())
    await assert_all_read_again(village)
    assert not village.on_disk(said[2].text)


@pytest.fixture
def format_1(unstarted):
    """The released sample with real-sized vectors, and a topic for each message that is not in its text."""
    unstarted.data_dir.mkdir()
    shutil.copyfile(FOLDER / "database-1.db", path := unstarted.data_dir / DATABASE_NAME)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA secure_delete = ON")
        vector = np.full(WIDTH, OLD, dtype="<f2").tobytes()
        db.execute("UPDATE contents SET vectors = ?, topics = json_array('話題の語' || message)", [vector])
        db.execute("INSERT INTO reactions SELECT channel, '00007', '❓', 'mod', 1, at FROM reactions")
    unstarted.time += timedelta(days=1, hours=1)
    unstarted.platform.failures |= dict.fromkeys(("history", "fetch"), Failure.UNAVAILABLE)
    return unstarted


async def test_format_1_is_read_again_with_its_corrections_and_marks_and_no_emojis(format_1, monkeypatch):
    monkeypatch.setattr(service, "link_messages", pipeline.link_messages)
    await format_1.start(model=NewModel(), learning=False)
    stored = {each.message.text: each for each in await loaded(format_1)}
    assert {each.vectors[0, 0] for each in stored.values()} == {NEW}
    assert stored["会場はどこですか？"].sentences[0].labels == (Label.SUGGESTION,)
    assert stored["駐車場はあるのかな。"].sentences[0].labels == (Label.QUESTION,)
    assert [text for text, each in stored.items() if each.message.reactions] == ["看板を新しくしましょう。"]
    assert [tuple(row) for row in await format_1.sql("SELECT target, mark FROM marks")] == [("00003", "hidden")]
    assert not format_1.platform.emojis


async def test_the_migration_leaves_no_dropped_text_on_disk_and_no_copy_that_a_deletion_misses(format_1):
    assert format_1.on_disk("話題の語")
    await format_1.start(model=NewModel(), learning=False)
    assert not any(map(format_1.on_disk, ("話題の語", "消された発言", "読まれたくない")))
    for tagged in await loaded(format_1):
        assert format_1.on_disk(tagged.message.text)
        await format_1.bot.deleted(tagged.message.ref)
        await format_1.settle()
        assert not format_1.on_disk(tagged.message.text)
