"""A moderator corrects a label by adding its emoji, or rejects the bot's with the "wrong" emoji."""

from collections.abc import Sequence
from dataclasses import replace

from yoriai.bot.chat.call import Call
from yoriai.bot.chat.judging import Verdict, acknowledgement, correctable, fingerprint, record, sentence_named, withdraw
from yoriai.bot.domain.activity import Activity
from yoriai.bot.domain.emojis import CORRECTING_EMOJIS, LABEL_EMOJIS, WRONG
from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.quotes import quote
from yoriai.bot.domain.tagged import TaggedSentence
from yoriai.bot.domain.views import Button, Item, Section, Text, View, plain_item
from yoriai.bot.ports.requests import Request
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.explaining import label_name
from yoriai.bot.runtime.quoting import Quoting
from yoriai.bot.store import corrections, emojis, messages, reactions
from yoriai.bot.store.messages import Stored
from yoriai.bot.wording import corrections as words
from yoriai.classifier.labels import LABELS, Label

MOST_CHOICES = 10
CHOICE_COLUMNS = 60
CLEAR_SCORE = 0.25
CLEAR_LEAD = 3
"""A sentence is the one meant if it scores at least `CLEAR_SCORE`, and this many times as much as any other."""

_LABEL_OF = {emoji: label for label, emoji in LABEL_EMOJIS.items()}


async def moderator_reacted(core: Core, ref: MessageRef, member: str, emoji: str, added: bool) -> None:
    """Any other emoji, and anyone else's, is only a reaction. Taking the emoji off again undoes its correction."""
    if emoji not in CORRECTING_EMOJIS:
        return
    async with core.database.read() as db:
        stored = await messages.by_ref(db, ref)
    if stored is None or not stored.channel.active:
        return
    place = stored.message.place
    call = Call(core, Request(place, member, ""), await core.public_language(place.workspace), Quoting(core))
    if not await call.is_moderator():
        return
    if not added:
        await _take_back(call, stored, emoji)
        return
    async with core.database.write() as db:
        shown = await emojis.shown_on(db, stored)
        corrects = shown if emoji == WRONG else _lacks(stored, _LABEL_OF[emoji])
        if not corrects or not await reactions.take_as_correction(db, stored.channel, ref.id, emoji, member):
            return
    view = await (_rejected(call, stored, shown) if emoji == WRONG else _labelled(call, stored, _LABEL_OF[emoji]))
    core.new_work.set()
    if view:
        with core.health.watching(place, Activity.WHISPERING):
            await call.platform.whisper(place, member, view)


async def add_label(call: Call, row_id: str, sentence: str, name: str) -> View:
    stored, label = await correctable(call, row_id), Label(name)
    verdict = Verdict(sentence_named(stored, sentence), (label,), (label,))
    return replace(await _record(call, stored, [verdict], LABEL_EMOJIS[label]), replaces=True)


async def reject(call: Call, row_id: str, *names: str) -> View:
    """The message as a whole should not have these labels, so each sentence that has one loses it."""
    stored = await correctable(call, row_id)
    return replace(await _reject(call, stored, [Label(name) for name in names]), replaces=True)


def _lacks(stored: Stored, label: Label) -> bool:
    """Otherwise she only joins in with what the bot already says."""
    sentences = stored.tagged.sentences
    return bool(sentences) and not any(label in sentence.confident for sentence in sentences)


async def _labelled(call: Call, stored: Stored, label: Label) -> View | None:
    sentences, column = stored.tagged.sentences, LABELS.index(label)
    best, *others = likeliest = sorted(sentences, key=lambda sentence: -sentence.scores[column])
    if not others or best.scores[column] >= max(CLEAR_SCORE, CLEAR_LEAD * others[0].scores[column]):
        return await _record(call, stored, [Verdict(best, (label,), (label,))], LABEL_EMOJIS[label])
    if not await call.quoting.allowed([stored.message]):
        return None
    offered = {
        fingerprint(sentence): (number, sentence)
        for number, sentence in enumerate(sentences, start=1)
        if sentence in likeliest[:MOST_CHOICES]
    }
    items = [
        plain_item(f"{number}. {quote(stored.message.text, each.span, CHOICE_COLUMNS)}")
        for number, each in offered.values()
    ]
    buttons = [Button(str(number), f"add-label:{stored.id}:{name}:{label}") for name, (number, _) in offered.items()]
    question = call.say(words.WHICH_SENTENCE, label=label_name(label, call.language))
    return _question(call, stored, question, items[:MOST_CHOICES], buttons[:MOST_CHOICES])


async def _rejected(call: Call, stored: Stored, shown: Sequence[Label]) -> View:
    if len(shown) == 1:
        return await _reject(call, stored, shown)
    buttons = [Button(label_name(label, call.language), f"reject:{stored.id}:{label}") for label in shown]
    buttons.append(Button(call.say(words.BOTH), f"reject:{stored.id}:{':'.join(shown)}"))
    return _question(call, stored, call.say(words.WHICH_EMOJI), [], buttons)


async def _reject(call: Call, stored: Stored, labels: Sequence[Label]) -> View:
    sentences = stored.tagged.sentences
    async with call.core.database.read() as db:
        shown = await emojis.shown_on(db, stored)

    def bears(sentence: TaggedSentence, label: Label) -> bool:
        """An earlier model's emoji may stand for a label that no sentence has now. It is laid to the likeliest."""
        likeliest = max(sentences, key=lambda each: each.scores[LABELS.index(label)])
        return label in sentence.labels or (label in shown and sentence is likeliest)

    verdicts = [
        Verdict(sentence, (), judged)
        for sentence in sentences
        if (judged := tuple(label for label in LABELS if label in labels and bears(sentence, label)))
    ]
    return await _record(call, stored, verdicts, WRONG) if verdicts else call.reply(words.UNCHANGED)


async def _record(call: Call, stored: Stored, verdicts: Sequence[Verdict], emoji: str) -> View:
    view = acknowledgement(call, stored, await record(call, stored, verdicts, emoji))
    return replace(view, lead=call.say(words.EMOJI_TAKEN_AS_CORRECTION, emoji=emoji))


def _question(call: Call, stored: Stored, question: str, items: list[Item], buttons: list[Button]) -> View:
    link = [Item((Text(call.say(words.THE_MESSAGE), stored.message.url),))] if stored.message.url else []
    total = len(stored.tagged.sentences)
    footer = "" if call.platform.traits.buttons else call.say(words.HOW_TO_CORRECT, total=total)
    return View(
        lead=question,
        sections=(Section("", (*items, *link)),) if items or link else (),
        footer=footer,
        buttons=tuple(buttons),
    )


async def _take_back(call: Call, stored: Stored, emoji: str) -> None:
    core, message_id = call.core, stored.message.id
    async with core.database.read() as db:
        standing = (await corrections.on_messages(db, stored.channel, [message_id]))[message_id]
    if hers := [each for each in standing if (each.moderator, each.emoji) == (call.member, emoji)]:
        await withdraw(core, call.workspace, hers)
        core.new_work.set()
