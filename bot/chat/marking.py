"""Marks a question resolved, a proposal miscounted, and a message or thread hidden."""

from dataclasses import replace

from yoriai.bot.chat import deciding
from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.chat.offers import row_id_of
from yoriai.bot.chat.summary import readable_post
from yoriai.bot.digest import digest_page
from yoriai.bot.domain.discussion import Mark, Marking
from yoriai.bot.domain.quotes import shortened
from yoriai.bot.domain.views import Button, Section, View, numbered, plain_item
from yoriai.bot.runtime.composing import markable, messages_named, stored_digest
from yoriai.bot.runtime.quoting import Composed
from yoriai.bot.store import marks, outbox
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.messages import Stored
from yoriai.bot.store.outbox import Recipe
from yoriai.bot.wording import drafts, records
from yoriai.bot.wording import replies as words
from yoriai.bot.wording.notices import MARK_RESOLVED, RECORD_OUTCOME
from yoriai.classifier.labels import ItemKind

MOST_CHOICES = 15
_DONE = {
    Mark.RESOLVED: words.RESOLVED,
    Mark.DISMISSED: records.DISMISSED,
    Mark.MISCOUNTED: words.MISCOUNTED,
    Mark.HIDDEN: words.HIDDEN,
}


async def resolve(call: Call) -> View:
    return await _set(call, await call.message(), Mark.RESOLVED)


async def miscount(call: Call) -> View:
    return await _set(call, await call.message(), Mark.MISCOUNTED)


async def mark(call: Call, row_id: str, name: str) -> View:
    if name not in _DONE:
        raise RefusalError(words.EXPIRED)
    return await _set(call, await call.message(row_id), Mark(name))


async def hide(call: Call) -> View:
    """The message that is named, or else the thread that the command was given in."""
    if call.request.message is None and call.place.thread:
        return await _hide_thread(call, await call.channel(), call.place.thread)
    return await _set(call, await call.message(), Mark.HIDDEN)


async def hide_thread(call: Call, row_id: str) -> View:
    stored = await call.message(row_id)
    await call.require_moderator(stored.message.place)
    return await _hide_thread(call, stored.channel, _thread_of(stored))


async def unmark(call: Call, row_id: str | None = None) -> View:
    """Takes every mark off a message, or if it has none, off its thread."""
    if row_id is None and call.request.message is None and call.place.thread:
        channel, message, thread = await call.channel(), None, call.place.thread
    else:
        stored = await call.message(row_id)
        await call.require_moderator(stored.message.place)
        channel, message, thread = stored.channel, stored.message.id, _thread_of(stored)
    async with call.core.database.write() as db:
        removed = message is not None and await marks.clear_marks(db, channel, message, list(Mark))
        removed = removed or await marks.clear_marks(db, channel, thread, list(Mark), whole_thread=True)
    return call.reply(words.UNMARKED if removed else words.NO_MARKS)


async def take_back(call: Call, row_id: str, name: str) -> View:
    stored = await call.message(row_id)
    await _require_right(call, stored, Mark(name))
    async with call.core.database.write() as db:
        await marks.clear_marks(db, stored.channel, stored.message.id, [Mark(name)])
    return replace(call.reply(words.UNMARKED), replaces=True)


async def dismiss(call: Call, row_id: str) -> View:
    return await _set(call, await call.message(row_id), Mark.DISMISSED)


async def menu(call: Call) -> View:
    stored = await call.message()
    await _require_right(call, stored, Mark.RESOLVED)
    choices = [(MARK_RESOLVED, f"mark:{stored.id}:{Mark.RESOLVED}")]
    if await call.is_moderator(stored.message.place):
        choices.append((RECORD_OUTCOME, f"form-outcome:{stored.id}"))
        if proposal := await deciding.awaiting_a_result(call, stored):
            choices.append((records.USE_AS_RESULT, f"result:{stored.id}:{proposal.id}"))
        async with call.core.database.read() as db:
            if await outbox.drafts_of(db, call.workspace, call.member):
                choices.append((drafts.ADD_TO_DRAFT, f"draft-add:{stored.id}"))
        choices += [
            (words.MENU_MISCOUNT, f"mark:{stored.id}:{Mark.MISCOUNTED}"),
            (words.MENU_HIDE, f"mark:{stored.id}:{Mark.HIDDEN}"),
            (words.MENU_HIDE_THREAD, f"hide-thread:{stored.id}"),
            (words.MENU_UNMARK, f"unmark:{stored.id}"),
        ]
    return View(lead=call.say(words.MENU), buttons=tuple(Button(call.say(label), action) for label, action in choices))


async def pick(call: Call, post_id: str, page: str, name: str) -> View:
    """Offers a moderator the items on one page of a digest, and anyone else their own questions."""
    recipe = (await readable_post(call, post_id)).recipe
    return (await call.quoting.compose(lambda: _choices(call, recipe, int(page), Mark(name)), call.language)).view


async def _choices(call: Call, recipe: Recipe, page: int, wanted: Mark) -> Composed:
    digest, discussions = await stored_digest(call.quoting, recipe)
    resolving, viewer = wanted is Mark.RESOLVED, await call.viewer()
    kind = ItemKind.QUESTION if resolving else ItemKind.PROPOSAL
    entries = markable(digest, digest_page(digest, call.language, page), kind, viewer)[:MOST_CHOICES]
    if not entries and not viewer.is_moderator:
        raise RefusalError(words.ASKER_OR_MODERATOR if resolving else words.MODERATORS_ONLY)
    if not entries:
        return Composed(call.reply(words.NOTHING_TO_PICK))
    action = f"mark:{{}}:{wanted}" if resolving else "form-outcome:{}"
    choices = list(enumerate(entries, start=1))
    view = View(
        lead=call.say(words.PICK_QUESTION if resolving else words.PICK_PROPOSAL),
        sections=(Section("", tuple(numbered(plain_item(shortened(each.quote.text)), at) for at, each in choices)),),
        buttons=tuple([Button(str(at), action.format(await row_id_of(call, each.ref))) for at, each in choices]),
    )
    return Composed(view, messages_named({entry.ref for entry in entries}, discussions))


def _thread_of(stored: Stored) -> str:
    return stored.message.place.thread or stored.message.id


async def _require_right(call: Call, stored: Stored, wanted: Mark) -> None:
    if wanted not in (Mark.RESOLVED, Mark.DISMISSED):
        await call.require_moderator(stored.message.place)
    elif stored.message.author != call.member and not await call.is_moderator(stored.message.place):
        raise RefusalError(words.ASKER_OR_MODERATOR)


async def _set(call: Call, stored: Stored, wanted: Mark) -> View:
    await _require_right(call, stored, wanted)
    async with call.core.database.write() as db:
        await marks.set_mark(db, stored.channel, stored.message.id, wanted, Marking(call.core.now(), call.member))
    return replace(
        call.reply(_DONE[wanted]), buttons=(Button(call.say(words.UNDO), f"take-back:{stored.id}:{wanted}"),)
    )


async def _hide_thread(call: Call, channel: Channel, thread: str) -> View:
    async with call.core.database.write() as db:
        await marks.set_mark(db, channel, thread, Mark.HIDDEN, Marking(call.core.now(), call.member), whole_thread=True)
    return call.reply(words.THREAD_HIDDEN)
