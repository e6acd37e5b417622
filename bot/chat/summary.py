"""`/summary`, and the buttons under it."""

from dataclasses import replace

from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.digest import digest_page
from yoriai.bot.domain.messages import Place
from yoriai.bot.domain.periods import parse_period
from yoriai.bot.domain.views import Button, Section, View
from yoriai.bot.runtime.composing import compose, may_show, messages_named, naming_lost_sources, stored_digest
from yoriai.bot.runtime.quoting import Composed
from yoriai.bot.store import channels, messages, outbox, schedules
from yoriai.bot.store.outbox import BotPost, Kind, Recipe, Stage
from yoriai.bot.wording import replies as words
from yoriai.bot.wording.notices import SHARE

MOST_PAGES_AT_ONCE = 10


async def summarize(call: Call) -> View:
    period = call.argument("period")
    if "<#" in period:  # Typed with no option name, as in `/summary 7d #other`.
        cut = period.index("<#")
        arguments = {"period": period[:cut], "channels": f"{period[cut:]} {call.argument('channels')}"}
        call = replace(call, request=replace(call.request, arguments=arguments))
    named = call.named_channels("channels")
    sources = [call.place]
    if named:
        async with call.core.database.read() as db:
            here = await channels.find_channel(db, call.place)
        sources = [here.place, *named] if here and here.state is not channels.State.OFF else named
    recipe = await _recipe(call, list(dict.fromkeys(sources)))
    span = parse_period(call.argument("period"), call.core.now(), recipe.zone)
    if span is None:
        raise RefusalError(words.BAD_PERIOD)
    return await _answer(call, replace(recipe, since=span[0], until=span[1]))


async def summarize_thread(call: Call) -> View:
    """All that is stored of the thread that a message is in, or has started."""
    ref = call.request.message
    if ref is None:
        raise RefusalError(words.WHICH_MESSAGE)
    channel = await call.channel(ref.place)
    thread = channel.thread(ref.place.thread or ref.id)
    async with call.core.database.read() as db:
        began = await messages.thread_began(db, channel, thread.thread or "")
    if began is None:
        raise RefusalError(words.NO_THREAD)
    return await _answer(call, replace(await _recipe(call, [thread]), since=began, destination=thread))


async def see_more(call: Call, post_id: str, page: str) -> View:
    post = await readable_post(call, post_id)
    return (await compose(call.quoting, post.id, replace(post.recipe, language=call.language), int(page))).view


async def share(call: Call, post_id: str) -> View:
    post = await readable_post(call, post_id)
    if post.stage is not Stage.PRIVATE:
        return call.reply(words.ALREADY_SHARED)
    await _require_showable(call, post.recipe)
    async with call.core.database.write() as db:
        await outbox.share(db, post, call.core.now())
    return call.reply(words.SHARED)


async def readable_post(call: Call, post_id: str) -> BotPost:
    """The digest that a button belongs to. Whoever presses it must be able to read its sources now."""
    async with call.core.database.read() as db:
        post = await outbox.find_post(db, int(post_id))
    if post is None:
        raise RefusalError(words.EXPIRED)
    for source in post.recipe.sources:
        async with call.core.database.read() as db:
            channel = await channels.find_channel(db, source)
        # A posted digest goes on without a source that is lost, of which it then shows only the name.
        if channel is None or call.quoting.may_use(channel) or post.stage is not Stage.POSTED:
            await call.require_reader(source)
    return post


async def _recipe(call: Call, sources: list[Place]) -> Recipe:
    """For the present moment, in the time zone of the channel's periodic digest if it has one."""
    first, *_ = [await call.channel(source) for source in sources]
    async with call.core.database.read() as db:
        schedule = await schedules.schedule_of(db, first)
    zone, now = schedule.recurrence.zone if schedule else call.core.settings.timezone, call.core.now()
    return Recipe(Kind.SUMMARY, tuple(sources), now, now, call.language, zone, call.place)


async def _answer(call: Call, recipe: Recipe) -> View:
    core = call.core
    if call.request.public:
        await _require_showable(call, recipe)
    if not call.request.public and not call.platform.traits.buttons:
        composed = await call.quoting.compose(lambda: _every_page(call, recipe), call.language)
        return (await naming_lost_sources(call.quoting, recipe, composed)).view
    async with core.database.write() as db:
        stage = Stage.WAITING if call.request.public else Stage.PRIVATE
        post_id = await outbox.add_post(db, recipe, stage, core.now(), call.request.key)
    if call.request.public:
        return View()
    composed = await compose(call.quoting, post_id, recipe)
    if composed.is_quiet and not composed.quoted:
        return composed.view
    return replace(
        composed.view, buttons=(Button(call.say(SHARE), f"share:{post_id}", primary=True), *composed.view.buttons)
    )


async def _require_showable(call: Call, recipe: Recipe) -> None:
    sources = await call.quoting.sources(recipe.sources)
    if not sources:
        raise RefusalError(words.NO_LONGER_READ)
    if not await may_show(call.core, sources, recipe.destination):
        raise RefusalError(words.WIDER_AUDIENCE)


async def _every_page(call: Call, recipe: Recipe) -> Composed:
    digest, discussions = await stored_digest(call.quoting, recipe)
    first = page = digest_page(digest, call.language)
    later: list[Section] = []
    quoted = set(first.quoted)
    for number in range(1, MOST_PAGES_AT_ONCE):
        if page.has_more:
            page = digest_page(digest, call.language, number)
            later += page.view.sections
            quoted |= page.quoted
    view = replace(first.view, sections=(*first.view.sections, *later))
    return Composed(view, messages_named(quoted, discussions))
