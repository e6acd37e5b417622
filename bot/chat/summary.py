"""`/summary`, and the buttons under it."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.chat.personal import for_member
from yoriai.bot.digest import digest_page
from yoriai.bot.digest.dates import day_and_time
from yoriai.bot.domain.messages import Place
from yoriai.bot.domain.periods import parse_period
from yoriai.bot.domain.scopes import Scope, read_scopes
from yoriai.bot.domain.views import Section, View
from yoriai.bot.runtime.composing import compose, may_show, messages_named, naming_lost_sources, stored_digest
from yoriai.bot.runtime.direct import going_out, name_of
from yoriai.bot.runtime.quoting import Composed, with_note
from yoriai.bot.store import channels, messages, outbox, subscriptions
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.outbox import BotPost, Kind, Recipe, Stage
from yoriai.bot.wording import drafts, personal
from yoriai.bot.wording import replies as words
from yoriai.bot.wording.notices import SHARE

MOST_PAGES_AT_ONCE = 10


async def summarize(call: Call) -> View:
    period = call.argument("period")
    if "<#" in period:  # Typed with no option name, as in `/summary 7d #other`.
        cut = period.index("<#")
        arguments = {"period": period[:cut], "channels": f"{period[cut:]} {call.argument('channels')}"}
        call = replace(call, request=replace(call.request, arguments=arguments))
    scopes, period = read_scopes(call.argument("period"))
    if "@" in period:
        raise RefusalError(personal.ONLY_YOUR_OWN)
    if scopes and call.request.public:
        raise RefusalError(personal.ONLY_PRIVATELY)
    if Scope.ALL in scopes or (Scope.ME in scopes and not call.argument("channels")):
        sources = await call.sources()
        places = [each.place for each in sources]
    else:
        places = await _named_sources(call)
        sources = [await call.channel(place) for place in places]
    recipe = await _recipe(call, places, sources[0])
    span = parse_period(period, recipe.until, recipe.zone)
    if span is None:
        raise RefusalError(words.BAD_PERIOD)
    recipe, lead = replace(recipe, since=span[0], until=span[1]), ""
    if Scope.NEW in scopes:
        recipe, lead = await _since_last_summary(call, recipe, sources, has_period=bool(period))
    if Scope.ME in scopes:
        return await for_member(call, sources, (recipe.since, recipe.until) if period or lead else None)
    view = await _answer(call, recipe, offers_subscription=bool(scopes))
    if not call.request.public and places[0].thread is None:
        with suppress(sqlite3.OperationalError):
            async with call.core.database.write() as db:
                await subscriptions.note_summary(db, sources, call.member, recipe.until)
    return replace(view, lead=f"{lead}\n{view.lead}".strip())


async def _named_sources(call: Call) -> list[Place]:
    if not (named := call.named_channels("channels")):
        return [call.place]
    async with call.core.database.read() as db:
        here = await channels.find_channel(db, call.place)
    return list(dict.fromkeys([here.place, *named] if here and here.state is not channels.State.OFF else named))


async def _since_last_summary(
    call: Call, recipe: Recipe, sources: Sequence[Channel], *, has_period: bool
) -> tuple[Recipe, str]:
    """As far back as the channel that was seen longest ago, but within any period that is given."""
    async with call.core.database.read() as db:
        reached = await subscriptions.last_summaries(db, sources, call.member)
    since = min(reached if len(reached) == len(sources) else [*reached, recipe.since])
    since = min(max(since, recipe.since if has_period else call.core.kept_since), recipe.until)
    if since not in reached:
        return replace(recipe, since=since), "" if has_period else call.say(personal.NO_LAST_SUMMARY)
    time = day_and_time(since.astimezone(recipe.zone), call.language)
    return replace(recipe, since=since), call.say(personal.SINCE_LAST_SUMMARY, time=time)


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
    return await _answer(call, replace(await _recipe(call, [thread], channel), since=began, destination=thread))


async def see_more(call: Call, post_id: str, page: str) -> View:
    post = await readable_post(call, post_id)
    recipe = replace(post.recipe, language=call.language)
    return (await compose(call.quoting, post.id, recipe, int(page), await call.viewer())).view


async def share(call: Call, post_id: str) -> View:
    """If some of its channels cannot be shown there, it comes back without them, to be looked at again."""
    post = await readable_post(call, post_id)
    recipe = post.recipe
    if post.stage is not Stage.PRIVATE:
        return call.reply(words.ALREADY_SHARED)
    if recipe.kind is Kind.DIGEST:
        return View(lead=await going_out(call.core, replace(recipe, language=call.language)))
    if not recipe.destination.channel:
        raise RefusalError(drafts.NO_DESTINATION)
    if not (sources := await call.quoting.sources(recipe.sources)):
        raise RefusalError(words.NO_LONGER_READ)
    await call.platform.channel_name(recipe.destination.whole_channel)  # It raises where the bot has no access.
    showable = tuple([each for each in sources if await may_show(call.core, (each,), recipe.destination)])
    if not showable:
        raise RefusalError(words.WIDER_AUDIENCE)
    async with call.core.database.write() as db:
        if showable == sources:
            await outbox.share(db, post, call.core.now())
            return call.reply(words.SHARED)
        await outbox.revise(db, post, recipe := replace(recipe, sources=showable))
    names = " ".join([f"#{await name_of(call.core, each)}" for each in sources if each not in showable])
    view = await _shareable(call, post.id, recipe)
    return replace(view, lead=f"{call.say(words.NARROWED, names=names)}\n\n{view.lead}")


async def readable_post(call: Call, post_id: str) -> BotPost:
    """The digest that a button belongs to. Whoever presses it must be able to read its sources now."""
    async with call.core.database.read() as db:
        post = await outbox.find_post(db, int(post_id))
        found = {each: await channels.find_channel(db, each) for each in post.recipe.sources} if post else {}
    if post is None:
        raise RefusalError(words.EXPIRED)
    # A posted digest goes on without a source that is lost, of which it then shows only the name.
    needed = [
        source
        for source, channel in found.items()
        if channel is None or call.quoting.may_use(channel) or post.stage is not Stage.POSTED
    ]
    if post.recipe.edits.added and post.recipe.destination.channel:  # Those were cleared for its readers.
        await call.require_reader(post.recipe.destination)
    if len(needed) == 1:
        await call.require_reader(needed[0])
    elif needed and (
        needed[0].workspace != call.workspace or {*needed} - {*await call.platform.readable(needed, call.member)}
    ):
        raise RefusalError(words.CANNOT_READ)
    return post


async def _recipe(call: Call, sources: Sequence[Place], first: Channel) -> Recipe:
    """For the present moment."""
    zone, now = await call.core.zone_of(first), call.core.now()
    return Recipe(Kind.SUMMARY, tuple(sources), now, now, call.language, zone, call.place, member=call.member)


async def _answer(call: Call, recipe: Recipe, *, offers_subscription: bool = False) -> View:
    core = call.core
    if call.request.public:
        await _require_showable(call, recipe)
        async with core.database.write() as db:
            await outbox.add_post(db, recipe, Stage.WAITING, core.now(), call.request.key)
        return View()
    if call.platform.traits.buttons:
        async with core.database.write() as db:
            post_id = await outbox.add_post(db, recipe, Stage.PRIVATE, core.now())
        view = await _shareable(call, post_id, recipe)
        subscribing = (call.button(personal.SUBSCRIBE, "subscribe"),) * offers_subscription
        return replace(view, buttons=view.buttons + subscribing)
    composed = await call.quoting.compose(lambda: _every_page(call, recipe), call.language)
    view = (await naming_lost_sources(call.quoting, recipe, composed)).view
    if not await call.is_moderator():
        return view
    async with core.database.write() as db:
        await outbox.add_post(db, recipe, Stage.PRIVATE, core.now())
    return with_note(view, call.say(drafts.EDIT_BY_COMMAND))


async def _shareable(call: Call, post_id: int, recipe: Recipe) -> View:
    viewer = await call.viewer()
    composed = await compose(call.quoting, post_id, recipe, viewer=viewer)
    sharing = (call.button(SHARE, f"share:{post_id}", primary=True),) * bool(not composed.is_quiet or composed.quoted)
    editing = (call.button(drafts.EDIT, f"open-draft:{post_id}"),) * (viewer.is_moderator and bool(composed.view.title))
    return replace(composed.view, buttons=(*sharing, *editing, *composed.view.buttons))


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
