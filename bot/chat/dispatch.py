"""Routes a request to its handler. An action is a name, and then what its button carries, separated by colons."""

import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from yoriai.bot.chat import (
    channel_settings,
    correcting,
    deciding,
    decisions,
    drafting,
    helping,
    marking,
    opting,
    personal,
    review,
    scheduling,
    status,
    subscribing,
    summary,
    tasks,
    undoing,
)
from yoriai.bot.chat import emoji_corrections as by_emoji
from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.domain.messages import Place
from yoriai.bot.domain.views import Form, View
from yoriai.bot.ports.health import log_failure
from yoriai.bot.ports.platform import Failure, PlatformError
from yoriai.bot.ports.requests import Request
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.quoting import Quoting
from yoriai.bot.store import messages, outbox, subscriptions
from yoriai.bot.store.outbox import Kind, Recipe, Stage
from yoriai.bot.wording import replies as words
from yoriai.bot.wording.personal import UNREACHABLE

Handler = Callable[..., Awaitable[View | Form]]

FOR_EVERYONE: dict[str, Handler] = {
    "summary": summary.summarize,
    "thread-summary": summary.summarize_thread,
    "more": summary.see_more,
    "share": summary.share,
    "for-me": personal.for_me,
    "subscribe": subscribing.subscribe,
    "unsubscribe": subscribing.unsubscribe,
    "decisions": decisions.decisions,
    "decisions-page": decisions.turn_to,
    "tasks": tasks.tasks,
    "tasks-page": tasks.turn_to,
    "task": tasks.act,
    "task-menu": tasks.menu,
    "dismiss": marking.dismiss,
    "help": helping.explain,
    "optout": opting.opt_out,
    "optin": opting.opt_in,
    "labels": helping.show_labels,
    "resolve": marking.resolve,
    "pick": marking.pick,
    "mark-menu": marking.menu,
    "mark": marking.mark,
    "take-back": marking.take_back,
}
FOR_MODERATORS: dict[str, Handler] = {
    "enable": channel_settings.enable,
    "pause": channel_settings.pause,
    "disable": channel_settings.disable,
    "emojis": channel_settings.choose_emojis,
    "emoji": channel_settings.switch_emoji,
    "language": channel_settings.choose_language,
    "schedule": scheduling.schedule,
    "status": status.show_status,
    "decide": deciding.decide,
    "confirm": deciding.confirm,
    "result": deciding.name_result,
    "form-outcome": deciding.open_form,
    "outcome": deciding.save_form,
    "decisions-file": decisions.export,
    "task-owner": tasks.assign,
    "draft": drafting.draft,
    "open-draft": drafting.open_draft,
    "form-draft": drafting.open_form,
    "drafted": drafting.save_form,
    "draft-add": drafting.add_message,
    "draft-reset": drafting.reset,
    "draft-file": drafting.export,
    "miscount": marking.miscount,
    "hide": marking.hide,
    "hide-thread": marking.hide_thread,
    "unmark": marking.unmark,
    "correct": correcting.correct,
    "form-correct": correcting.open_form,
    "corrected": correcting.save_form,
    "teach": correcting.teach,
    "add-label": by_emoji.add_label,
    "reject": by_emoji.reject,
    "review": review.deal,
    "judge": review.judge,
    "undo": undoing.undo,
    "undo-these": undoing.undo_these,
    "undo-all": undoing.undo_all,
}


async def answer(core: Core, request: Request) -> View | Form:
    call = Call(core, request, request.language or core.settings.language, Quoting(core))
    name, *carried = request.action.split(":")
    try:
        if request.language is None or request.public:
            call = replace(call, language=await core.public_language(call.workspace))
        if name in FOR_MODERATORS:
            await call.require_moderator()
        handler = FOR_MODERATORS.get(name) or FOR_EVERYONE.get(name)
        reply = await handler(call, *carried) if handler else call.reply(words.EXPIRED)
        if call.quoting.quoted and call.platform.traits.keeps_answers:
            await _keep_track(call)
        return await _telling_of_lost_messages(call, reply) if isinstance(reply, View) else reply
    except RefusalError as refusal:
        return call.reply(refusal.reason, **refusal.values)
    except PlatformError as error:
        core.health.api_errors[call.workspace.platform, error.failure] += 1
        reason = words.PLATFORM_DOWN if error.failure is Failure.UNAVAILABLE else words.NO_ACCESS
        return call.reply(reason, detail=error.detail)
    except Exception as error:
        log_failure(f"The request {name}", error)
        return call.reply(words.CANNOT_STORE if isinstance(error, sqlite3.OperationalError) else words.WENT_WRONG)
    finally:
        core.new_work.set()


async def _telling_of_lost_messages(call: Call, view: View) -> View:
    """A member whom a direct message did not reach is told once, in the next private answer that they get."""
    async with call.core.database.read() as db:
        if call.request.public or not await subscriptions.was_unreachable(db, call.workspace, call.member):
            return view
    with suppress(sqlite3.OperationalError):
        async with call.core.database.write() as db:
            await subscriptions.clear_unreachable(db, call.workspace, call.member)
    return replace(view, lead=f"{call.say(UNREACHABLE)}\n\n{view.lead}".strip())


async def _keep_track(call: Call) -> None:
    """Records what a lasting private answer quotes, so that a deletion withdraws it."""
    core, quoted, now = call.core, call.quoting.quoted, call.core.now()
    source, personally = quoted[0].place.whole_channel, Place(call.workspace, "")
    recipe = Recipe(Kind.ANSWER, (source,), now, now, call.language, core.settings.timezone, personally)
    async with core.database.write() as db:
        post = await outbox.find_post(db, await outbox.add_post(db, recipe, Stage.POSTED, now, call.request.key))
        assert post is not None
        await outbox.add_quotes(db, post, quoted)
        if len(await messages.standing(db, quoted)) < len(quoted):
            await outbox.set_outdated(db, post)
