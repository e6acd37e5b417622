"""What the bot sends to one member unasked: their own digest, a preview, and a reminder."""

from dataclasses import replace

from yoriai.bot.digest.dates import day_and_time
from yoriai.bot.domain.discussion import Mark
from yoriai.bot.domain.messages import Place
from yoriai.bot.domain.views import Button, Section, View
from yoriai.bot.ports.platform import PlatformError
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.listing import ListWriter, open_tasks
from yoriai.bot.runtime.quoting import Composed, Quoting, with_note
from yoriai.bot.store import channels, marks, outbox
from yoriai.bot.store.outbox import Kind, Recipe, Stage
from yoriai.bot.wording import drafts, personal, records


async def readable_sources(core: Core, recipe: Recipe) -> tuple[Place, ...]:
    """Those that its member can read now."""
    platform, first = core.platforms.of(recipe.destination.workspace), recipe.sources[0]
    if first.thread:
        return recipe.sources if await platform.can_read(first, recipe.member) else ()
    readable = tuple(await platform.readable(recipe.sources, recipe.member))
    if readable and recipe.kind is Kind.PREVIEW and not await platform.is_moderator(readable[0], recipe.member):
        return ()
    return readable


async def addressed(core: Core, recipe: Recipe, view: View) -> View:
    """Says in a direct digest why it has come, and what can be done about it."""
    language, traits = recipe.language, core.platforms.of(recipe.destination.workspace).traits
    if recipe.kind is Kind.SUBSCRIPTION:
        view = replace(view, buttons=(*view.buttons, Button(personal.STOP(language), "unsubscribe")))
        return view if traits.buttons else with_note(view, personal.STOP_BY_COMMAND(language, command=traits.command))
    if recipe.kind is not Kind.PREVIEW:
        return view
    async with core.database.read() as db:
        draft = await outbox.find_post(db, int(recipe.message or 0))
    view = replace(view, title=drafts.PREVIEW_TITLE(language, title=view.title))
    if draft is None or draft.stage is not Stage.PRIVATE:
        return view
    view = replace(
        view,
        lead=f"{await going_out(core, draft.recipe)}\n\n{view.lead}",
        buttons=(Button(drafts.EDIT(language), f"open-draft:{draft.id}", primary=True),),
    )
    return view if traits.buttons else with_note(view, drafts.EDIT_NEXT_BY_COMMAND(language, command=traits.command))


async def going_out(core: Core, digest: Recipe) -> str:
    time = day_and_time(digest.until.astimezone(digest.zone), digest.language)
    return drafts.GOES_OUT(digest.language, time=time, to=await name_of(core, digest.destination))


async def name_of(core: Core, channel: Place) -> str:
    try:
        return await core.platforms.of(channel.workspace).channel_name(channel.whole_channel)
    except PlatformError:
        return channel.channel


async def reminder(quoting: Quoting, recipe: Recipe) -> Composed:
    """Quiet once the task is done, gone or someone else's."""
    core, language = quoting.core, recipe.language
    async with core.database.read() as db:
        channel = await channels.find_channel(db, recipe.sources[0])
        found = await marks.records(db, [channel], [Mark.TASK]) if channel else []
    tasks = await open_tasks(quoting, [each for each in found if each.marking.owner == recipe.member])
    task = next((each for each in tasks if each.stored.message.id == recipe.message), None)
    if task is None:
        return Composed(View(), is_quiet=True)
    traits = core.platforms.of(recipe.destination.workspace).traits
    item = ListWriter(core.now().astimezone(recipe.zone), language).task(task, None, recipe.member)
    view = View(
        records.REMINDER_TITLE(language),
        sections=(Section("", (item,)),),
        footer="" if traits.buttons else records.DONE_BY_COMMAND(language, command=traits.command),
        buttons=(Button(records.MARK_DONE(language), f"task:done:{task.stored.id}", primary=True),),
    )
    return Composed(view, (task.stored.message,))
