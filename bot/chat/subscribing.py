"""Starts and stops a member's own periodic digest."""

import secrets
from dataclasses import replace
from datetime import timedelta

from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.chat.scheduling import OFF, chosen_recurrence, in_words
from yoriai.bot.digest.dates import day_and_time
from yoriai.bot.domain.scopes import Scope, read_scopes
from yoriai.bot.domain.views import View
from yoriai.bot.store import subscriptions
from yoriai.bot.store.subscriptions import Subscription
from yoriai.bot.wording import personal as words

SHORTEST_GAP = timedelta(hours=23)
"""A day, less the hour that the clocks may skip."""


async def subscribe(call: Call, when: str | None = None) -> View:
    """What is left out stays as it was. A first direct message shows at once whether the member can get them."""
    if when:
        call = replace(call, request=replace(call.request, arguments={"when": when}))
    if call.argument("when").lower() in OFF:
        return await unsubscribe(call)
    core, now = call.core, call.core.now()
    async with core.database.read() as db:
        present = await subscriptions.subscription_of(db, call.workspace, call.member)
    if not call.argument("when") and not (present and call.request.arguments):
        return _choices(call, present)
    zone = present.recurrence.zone if present else await call.zone()
    recurrence = chosen_recurrence(call, present.recurrence if present else None, zone, words.BAD_WHEN)
    if recurrence.shortest_gap(now) < SHORTEST_GAP:
        raise RefusalError(words.BAD_WHEN)
    everywhere = read_scopes(call.argument("channels")) == ({Scope.ALL}, "")
    named = () if everywhere else tuple([(await call.channel(each)).place for each in call.named_channels("channels")])
    sources = named or (present.sources if present and not everywhere else ())
    since = present.covered_until if present else recurrence.latest(now)
    chosen = Subscription(call.workspace, call.member, recurrence, call.language, sources, since, recurrence.after(now))
    view = View(
        lead=f"{_described(call, chosen)}\n{call.say(words.SUBSCRIBED)}", footer=call.typed_hint(words.STOP_BY_COMMAND)
    )
    view, home = replace(view, buttons=(call.button(words.STOP, "unsubscribe"),)), (await call.sources())[0].place
    if present is None and not call.platform.traits.keeps_answers:  # There the answer is itself a direct message.
        with call.sending_directly():
            await call.platform.post_directly(home, call.member, view, secrets.token_hex(10))
    async with core.database.write() as db:
        await subscriptions.save(db, chosen)
        await subscriptions.clear_unreachable(db, call.workspace, call.member)
    return view


async def unsubscribe(call: Call) -> View:
    async with call.core.database.write() as db:
        await subscriptions.cancel(db, call.workspace, call.member)
    return call.reply(words.UNSUBSCRIBED)


def _choices(call: Call, present: Subscription | None) -> View:
    buttons = (call.button(words.EVERY_DAY, "subscribe:daily"), call.button(words.EVERY_WEEK, "subscribe:weekly"))
    return View(
        lead=_described(call, present) if present else call.say(words.WHAT_IT_IS),
        footer=call.say(words.HOW_TO_SUBSCRIBE),
        buttons=buttons + (call.button(words.STOP, "unsubscribe"),) * bool(present),
    )


def _described(call: Call, chosen: Subscription) -> str:
    zone, scope = chosen.recurrence.zone, words.SOME_CHANNELS if chosen.sources else words.ALL_CHANNELS
    return call.say(
        words.SUBSCRIPTION,
        channels=call.say(scope, count=len(chosen.sources)),
        when=in_words(call, chosen.recurrence.cron),
        zone=zone.key,
        next=day_and_time(chosen.due.astimezone(zone), call.language),
    )
