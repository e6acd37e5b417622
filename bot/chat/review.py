"""Deals a moderator the sentences that the model would learn most from, one tap each."""

from dataclasses import replace

import numpy as np

from yoriai.bot.chat.call import Call
from yoriai.bot.chat.judging import (
    Verdict,
    correctable,
    fingerprint,
    record,
    sentence_named,
    training_note,
    undo_action,
)
from yoriai.bot.domain.quotes import quote
from yoriai.bot.domain.tagged import TaggedSentence
from yoriai.bot.domain.views import Button, Item, Section, Text, View
from yoriai.bot.runtime.explaining import label_name, label_names
from yoriai.bot.store import channels, messages, tagging
from yoriai.bot.store.messages import Stored
from yoriai.bot.wording import corrections as words
from yoriai.bot.wording.digest import LINK, QUOTED
from yoriai.bot.wording.replies import PLATFORM_DOWN
from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.learning import review_priority

SENTENCE_COLUMNS = 400
MOST_DRAWS = 10
"""A message may turn out to be deleted or edited when it is checked."""


async def deal(call: Call) -> View:
    moderated = [each for each in await call.readable_channels() if await call.is_moderator(each.place)]
    for _ in range(MOST_DRAWS):
        async with call.core.database.read() as db:
            sources = [await channels.channel_by_id(db, each.id) for each in moderated]
            row_id = await tagging.most_instructive(db, [each.id for each in sources if each and each.is_source])
            stored = await messages.by_id(db, row_id) if row_id else None
        if stored is None:
            return call.reply(words.REVIEW_DONE)
        if await call.quoting.allowed([stored.message]):
            break
    else:
        return call.reply(PLATFORM_DOWN)
    if not call.platform.traits.buttons:  # There is no way to skip, so each sentence is dealt once.
        async with call.core.database.write() as db:
            await tagging.mark_reviewed(db, stored.id)
    return _card(call, stored, max(stored.tagged.sentences, key=lambda each: review_priority(np.array(each.scores))))


async def judge(call: Call, row_id: str, name: str, choice: str) -> View:
    stored = await correctable(call, row_id)
    undo: tuple[Button, ...] = ()
    if choice == "skip":
        async with call.core.database.write() as db:
            await tagging.mark_reviewed(db, stored.id)
    else:
        sentence = sentence_named(stored, name)
        labels = sentence.labels if choice == "right" else () if choice == "none" else (Label(choice),)
        made = await record(call, stored, [Verdict(sentence, labels)])
        undo = (Button(call.say(words.REVIEW_UNDO), undo_action(made)),)
    following = await deal(call)
    return replace(following, buttons=(*following.buttons, *undo), replaces=True)


def _card(call: Call, stored: Stored, sentence: TaggedSentence) -> View:
    message, index = stored.message, stored.tagged.sentences.index(sentence)
    line = [
        Text(call.say(QUOTED, text=quote(message.text, sentence.span, SENTENCE_COLUMNS)) + f" #{stored.channel.name} ")
    ]
    line += [Text(LINK, message.url)] if message.url else []
    guess = call.say(words.REVIEW_GUESS, labels=label_names(sentence.labels, call.language))
    action = f"judge:{stored.id}:{fingerprint(sentence)}"
    how = "" if call.platform.traits.buttons else call.say(words.REVIEW_BY_COMMAND, number=index + 1)
    return View(
        title=call.say(words.REVIEW_TITLE),
        sections=(Section("", (Item(tuple(line), ((Text(guess),),)),)),),
        footer=f"{how}\n{training_note(call)}".strip(),
        buttons=(
            Button(call.say(words.REVIEW_RIGHT), f"{action}:right", primary=True),
            *(Button(label_name(label, call.language), f"{action}:{label}") for label in LABELS),
            Button(call.say(words.REVIEW_NONE), f"{action}:none"),
            Button(call.say(words.REVIEW_SEVERAL), f"form-correct:{stored.id}:{index}"),
            Button(call.say(words.REVIEW_SKIP), f"{action}:skip"),
        ),
    )
