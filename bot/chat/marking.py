"""Marks a question resolved, a proposal decided or miscounted, and a message or thread hidden."""

from dataclasses import replace

from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.chat.summary import readable_post
from yoriai.bot.digest import digest_page
from yoriai.bot.domain.discussion import Mark
from yoriai.bot.domain.quotes import shortened
from yoriai.bot.domain.views import Button, Section, View, plain_item
from yoriai.bot.runtime.composing import messages_named, stored_digest
from yoriai.bot.runtime.quoting import Composed
from yoriai.bot.store import marks, messages
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.messages import Stored
from yoriai.bot.store.outbox import Recipe
from yoriai.bot.wording import replies as words
from yoriai.bot.wording.notices import MARK_DECIDED, MARK_RESOLVED
from yoriai.classifier.labels import ItemKind

MOST_CHOICES = 15
_DONE = {
    Mark.RESOLVED: words.RESOLVED,
    Mark.DECIDED: words.DECIDED,
    Mark.MISCOUNTED: words.MISCOUNTED,
    Mark.HIDDEN: words.HIDDEN,
}


async def resolve(call: Call) -> View:
    return await _set(call, await call.message(), Mark.RESOLVED)


async def decide(call: Call) -> View:
    return await _set(call, await call.message(), Mark.DECIDED)


async def miscount(call: Call) -> View:
    return await _set(call, await call.message(), Mark.MISCOUNTED)


async def mark(call: Call, row_id: str, name: str) -> View:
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


async def menu(call: Call) -> View:
    stored = await call.message()
    await _require_right(call, stored, Mark.RESOLVED)
    choices = [(MARK_RESOLVED, f"mark:{stored.id}:{Mark.RESOLVED}")]
    if await call.is_moderator(stored.message.place):
        choices += [
            (MARK_DECIDED, f"mark:{stored.id}:{Mark.DECIDED}"),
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
    kind = ItemKind.QUESTION if wanted is Mark.RESOLVED else ItemKind.PROPOSAL
    if await call.is_moderator():
        entries = digest_page(digest, call.language, page).markable(kind)
    elif wanted is not Mark.RESOLVED:
        raise RefusalError(words.MODERATORS_ONLY)
    elif not (
        entries := [entry for entry in digest.likely(kind) if entry.author == call.member and not entry.is_settled]
    ):
        raise RefusalError(words.ASKER_OR_MODERATOR)
    async with call.core.database.read() as db:
        found = [(entry, await messages.by_ref(db, entry.ref)) for entry in entries[:MOST_CHOICES]]
    choices = list(enumerate(((shortened(entry.quote.text), stored.id) for entry, stored in found if stored), start=1))
    if not choices:
        return Composed(call.reply(words.NOTHING_TO_PICK))
    view = View(
        lead=call.say(words.PICK_QUESTION if wanted is Mark.RESOLVED else words.PICK_PROPOSAL),
        sections=(Section("", tuple(plain_item(f"{number}. {text}") for number, (text, _) in choices)),),
        buttons=tuple(Button(str(number), f"mark:{row_id}:{wanted}") for number, (_, row_id) in choices),
    )
    return Composed(view, messages_named({entry.ref for entry, _ in found}, discussions))


def _thread_of(stored: Stored) -> str:
    return stored.message.place.thread or stored.message.id


async def _require_right(call: Call, stored: Stored, wanted: Mark) -> None:
    if wanted is not Mark.RESOLVED:
        await call.require_moderator(stored.message.place)
    elif stored.message.author != call.member and not await call.is_moderator(stored.message.place):
        raise RefusalError(words.ASKER_OR_MODERATOR)


async def _set(call: Call, stored: Stored, wanted: Mark) -> View:
    await _require_right(call, stored, wanted)
    async with call.core.database.write() as db:
        await marks.set_mark(db, stored.channel, stored.message.id, wanted, call.member, call.core.now())
    return replace(
        call.reply(_DONE[wanted]), buttons=(Button(call.say(words.UNDO), f"take-back:{stored.id}:{wanted}"),)
    )


async def _hide_thread(call: Call, channel: Channel, thread: str) -> View:
    async with call.core.database.write() as db:
        await marks.set_mark(db, channel, thread, Mark.HIDDEN, call.member, call.core.now(), whole_thread=True)
    return call.reply(words.THREAD_HIDDEN)
