"""Tells a member how the bot works, and how it labelled a message."""

from dataclasses import replace

from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.domain.emojis import DEFAULT_EMOJI_LABELS
from yoriai.bot.domain.quotes import one_line, shortened
from yoriai.bot.domain.scopes import Scope, read_scopes
from yoriai.bot.domain.views import View
from yoriai.bot.ports.commands import COMMANDS, nearest_command
from yoriai.bot.runtime.explaining import commands_view, help_view, labels_view, meanings_view, usage_view
from yoriai.bot.store import channels, marks, outbox
from yoriai.bot.store.outbox import Kind, Recipe, Stage
from yoriai.bot.wording import replies as words
from yoriai.bot.wording.records import IS_HIDDEN


async def explain(call: Call, about: str | None = None) -> View:
    """An unknown command comes here too, as what is asked about."""
    about, traits, language = about or call.argument("about"), call.platform.traits, call.language
    async with call.core.database.read() as db:
        channel = await channels.find_channel(db, call.place)
    shown = (channel.emoji_labels if channel else DEFAULT_EMOJI_LABELS) if traits.max_reactions else ()
    if not about:
        return help_view(traits, shown, await call.is_moderator(), language)
    if read_scopes(about) == ({Scope.ALL}, ""):
        return commands_view(traits, await call.is_moderator(), language)
    if about.lower() in ("emoji", "emojis", "絵文字"):
        return meanings_view(traits, shown, await call.is_moderator(), language)
    if command := COMMANDS.get(about.lower()):
        return usage_view(traits, command, language)
    nearest = nearest_command(about)
    # On a forum the answer stays, so it repeats only what is all but a command's name.
    named = nearest is not None or not traits.keeps_answers
    mistake = (
        call.say(words.NO_SUCH_COMMAND, name=shortened(one_line(about), 30)) if named else call.say(words.NOT_A_COMMAND)
    )
    if nearest is None:
        return replace(help_view(traits, shown, await call.is_moderator(), language), lead=mistake)
    return replace(usage_view(traits, nearest, language), lead=f"{mistake}\n{call.say(words.NEAREST_COMMAND)}")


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
        if await marks.is_hidden(db, stored.channel, message):
            raise RefusalError(IS_HIDDEN)
        await outbox.add_post(db, recipe, Stage.WAITING, now, call.request.key)
    return View()
