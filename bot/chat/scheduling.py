"""Sets a channel's periodic digest."""

import re
import unicodedata
from dataclasses import replace
from datetime import timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.digest.dates import day_and_time
from yoriai.bot.domain.periods import parse_length
from yoriai.bot.domain.recurrence import WEEKDAYS_EN, WEEKDAYS_JA, Recurrence, parse_cron
from yoriai.bot.domain.views import View
from yoriai.bot.runtime.composing import may_show
from yoriai.bot.runtime.direct import name_of
from yoriai.bot.runtime.listing import names_of
from yoriai.bot.store import outbox, schedules
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Session
from yoriai.bot.store.schedules import Schedule
from yoriai.bot.wording import Phrase
from yoriai.bot.wording import moderation as words
from yoriai.bot.wording.replies import WIDER_AUDIENCE

LONGEST_AHEAD = timedelta(days=3)
OFF = ("off", "none", "stop", "なし", "停止", "オフ", "やめる", "解除")
_ZONE_AT_END = re.compile(r"\s+([A-Za-z_]+(?:/[\w+-]+)+|UTC|JST)$")


async def schedule(call: Call) -> View:
    """What is left out stays as it was."""
    channel, core = await call.channel(), call.core
    async with core.database.read() as db:
        present = await schedules.schedule_of(db, channel)
    if call.argument("when").lower() in OFF:
        async with core.database.write() as db:
            await schedules.delete_schedule(db, channel)
            await _follow_with_draft(db, channel, None)
        return call.reply(words.NO_SCHEDULE)
    if not call.request.arguments:
        return View(lead=await describe_schedule(call, present), footer=call.say(words.SCHEDULE_HOW))
    chosen = await _chosen(call, channel, present)
    async with core.database.write() as db:
        if latest := await schedules.schedule_of(db, channel):  # No period is covered twice, or skipped.
            chosen = replace(chosen, covered_until=latest.covered_until)
        await schedules.save_schedule(db, channel, chosen)
        await _follow_with_draft(db, channel, chosen)
    return View(lead=f"{call.say(words.SCHEDULE_SET)}\n{await describe_schedule(call, chosen)}")


async def _follow_with_draft(db: Session, channel: Channel, chosen: Schedule | None) -> None:
    """Edits outlast a change of time or place, but not of who makes them."""
    if draft := await outbox.coming_digest(db, channel.place):
        if chosen and chosen.previewer in ("", draft.recipe.member):
            await outbox.revise(db, draft, chosen.recipe(draft.recipe.language))
        else:
            await outbox.delete_post(db, draft)


async def describe_schedule(call: Call, chosen: Schedule | None) -> str:
    if chosen is None:
        return call.say(words.NO_SCHEDULE)
    zone, destination = chosen.recurrence.zone, await name_of(call.core, chosen.destination)
    when, upcoming = in_words(call, chosen.recurrence.cron), day_and_time(chosen.due.astimezone(zone), call.language)
    described = call.say(words.SCHEDULE, when=when, zone=zone.key, to=destination, next=upcoming)
    if not chosen.previewer:
        return described
    name = (await names_of(call.core, call.workspace, [chosen.previewer])).get(chosen.previewer, "?")
    return described + call.say(words.PREVIEWED, name=name, hours=f"{chosen.preview_ahead / timedelta(hours=1):g}")


def chosen_recurrence(call: Call, present: Recurrence | None, zone: ZoneInfo, unreadable: Phrase) -> Recurrence:
    """From the options `when` and `timezone`."""
    when, *zone_at_end = _ZONE_AT_END.split(call.argument("when"))
    cron = parse_cron(when) if when or not present else present.cron
    if cron is None:
        raise RefusalError(unreadable)
    zone_name = call.argument("timezone") or "".join(zone_at_end)
    return Recurrence(cron, _zone(zone_name) if zone_name else zone)


async def _chosen(call: Call, channel: Channel, present: Schedule | None) -> Schedule:
    zone, now = await call.core.zone_of(channel), call.core.now()
    recurrence = chosen_recurrence(call, present.recurrence if present else None, zone, words.BAD_WHEN)
    previewer, ahead = _chosen_preview(call, present)
    if previewer and not timedelta() < ahead < min(recurrence.shortest_gap(now), LONGEST_AHEAD + timedelta(seconds=1)):
        raise RefusalError(words.BAD_PREVIEW)
    if previewer and call.argument("preview"):
        await call.require_direct_messages(channel.place)

    others = call.named_channels("channels")
    if present and not others:
        others = [*await call.quoting.sources(present.sources)]  # Saving it again drops the sources that are lost.
    sources = tuple(dict.fromkeys([channel.place, *others]))
    destination, *_ = call.named_channels("to") or [present.destination if present else channel.place]
    for source in sources:
        await call.channel(source)
    await call.require_reader(destination)
    await call.require_moderator(destination)
    await call.platform.channel_name(destination)
    if not await may_show(call.core, sources, destination):
        raise RefusalError(WIDER_AUDIENCE)
    return Schedule(recurrence, sources, destination, recurrence.latest(now), recurrence.after(now), previewer, ahead)


def _chosen_preview(call: Call, present: Schedule | None) -> tuple[str, timedelta]:
    typed = unicodedata.normalize("NFKC", call.argument("preview")).lower().removesuffix("前")
    if not typed and present:
        return present.previewer, present.preview_ahead
    if not typed or typed in OFF:
        return "", timedelta()
    return call.member, parse_length(f"{typed}h" if typed.isdecimal() else typed) or timedelta()


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo("Asia/Tokyo" if name.upper() in ("JST", "日本", "東京") else name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise RefusalError(words.BAD_TIMEZONE) from None


def in_words(call: Call, cron: str) -> str:
    simple = re.fullmatch(r"(\d+) (\d+) (?:\* \* (\*|1-5|[0-6])|(\d+|L) \* \*)", cron, re.IGNORECASE)
    if simple is None:
        return cron
    time, days, date = f"{int(simple[2])}:{int(simple[1]):02}", simple[3], simple[4]
    if date:
        return call.say(words.MONTHLY if date.isdigit() else words.MONTH_END, time=time, date=date)
    if not days.isdigit():
        return call.say(words.DAILY if days == "*" else words.WORKDAYS, time=time)
    day = Phrase(WEEKDAYS_JA[int(days)], WEEKDAYS_EN[int(days)].title())
    return call.say(words.WEEKLY, time=time, day=day(call.language))
