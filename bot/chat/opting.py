"""A member opts out of being read, or back in."""

import sqlite3
from contextlib import suppress

from yoriai.bot.chat.call import Call
from yoriai.bot.domain.views import View
from yoriai.bot.store import erasure, erasure_record
from yoriai.bot.store.erasure_record import Erased, Erasure
from yoriai.bot.wording import replies as words


async def opt_out(call: Call) -> View:
    core = call.core
    async with core.database.write() as db:
        count = await erasure.erase(db, Erasure(call.workspace, Erased.OPTOUT, core.now(), target=call.member))
    with suppress(sqlite3.OperationalError):  # The erasure stands, and the crew empties the log when it can.
        await core.database.scrub()
    return call.reply(words.OPTED_OUT, count=count)


async def opt_in(call: Call) -> View:
    async with call.core.database.write() as db:
        await erasure_record.opt_in(db, call.workspace, call.member, call.sent[1])
    return call.reply(words.OPTED_IN)
