"""Tells a moderator how the bot is doing in the channels that she can read, and what it has learned."""

from yoriai.bot.chat.call import Call
from yoriai.bot.chat.judging import training_note
from yoriai.bot.chat.scheduling import describe_schedule
from yoriai.bot.digest.dates import short_date
from yoriai.bot.domain.activity import Activity
from yoriai.bot.domain.views import Item, Line, Section, Text, View, plain_item
from yoriai.bot.ports.platform import Failure, PlatformError
from yoriai.bot.runtime.explaining import label_names
from yoriai.bot.store import channels, corrections, losses, messages, schedules
from yoriai.bot.store.channels import Channel, Loss, State
from yoriai.bot.store.schedules import Schedule
from yoriai.bot.wording import moderation as words
from yoriai.bot.wording.digest import DOT


async def show_status(call: Call) -> View:
    health = call.core.health
    async with call.core.database.read() as db:
        every = await channels.channels_of(db, call.workspace)
        to_erase = {each.place for each in every if each.loss and await channels.holds_text(db, each)}
        enabled = [
            each
            for each in every
            if each.state is not State.OFF or (each.loss and (await messages.counts(db, each))[0])
        ]
        schedule_of = {each.place: await schedules.schedule_of(db, each) for each in enabled}
    lost_sources = {
        place: [each for each in every if each.place in schedule.sources[1:] and not each.is_source]
        for place, schedule in schedule_of.items()
        if schedule
    }
    troubled = {place for place, _ in health.problems} | {each.place for each in enabled if each.loss}
    troubled |= {place for place, lost in lost_sources.items() if lost}
    items = []
    for channel in sorted(
        enabled, key=lambda each: (each.place not in troubled, each.place != call.place.whole_channel)
    ):
        trouble = (*_problem_lines(call, channel), *_loss_lines(call, channel, channel.place in to_erase))
        if await _can_read(call, channel):
            if names := " ".join(f"#{each.name}" for each in lost_sources.get(channel.place, ())):
                trouble += ((Text(f"⚠️ {call.say(words.SOURCES_LOST, names=names)}"),),)
            items.append(await _channel_item(call, channel, schedule_of[channel.place], trouble))
        elif trouble:  # A channel that is shut to the bot cannot say who else reads it.
            items.append(Item((Text(channel.place.channel, bold=True),), trouble))
    online = {workspace.platform for workspace, connected in health.connected.items() if connected}
    outages = [
        call.say(words.OUTAGE, platform=origin.title()) for origin in call.core.platforms if origin not in online
    ]
    verdict = words.NEEDS_ATTENTION if outages or any(each.place in troubled for each in enabled) else words.ALL_WELL
    sections = (
        Section(call.say(words.CHANNELS), tuple(items) or (plain_item(call.say(words.NO_CHANNELS)),)),
        Section(call.say(words.LEARNING), tuple(map(plain_item, await _learning(call)))),
    )
    return View(call.say(words.STATUS_TITLE), "\n".join([call.say(verdict), *outages]), sections)


async def _can_read(call: Call, channel: Channel) -> bool:
    try:
        return await call.can_read(channel.place)
    except PlatformError:
        return False


async def _channel_item(call: Call, channel: Channel, schedule: Schedule | None, trouble: tuple[Line, ...]) -> Item:
    async with call.core.database.read() as db:
        stored, waiting = await messages.counts(db, channel)
    facts = (
        (channel.state is State.PAUSED, call.say(words.IS_PAUSED)),
        (True, call.say(words.STORED, count=stored)),
        (channel.place in call.core.health.behind and not channel.loss, call.say(words.CATCHING_UP)),
        (waiting > 0, call.say(words.BACKLOG, count=waiting)),
    )
    summary = call.say(DOT).join(fact for applies, fact in facts if applies)
    details = call.say(words.SHOWS_EMOJIS, labels=label_names(channel.emoji_labels, call.language))
    return Item(
        (Text(f"#{channel.name}", bold=True), Text(f"  {summary}")),
        (*trouble, (Text(details),), (Text(await describe_schedule(call, schedule)),)),
    )


def _loss_lines(call: Call, channel: Channel, holds_text: bool) -> tuple[Line, ...]:
    if channel.lost_at is None:
        return ()
    date = short_date((channel.lost_at + losses.GRACE).astimezone(call.core.settings.timezone), call.language)
    fate = call.say(words.UNLISTED if channel.loss is Loss.UNLISTED else words.UNREADABLE, date=date)
    how_to_stop = (Text(call.say(words.DISABLE_NOW, id=channel.place.channel)),)
    return ((Text(f"⚠️ {fate}"),), how_to_stop) if holds_text else (how_to_stop,)


def _problem_lines(call: Call, channel: Channel) -> tuple[Line, ...]:
    problems, lines = call.core.health.problems, []
    for activity in Activity:
        if (channel.place, activity) in problems:
            error, cause = problems[channel.place, activity], ""
            if isinstance(error, PlatformError):
                phrase = words.MISSING_PERMISSION if error.failure is Failure.FORBIDDEN else words.DETAIL
                cause = call.say(phrase, detail=error.detail)
            lines.append((Text(f"⚠️ {call.say(words.PROBLEMS[activity])}{cause}"),))
    return tuple(lines)


async def _learning(call: Call) -> list[str]:
    core = call.core
    async with core.database.read() as db:
        count = await corrections.count(db, call.workspace)
    lines = [call.say(words.CORRECTIONS, count=count) if count else call.say(words.NO_CORRECTIONS)]
    lesson = core.classifier.lessons.get(call.workspace)
    if count and call.workspace in core.health.learning:
        lines.append(call.say(words.IS_LEARNING))
    elif lesson:
        lines.append(call.say(words.LEARNED, count=lesson.examples) if lesson.layer else call.say(words.LESSON_HARMS))
    elif count and core.learns_from_members(call.workspace):
        lines.append(call.say(words.LESSON_FAILED))
    return [*lines, note] if (note := training_note(call)) else lines
