"""Records and undoes corrections, with all that follows from them, whichever way they were made."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.domain.messages import MessageRef, Workspace
from yoriai.bot.domain.tagged import TaggedSentence
from yoriai.bot.domain.views import Button, Item, Section, Text, View
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.explaining import label_name, label_names
from yoriai.bot.store import corrections, emojis, linking, messages, outbox, tagging
from yoriai.bot.store.corrections import Correction
from yoriai.bot.store.database import Session
from yoriai.bot.store.messages import Stored
from yoriai.bot.wording import Language
from yoriai.bot.wording import corrections as words
from yoriai.bot.wording.digest import LINK
from yoriai.bot.wording.replies import UNDO
from yoriai.classifier.labels import LABELS, Label

FINGERPRINT_LENGTH = 6


@dataclass(frozen=True, slots=True)
class Verdict:
    sentence: TaggedSentence
    labels: tuple[Label, ...]
    judged: tuple[Label, ...] = LABELS


def fingerprint(sentence: TaggedSentence) -> str:
    """How a button or a form names a sentence, so that an edit cannot make it mean another."""
    return hashlib.sha256(sentence.text.encode()).hexdigest()[:FINGERPRINT_LENGTH]


def sentence_named(stored: Stored, name: str) -> TaggedSentence:
    for sentence in stored.tagged.sentences:
        if fingerprint(sentence) == name:
            return sentence
    raise RefusalError(words.EDITED_MEANWHILE)


async def correctable(call: Call, row_id: str | None = None) -> Stored:
    stored = await call.message(row_id)
    await call.require_moderator(stored.message.place)
    return stored


async def record(call: Call, stored: Stored, verdicts: Sequence[Verdict], emoji: str | None = None) -> list[Correction]:
    core, message = call.core, stored.message
    made = [
        Correction(
            message.ref,
            message.author,
            call.workspace.platform,
            each.sentence.text,
            each.labels,
            each.judged,
            call.member,
            core.now(),
            emoji,
        )
        for each in verdicts
    ]
    async with core.database.write() as db:
        current = await messages.by_id(db, stored.id)
        if current is None or current.message.text != message.text:
            raise RefusalError(words.EDITED_MEANWHILE)
        made = [replace(each, id=await add_once(call, db, each)) for each in made]
        await tagging.mark_reviewed(db, stored.id)
        await _follow(core, db, message.ref)
    return made


async def add_once(call: Call, db: Session, correction: Correction) -> int:
    """Returns its number. A request that a crash has repeated gets that of the first time."""
    latest = await corrections.latest_on(db, correction) if call.request.key else None
    if latest and replace(latest, at=correction.at, id=0) == correction:
        return latest.id
    return await corrections.add(db, correction)


async def withdraw(core: Core, workspace: Workspace, undone: Sequence[Correction]) -> None:
    async with core.database.write() as db:
        await corrections.undo(db, workspace, [each.id for each in undone], core.now())
        for ref in {each.ref for each in undone}:
            await _follow(core, db, ref)


async def _follow(core: Core, db: Session, ref: MessageRef) -> None:
    """Brings emojis, links and posted digests in line with a message's labels."""
    stored = await messages.by_ref(db, ref)
    if stored is None:
        return
    labels = emojis.wanted_labels(stored, core.platforms.of(ref.place.workspace).traits.max_reactions)
    # Only a moderator gives a new emoji to old history, or to a message that another model has read since.
    standing = (await corrections.on_messages(db, stored.channel, [ref.id]))[ref.id]
    had = await emojis.ever_on(db, stored) if stored.live else []
    labels = [label for label in labels if label in had or any(label in each.labels for each in standing)]
    await emojis.want(db, stored, labels, core.now())
    await linking.relink_around(db, [stored.id])
    await outbox.outdate(db, stored.channel, "message = ?2", ref.id)


def verdict_text(correction: Correction, language: Language) -> str:
    if correction.labels or correction.judged == LABELS:
        return label_names(correction.labels, language)
    return " ".join(words.NOT(language, label=label_name(label, language)) for label in correction.judged)


def training_note(call: Call) -> str:
    """What a correction does not do, where it teaches nothing."""
    if not call.core.settings.learning:
        return call.say(words.LEARNING_OFF)
    return (
        "" if call.platform.traits.may_train else call.say(words.NOT_TRAINED, platform=call.workspace.platform.title())
    )


def undo_action(made: Sequence[Correction]) -> str:
    return f"undo-these:{made[0].id}:{made[-1].id}"


def acknowledgement(call: Call, stored: Stored, made: Sequence[Correction]) -> View:
    """It links to the message and quotes nothing, since it may be seen by all or outlast the message."""
    texts = [sentence.text for sentence in stored.tagged.sentences]
    link = (Text(LINK, stored.message.url),) if stored.message.url else ()

    def item(correction: Correction) -> Item:
        sentence = call.say(words.SENTENCE, number=texts.index(correction.text) + 1)
        number = call.say(words.NUMBERED, number=correction.id)
        return Item((Text(f"{sentence}: {verdict_text(correction, call.language)}{number} "), *link))

    how_to_undo = "" if call.platform.traits.buttons else call.say(words.UNDO_BY_COMMAND, number=made[0].id)
    return View(
        lead=call.say(words.CORRECTED),
        sections=(Section("", tuple(map(item, made))),),
        footer=f"{training_note(call)}\n{how_to_undo}".strip(),
        buttons=(Button(call.say(UNDO), undo_action(made)),),
    )
