"""Correcting labels in a form or by a typed command, and teaching a typed example."""

import re
import unicodedata
import uuid
from dataclasses import replace

from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.chat.judging import (
    FINGERPRINT_LENGTH,
    Verdict,
    acknowledgement,
    add_once,
    correctable,
    fingerprint,
    record,
    undo_action,
)
from yoriai.bot.domain.messages import MessageRef, Origin, Place
from yoriai.bot.domain.quotes import one_line, quote
from yoriai.bot.domain.views import Button, Choice, Field, Form, View
from yoriai.bot.runtime.explaining import label_name, label_names, labels_view
from yoriai.bot.store.corrections import TYPED_THEME, Correction
from yoriai.bot.store.messages import Stored
from yoriai.bot.wording import corrections as words
from yoriai.bot.wording.labels import UnknownLabelError, labels_named
from yoriai.bot.wording.notices import NO_SENTENCES
from yoriai.bot.wording.replies import UNDO
from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.text.sentences import split

SENTENCES_PER_FORM = 5
MOST_FORM_BUTTONS = 15
HINT_COLUMNS = 100
LONGEST_EXAMPLE = 500


async def open_form(call: Call, row_id: str | None = None, start: str = "0") -> View | Form:
    stored = await correctable(call, row_id)
    sentences = stored.tagged.sentences
    first = int(start) if int(start) < len(sentences) else 0
    fields = {
        fingerprint(sentence): Field(
            name=fingerprint(sentence),
            label=call.say(words.SENTENCE_OF, number=number, total=len(sentences)),
            hint=quote(stored.message.text, sentence.span, HINT_COLUMNS),
            choices=tuple(
                Choice(label, label_name(label, call.language), label in sentence.labels) for label in LABELS
            ),
            many=True,
        )
        for number, sentence in enumerate(sentences[first : first + SENTENCES_PER_FORM], start=first + 1)
    }
    if not fields:
        return call.reply(NO_SENTENCES)
    action = f"corrected:{stored.id}:{first}:{''.join(fields)}"
    return Form(
        call.say(words.FORM_TITLE), action, tuple(fields.values()), call.say(words.SAVE), call.say(words.CANCEL)
    )


async def save_form(call: Call, row_id: str, start: str, shown: str) -> View:
    """Saves the sentences whose ticks were changed. The others may not have been looked at."""
    stored = await correctable(call, row_id)
    present = {fingerprint(sentence): sentence for sentence in stored.tagged.sentences}
    names = re.findall(f".{{{FINGERPRINT_LENGTH}}}", shown)
    verdicts = [
        Verdict(present[name], tuple(label for label in LABELS if label in call.request.answers.get(name, ())))
        for name in names
        if name in present
    ]
    changed = [verdict for verdict in verdicts if set(verdict.labels) != set(verdict.sentence.labels)]
    view = (
        acknowledgement(call, stored, await record(call, stored, changed)) if changed else call.reply(words.UNCHANGED)
    )
    edited = len(verdicts) < len(names)
    if edited:
        view = replace(view, lead=f"{view.lead}\n{call.say(words.EDITED_MEANWHILE)}")
    if edited or len(stored.tagged.sentences) > SENTENCES_PER_FORM:
        view = replace(view, buttons=(*view.buttons, *_form_buttons(call, stored, int(start))))
    return view


async def correct(call: Call) -> View:
    """`correct 2 question`. The number may be left out for a message of one sentence."""
    stored = await correctable(call)
    sentences, typed = stored.tagged.sentences, call.argument("labels")
    if not typed and not call.request.public:
        call.quoting.quoted.append(stored.message)
        return replace(labels_view(stored, call.platform.traits, call.language), buttons=_form_buttons(call, stored, 0))
    digits, labels = re.findall(r"^(\d{0,4})(?:文目)?[.:：]?(.*)", typed, re.DOTALL)[0]
    number = int(unicodedata.normalize("NFKC", digits)) if digits else 1 if len(sentences) == 1 else 0
    if not 1 <= number <= len(sentences) or not labels.strip():
        raise RefusalError(words.HOW_TO_CORRECT, total=len(sentences))
    return acknowledgement(
        call, stored, await record(call, stored, [Verdict(sentences[number - 1], parse_labels(labels))])
    )


async def teach(call: Call) -> View:
    text, core = one_line(call.argument("text")), call.core
    if len(text) > LONGEST_EXAMPLE:
        raise RefusalError(words.TOO_LONG, limit=LONGEST_EXAMPLE)
    if len(split(text)) != 1 or not call.argument("labels"):
        raise RefusalError(words.HOW_TO_TEACH)
    labels = parse_labels(call.argument("labels"))
    ref = MessageRef(Place(call.workspace, TYPED_THEME), call.request.key or uuid.uuid4().hex[:12])
    example = Correction(ref, call.member, Origin.TYPED, text, labels, LABELS, call.member, core.now())
    async with core.database.write() as db:
        example = replace(example, id=await add_once(call, db, example))
    number = call.say(words.NUMBERED, number=example.id)
    return View(
        lead=f"{call.say(words.TAUGHT)}\n{text} → {label_names(labels, call.language)}{number}",
        footer="" if core.settings.learning else call.say(words.LEARNING_OFF),
        buttons=(Button(call.say(UNDO), undo_action([example])),),
    )


def _form_buttons(call: Call, stored: Stored, near: int) -> tuple[Button, ...]:
    """One for each form's worth of sentences. For a very long message, those around the sentence `near`."""
    total = len(stored.tagged.sentences)
    starts = range(0, total, SENTENCES_PER_FORM)
    skipped = max(0, min(near // SENTENCES_PER_FORM - 1, len(starts) - MOST_FORM_BUTTONS))
    return tuple(
        Button(
            call.say(words.SENTENCES, first=start + 1, last=min(total, start + SENTENCES_PER_FORM))
            if len(starts) > 1
            else call.say(words.OPEN_FORM),
            f"form-correct:{stored.id}:{start}",
        )
        for start in starts[skipped : skipped + MOST_FORM_BUTTONS]
    )


def parse_labels(text: str) -> tuple[Label, ...]:
    try:
        return labels_named(text)
    except UnknownLabelError as error:
        raise RefusalError(words.BAD_LABEL, word=error.word) from None
