"""Lets a moderator touch up a private summary, or a periodic digest that is not yet due, and take it away."""

import hashlib
import re
import unicodedata
from dataclasses import replace
from itertools import count

from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.chat.summary import readable_post, share
from yoriai.bot.domain.edits import Edits, unthreaded
from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.quotes import visible
from yoriai.bot.domain.views import Document, Field, Form, View, numbered
from yoriai.bot.runtime.composing import addable, laid_out
from yoriai.bot.runtime.direct import going_out, name_of
from yoriai.bot.runtime.quoting import Composed, with_note
from yoriai.bot.store import outbox
from yoriai.bot.store.messages import Stored
from yoriai.bot.store.outbox import BotPost, Kind, Stage
from yoriai.bot.wording import corrections
from yoriai.bot.wording import drafts as words
from yoriai.bot.wording.notices import SHARE
from yoriai.bot.wording.replies import EXPIRED

LONGEST_INTRODUCTION = 600
MOST_ADDED = 5
_VERBS = {
    "next": "next|次回",
    "drop": "drop|remove|削除|外す",
    "add": "add|追加",
    "intro": "intro(?:duction)?|前書き|まえがき",
    "share": "share|共有",
    "markdown": "markdown|md|マークダウン|書き出し",
    "reset": "reset|やり直し|リセット",
}


async def draft(call: Call) -> View:
    """Works on the draft that the moderator touched last."""
    verb, rest = call.verb("do", _VERBS)
    post = await _latest(call, Kind.DIGEST if verb == "next" else None)
    edits = post.recipe.edits
    match verb:
        case "share":
            return await share(call, str(post.id))
        case "markdown":
            return await export(call, str(post.id))
        case "add":
            return await _add(call, post, await call.message())
        case "reset":
            edits = Edits()
        case "intro":
            edits = replace(edits, introduction=_introduction(rest))
        case "drop" | None if rest and not edits.order:
            return await _show(call, post, edits, call.say(words.LOOK_FIRST))
        case "drop":
            dropped = _named(rest, edits)
            edits = edits.keeping([ref for ref in edits.order if ref not in dropped])
        case None if rest:  # Typed numbers only reorder: leaving one out is too easy a slip.
            first = _named(rest, edits)
            edits = edits.keeping([*first, *(ref for ref in edits.order if ref not in first)])
    return await _show(call, post, edits)


async def open_draft(call: Call, post_id: str) -> View:
    """Never in place of the message with the button, which may be a direct one that stays."""
    post = await _editable(call, post_id)
    return await _show(call, post, post.recipe.edits)


async def reset(call: Call, post_id: str) -> View:
    return replace(await _show(call, await _editable(call, post_id), Edits()), replaces=True)


async def add_message(call: Call, row_id: str) -> View:
    return await _add(call, await _latest(call), await call.message(row_id))


async def open_form(call: Call, post_id: str, stamp: str) -> Form | View:
    edits = (await _editable(call, post_id)).recipe.edits
    if stamp != _stamp(edits):
        raise RefusalError(words.CHANGED_SINCE)
    numbers = " ".join(str(number) for number in range(1, len(edits.order) + 1))
    fields = (
        Field("entries", call.say(words.ENTRIES), call.say(words.ENTRIES_HINT), text=numbers),
        Field("introduction", call.say(words.INTRODUCTION), text=edits.introduction, longest=LONGEST_INTRODUCTION),
    )
    submit, cancel = call.say(corrections.SAVE), call.say(corrections.CANCEL)
    return Form(call.say(words.FORM_TITLE), f"drafted:{post_id}:{stamp}", fields, submit, cancel)


async def save_form(call: Call, post_id: str, stamp: str) -> View:
    """A slip in the numbers does not cost the introduction."""
    post = await _editable(call, post_id)
    edits, note = replace(post.recipe.edits, introduction=_introduction(call.answer("introduction"))), ""
    try:
        if stamp != _stamp(edits):
            raise RefusalError(words.RENUMBERED)
        edits = edits.keeping(_named(call.answer("entries"), edits))
    except RefusalError as refusal:
        note = f"⚠️ {call.say(refusal.reason, **refusal.values)}"
    return replace(await _show(call, post, edits, note), replaces=True)


async def export(call: Call, post_id: str) -> View:
    recipe = (await readable_post(call, post_id)).recipe

    async def build() -> Composed:
        composed = (await laid_out(call.quoting, recipe, dates=True)).composed
        name = f"digest-{recipe.until.astimezone(recipe.zone):%Y-%m-%d}"
        return replace(composed, view=View(lead=call.say(words.AS_MARKDOWN), document=Document(name, composed.view)))

    return (await call.quoting.compose(build, call.language)).view


async def _latest(call: Call, kind: Kind | None = None) -> BotPost:
    async with call.core.database.read() as db:
        found = [
            each for each in await outbox.drafts_of(db, call.workspace, call.member) if kind in (None, each.recipe.kind)
        ]
    if not found:
        raise RefusalError(words.NO_PREVIEW if kind else words.NO_DRAFT)
    return await _editable(call, str(found[0].id))


async def _editable(call: Call, post_id: str) -> BotPost:
    post = await readable_post(call, post_id)
    if post.stage is not Stage.PRIVATE:
        raise RefusalError(words.GONE_OUT)
    if post.recipe.member != call.member:
        raise RefusalError(EXPIRED)
    if post.recipe.destination.channel:  # Someone may moderate one channel alone.
        await call.require_moderator(post.recipe.destination)
    return post


async def _add(call: Call, post: BotPost, stored: Stored) -> View:
    recipe, ref = post.recipe, unthreaded(stored.message.ref)
    if len((edits := recipe.edits.adding(ref)).added) > MOST_ADDED:
        raise RefusalError(words.TOO_MANY_ADDED, limit=MOST_ADDED)
    if recipe.destination.channel:
        await call.require_reader(recipe.destination)
    if not await addable(call.quoting, recipe, ref):
        raise RefusalError(words.CANNOT_ADD)
    return await _show(call, post, edits)


async def _show(call: Call, post: BotPost, edits: Edits, note: str = "") -> View:
    """Saves the edits, with the numbers that the entries are given here."""
    core, recipe = call.core, replace(post.recipe, edits=edits)

    async def build() -> Composed:
        nonlocal edits
        _, page, composed = await laid_out(call.quoting, recipe)
        edits = replace(edits, order=tuple(unthreaded(entry.ref) for entry in page.entries))
        return composed

    view, numbers = (await call.quoting.compose(build, call.language)).view, count(1)
    async with core.database.write() as db:
        if not await outbox.save_edits(db, post, edits, core.now()):
            raise RefusalError(words.GONE_OUT)
    if recipe.kind is Kind.DIGEST:
        fate, sharing = await going_out(core, replace(recipe, language=call.language)), []
    else:
        to = await name_of(core, recipe.destination) if recipe.destination.channel else ""
        fate = call.say(words.NOT_YET_SHARED, to=to) if to else call.say(words.NO_DESTINATION)
        sharing = [call.button(SHARE, f"share:{post.id}", primary=True)]
    view = replace(
        view,
        title=call.say(words.PREVIEW_TITLE, title=view.title),
        lead="\n\n".join(filter(None, (note, fate, view.lead))),
        sections=tuple(
            replace(each, items=tuple(numbered(item, next(numbers)) for item in each.items)) for each in view.sections
        ),
        buttons=(
            *sharing,
            call.button(words.ARRANGE, f"form-draft:{post.id}:{_stamp(edits)}"),
            call.button(words.MARKDOWN, f"draft-file:{post.id}"),
            call.button(words.START_OVER, f"draft-reset:{post.id}"),
        ),
    )
    return with_note(view, call.say(words.HOW_TO_ADD if call.platform.traits.buttons else words.HOW_BY_COMMAND))


def _stamp(edits: Edits) -> str:
    """Tells whether the numbers still mean what they meant on the view with the button."""
    return hashlib.sha256(" ".join(ref.id for ref in edits.order).encode()).hexdigest()[:6]


def _named(text: str, edits: Edits) -> list[MessageRef]:
    pieces = re.findall(r"[^\s,、.・\[\]]+", unicodedata.normalize("NFKC", text))
    by_number = {str(number): ref for number, ref in enumerate(edits.order, start=1)}
    if any(piece not in by_number for piece in pieces):
        raise RefusalError(words.BAD_NUMBERS, count=len(by_number))
    return [by_number[piece] for piece in dict.fromkeys(pieces)]


def _introduction(text: str) -> str:
    if len(text) > LONGEST_INTRODUCTION:
        raise RefusalError(words.INTRODUCTION_TOO_LONG, limit=LONGEST_INTRODUCTION)
    return visible(text).strip()
