"""Sets a channel's periodic digest."""

import re
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.digest.dates import short_date
from yoriai.bot.domain.recurrence import WEEKDAYS_EN, WEEKDAYS_JA, Recurrence, parse_cron
from yoriai.bot.domain.views import View
from yoriai.bot.ports.platform import PlatformError
from yoriai.bot.runtime.composing import may_show
from yoriai.bot.store import schedules
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.schedules import Schedule
from yoriai.bot.wording import Phrase
from yoriai.bot.wording import moderation as words
from yoriai.bot.wording.replies import WIDER_AUDIENCE

_OFF = ("off", "none", "stop", "なし", "停止", "オフ")
_ZONE_AT_END = re.compile(r"\s+([A-Za-z_]+(?:/[\w+-]+)+|UTC|JST)$")


async def schedule(call: Call) -> View:
    """What is left out stays as it was."""
    channel, core = await call.channel(), call.core
    async with core.database.read() as db:
        present = await schedules.schedule_of(db, channel)
    if call.argument("when").lower() in _OFF:
        async with core.database.write() as db:
            await schedules.delete_schedule(db, channel)
        return call.reply(words.NO_SCHEDULE)
    if not call.request.arguments:
        return View(lead=await describe_schedule(call, present), footer=call.say(words.SCHEDULE_HOW))
    chosen = await _chosen(call, channel, present)
    async with core.database.write() as db:
        if latest := await schedules.schedule_of(db, channel):  # No period is covered twice, or skipped.
            chosen = Schedule(chosen.recurrence, chosen.sources, chosen.destination, latest.covered_until, chosen.due)
        await schedules.save_schedule(db, channel, chosen)
    return View(lead=f"{call.say(words.SCHEDULE_SET)}\n{await describe_schedule(call, chosen)}")


async def describe_schedule(call: Call, chosen: Schedule | None) -> str:
    if chosen is None:
        return call.say(words.NO_SCHEDULE)
    zone = chosen.recurrence.zone
    due = chosen.due.astimezone(zone)
    try:
        destination = await call.platform.channel_name(chosen.destination)
    except PlatformError:
        destination = chosen.destination.channel
    when, upcoming = _in_words(call, chosen.recurrence.cron), f"{short_date(due, call.language)} {due:%H:%M}"
    return call.say(words.SCHEDULE, when=when, zone=zone.key, to=destination, next=upcoming)


async def _chosen(call: Call, channel: Channel, present: Schedule | None) -> Schedule:
    when, *zone_at_end = _ZONE_AT_END.split(call.argument("when"))
    cron = parse_cron(when) if when or not present else present.recurrence.cron
    if cron is None:
        raise RefusalError(words.BAD_WHEN)
    zone_name = call.argument("timezone") or "".join(zone_at_end)
    zone = _zone(zone_name) if zone_name else present.recurrence.zone if present else call.core.settings.timezone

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
    recurrence, now = Recurrence(cron, zone), call.core.now()
    return Schedule(recurrence, sources, destination, recurrence.latest(now), recurrence.after(now))


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo("Asia/Tokyo" if name.upper() in ("JST", "日本", "東京") else name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise RefusalError(words.BAD_TIMEZONE) from None


def _in_words(call: Call, cron: str) -> str:
    simple = re.fullmatch(r"(\d+) (\d+) \* \* (\*|1-5|[0-6])", cron)
    if simple is None:
        return cron
    time, days = f"{int(simple[2])}:{int(simple[1]):02}", simple[3]
    if not days.isdigit():
        return call.say(words.DAILY if days == "*" else words.WORKDAYS, time=time)
    day = Phrase(WEEKDAYS_JA[int(days)], WEEKDAYS_EN[int(days)].title())
    return call.say(words.WEEKLY, time=time, day=day(call.language))
