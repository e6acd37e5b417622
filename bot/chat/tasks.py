"""Lists open tasks, and makes, finishes and recalls them. Every answer is private."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta

from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.chat.offers import MOST_OFFERS, Recent, recent_entries, row_id_of
from yoriai.bot.digest.dates import day_and_time, with_weekday
from yoriai.bot.domain.deadlines import deadline_in
from yoriai.bot.domain.discussion import Mark, Marking
from yoriai.bot.domain.recurrence import DEFAULT_HOUR
from yoriai.bot.domain.views import Button, Item, Section, View
from yoriai.bot.runtime.listing import ListWriter, Task, deadline_of, names_of, open_tasks
from yoriai.bot.runtime.quoting import Composed
from yoriai.bot.store import erasure_record, marks
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.messages import Stored
from yoriai.bot.wording import records as words
from yoriai.bot.wording.notices import SEE_MORE
from yoriai.bot.wording.replies import UNDO
from yoriai.classifier.labels import ItemKind

PER_PAGE = 6
"""With two buttons each, and the offers', they fill a view."""
WITHOUT_BUTTONS = 20
MOST_OTHER_OWNERS = 3
_VERBS = {
    "add": "add|追加|登録",
    "done": "done|完了",
    "remind": "remind(?: me)?|通知|リマインド",
    "remove": "remove|drop|削除|取消",
}


async def tasks(call: Call) -> View:
    verb, rest = call.verb("do", _VERBS)
    named = re.search(r"<@([\w-]+)>", f"{call.argument('owner')} {rest}")
    if verb is None and not named and re.fullmatch(r"\d{0,3}", rest):
        return await turn_to(call, str(max(int(rest or 1) - 1, 0)))
    if verb is None and not named:
        raise RefusalError(words.TASKS_HOW)
    if not named and "@" in call.argument("owner") + rest:
        raise RefusalError(words.NO_SUCH_OWNER)
    stored = await call.message()
    if verb == "remind":
        return await _remind(call, stored, rest)
    return (
        await _add(call, stored, named[1])
        if named and verb in (None, "add")
        else await _do(call, stored, verb or "add")
    )


async def menu(call: Call) -> View:
    return await _add(call, await call.message())


async def act(call: Call, verb: str, row_id: str) -> View:
    return await _do(call, await call.message(row_id), verb)


async def assign(call: Call, row_id: str, position: str) -> View:
    stored = await call.message(row_id)
    owner = next(iter(_people_in(stored)[int(position) :]), None)
    return replace(await _add(call, stored, owner), replaces=True)


async def turn_to(call: Call, page: str) -> View:
    sources = await call.sources()
    return (await call.quoting.compose(lambda: _page(call, sources, int(page)), call.language)).view


def task_buttons(call: Call, task: Task, number: int, *, may_finish: bool) -> list[Button]:
    is_own = task.marking.owner == call.member
    offered = (
        (may_finish or is_own, words.FINISH, "done"),
        (is_own and not task.marking.remind_at, words.RECALL, "remind"),
    )
    return [
        call.button(label, f"task:{verb}:{task.stored.id}", number=number)
        for applies, label, verb in offered
        if applies
    ]


async def _page(call: Call, sources: Sequence[Channel], page: int) -> Composed:
    size, is_moderator = PER_PAGE if call.platform.traits.buttons else WITHOUT_BUTTONS, await call.is_moderator()
    every = await open_tasks(call.quoting, await call.records(sources, [Mark.TASK]))
    shown, writer = every[page * size : (page + 1) * size], ListWriter(await call.now(), call.language)
    names = {task.stored.message.author: task.stored.message.author_name for task in shown}
    names |= await names_of(call.core, call.workspace, {task.marking.owner for task in shown} - names.keys())
    items, buttons = [], list[Button]()
    for number, task in enumerate(shown, start=page * size + 1):
        items.append(call.numbered(writer.task(task, names.get(task.marking.owner, "?"), call.member), number))
        buttons += task_buttons(
            call, task, number, may_finish=is_moderator or task.stored.message.author == call.member
        )
    if has_more := len(every) > (page + 1) * size:
        buttons.append(call.button(SEE_MORE, f"tasks-page:{page + 1}"))

    recent, offers = Recent() if page else await recent_entries(call, sources), []
    likely = (each for each in recent.entries if each.likely_kind is ItemKind.TASK and not each.marks)
    for letter, entry in zip(
        "ABC"[:MOST_OFFERS], (it for it in likely if is_moderator or it.author == call.member), strict=False
    ):
        row_id = await row_id_of(call, entry.ref)
        offers.append(call.numbered(Item(writer.headline(entry.quote)), letter))
        buttons += [
            call.button(words.CONFIRM_TASK, f"task:add:{row_id}", primary=True, letter=letter),
            call.button(words.DISMISS, f"dismiss:{row_id}", letter=letter),
        ]
    sections = (Section("", tuple(items)), Section(call.say(words.LIKELY_TASKS), tuple(offers)))
    how = words.TASKS_FOOTER if call.platform.traits.buttons else words.TASKS_HOW
    view = View(
        call.say(words.TASKS_TITLE),
        call.say(words.OPEN_TASKS, count=len(every)) if every else call.say(words.NO_TASKS),
        tuple(section for section in sections if section.items),
        "\n".join(
            filter(None, (call.typed_hint(words.MORE_TASKS, page=page + 2) * has_more, call.say(how), recent.note))
        ),
        tuple(buttons),
    )
    return Composed(view, writer.drawn_on([*(task.stored.message for task in shown), *recent.messages]))


async def _do(call: Call, stored: Stored, verb: str) -> View:
    if verb in ("add", "remind"):
        return await (_add(call, stored) if verb == "add" else _remind(call, stored, ""))
    mark, marking = await _present(call, stored)
    if marking is None:
        raise RefusalError(words.NOT_A_TASK)
    async with call.core.database.write() as db:
        if verb == "remove":
            await marks.clear_marks(db, stored.channel, stored.message.id, [Mark.TASK, Mark.DONE])
            return call.reply(words.TASK_REMOVED)
        if mark is Mark.TASK:
            done = Marking(call.core.now(), call.member, owner=marking.owner)
            await marks.set_mark(db, stored.channel, stored.message.id, Mark.DONE, done)
    return View(lead=call.say(words.TASK_DONE), buttons=(call.button(UNDO, f"task:add:{stored.id}"),))


async def _present(call: Call, stored: Stored) -> tuple[Mark | None, Marking | None]:
    """A message's task, open or done, for a member who may change it."""
    async with call.core.database.read() as db:
        its = await marks.marks_of(db, stored.channel, stored.message)
    mark, marking = next(((each, its[each]) for each in (Mark.TASK, Mark.DONE) if each in its), (None, None))
    if call.member not in (stored.message.author, marking and marking.owner) and not await call.is_moderator(
        stored.message.place
    ):
        raise RefusalError(words.WRITER_OR_MODERATOR)
    if Mark.HIDDEN in its:
        raise RefusalError(words.IS_HIDDEN)
    return mark, marking


def _people_in(stored: Stored) -> list[str]:
    return list(dict.fromkeys((stored.message.author, *stored.message.mentions)))[: 1 + MOST_OTHER_OWNERS]


async def _add(call: Call, stored: Stored, owner: str | None = None) -> View:
    """A task belongs to its writer, unless a moderator gives it to someone else."""
    message, (mark, marking) = stored.message, await _present(call, stored)
    is_moderator = await call.is_moderator(message.place)
    if owner not in (None, call.member):
        await call.require_moderator(message.place)
        async with call.core.database.read() as db:
            opted_out = await erasure_record.has_opted_out(db, message.place, owner or "")
        if owner != message.author and (opted_out or not await call.platform.can_read(message.place, owner or "")):
            raise RefusalError(words.NO_SUCH_OWNER)
    owner = owner or (marking.owner if marking else message.author)
    if marking is None or mark is Mark.DONE or owner != marking.owner:
        marking = Marking(call.core.now(), call.member, owner=owner)
        async with call.core.database.write() as db:
            await marks.set_mark(db, stored.channel, message.id, Mark.TASK, marking)

    people = _people_in(stored) if is_moderator else []
    names = await names_of(call.core, call.workspace, {owner, *people} - {message.author})
    names[message.author] = message.author_name
    lines = [call.say(words.TASK_ADDED, name=names.get(owner, "?"))]
    if deadline := deadline_of(stored, await call.core.zone_of(stored.channel)):
        lines.append(call.say(words.DUE, day=with_weekday(deadline.day, call.language), words=deadline.words))
    call.quoting.quoted.append(message)
    buttons = [call.button(words.MARK_DONE, f"task:done:{stored.id}")]
    if owner == call.member and not marking.remind_at:
        buttons.append(call.button(words.REMIND_ME, f"task:remind:{stored.id}"))
    buttons += [
        call.button(words.ASSIGN, f"task-owner:{stored.id}:{position}", name=names[member])
        for position, member in enumerate(people)
        if member != owner and member in names
    ]
    return View(lead="\n".join(lines), buttons=(*buttons, call.button(words.REMOVE_TASK, f"task:remove:{stored.id}")))


async def _remind(call: Call, stored: Stored, typed: str) -> View:
    """On the morning of a typed day, or else the first to come of the task's eve, its date and tomorrow."""
    mark, marking = await _present(call, stored)
    if marking is None or mark is not Mark.TASK:
        raise RefusalError(words.NOT_A_TASK)
    if marking.owner != call.member:
        raise RefusalError(words.OWNER_ONLY)
    zone, day = await call.core.zone_of(stored.channel), timedelta(days=1)
    now = call.core.now().astimezone(zone)
    if deadline := deadline_in(typed, now) if typed else deadline_of(stored, zone):
        days = [deadline.day] if typed else [deadline.day - day, deadline.day, now.date() + day]
    else:
        days = [] if typed else [now.date() + day]
    mornings = (datetime.combine(each, time(DEFAULT_HOUR), zone) for each in days)
    if (when := next((morning for morning in mornings if morning > now), None)) is None:
        raise RefusalError(words.BAD_REMINDER)
    await call.require_direct_messages(stored.channel.place)
    async with call.core.database.write() as db:
        await marks.set_mark(db, stored.channel, stored.message.id, Mark.TASK, replace(marking, remind_at=when))
    return call.reply(words.WILL_REMIND, time=day_and_time(when, call.language))
