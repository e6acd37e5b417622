"""What every member can ask for themselves: help, a message's labels, and opting out or in."""

import sqlite3
from contextlib import suppress

from yoriai.bot.chat.call import Call
from yoriai.bot.domain.emojis import DEFAULT_EMOJI_LABELS
from yoriai.bot.domain.views import View
from yoriai.bot.runtime.explaining import help_view, labels_view
from yoriai.bot.store import channels, erasure, outbox
from yoriai.bot.store.erasure import Erased, Erasure
from yoriai.bot.store.outbox import Kind, Recipe, Stage
from yoriai.bot.wording import replies as words


async def explain(call: Call) -> View:
    async with call.core.database.read() as db:
        channel = await channels.find_channel(db, call.place)
    traits = call.platform.traits
    shown = channel.emoji_labels if channel else DEFAULT_EMOJI_LABELS
    return help_view(traits, shown if traits.max_reactions else (), await call.is_moderator(), call.language)


async def show_labels(call: Call) -> View:
    core, stored = call.core, await call.message()
    if not call.request.public:
        call.quoting.quoted.append(stored.message)
        return labels_view(stored, call.platform.traits, call.language)
    message, now = stored.message, core.now()
    recipe = Recipe(
        Kind.LABELS, (message.place,), now, now, call.language, core.settings.timezone, call.place, message.id
    )
    async with core.database.write() as db:
        await outbox.add_post(db, recipe, Stage.WAITING, now, call.request.key)
    return View()


async def opt_out(call: Call) -> View:
    core = call.core
    async with core.database.write() as db:
        count = await erasure.erase(db, Erasure(call.workspace, Erased.OPTOUT, core.now(), target=call.member))
    with suppress(sqlite3.OperationalError):  # The erasure stands, and the crew empties the log when it can.
        await core.database.scrub()
    return call.reply(words.OPTED_OUT, count=count)


async def opt_in(call: Call) -> View:
    async with call.core.database.write() as db:
        await erasure.opt_in(db, call.workspace, call.member, call.sent[1])
    return call.reply(words.OPTED_IN)
