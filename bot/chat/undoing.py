"""Lists corrections with who made them and when, and undoes them."""

import re
from collections.abc import Sequence

from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.chat.judging import undo_action, verdict_text, withdraw
from yoriai.bot.digest.dates import short_date
from yoriai.bot.domain.messages import Message, Origin
from yoriai.bot.domain.quotes import quote
from yoriai.bot.domain.views import Button, Item, Section, Text, View
from yoriai.bot.store import corrections, messages
from yoriai.bot.store.corrections import Correction
from yoriai.bot.wording import corrections as words
from yoriai.bot.wording.digest import DOT
from yoriai.classifier.text.sentences import Span

LISTED = 10


async def undo(call: Call) -> View:
    """A number undoes that correction, and `all` with a moderator undoes theirs. Otherwise it lists the latest."""
    typed = f"{call.argument('number')} {call.argument('moderator')}"
    moderator = next(iter(re.findall(r"<@([\w.-]+)>", typed)), None)
    choice = re.sub(r"<@[\w.-]+>", "", typed).strip().lower()
    if choice.isdecimal() and len(choice) < 16:
        return await undo_these(call, choice, choice)
    if choice and not moderator:
        raise RefusalError(words.NAME_A_MODERATOR if "@" in choice or call.argument("moderator") else words.UNDO_HOW)
    if moderator and choice in ("all", "すべて", "全部"):
        return await undo_all(call, moderator)
    return await _list(call, moderator)


async def undo_these(call: Call, first: str, last: str) -> View:
    async with call.core.database.read() as db:
        found = await corrections.numbered(db, call.workspace, int(first), int(last))
    return await _undo(call, found)


async def undo_all(call: Call, moderator: str) -> View:
    async with call.core.database.read() as db:
        found = await corrections.of_workspace(db, call.workspace, moderator)
    return await _undo(call, found)


async def _undo(call: Call, found: Sequence[Correction]) -> View:
    if not found:
        raise RefusalError(words.NOTHING_TO_UNDO)
    await withdraw(call.core, call.workspace, found)
    return call.reply(words.UNDONE, count=len(found))


async def _list(call: Call, moderator: str | None) -> View:
    async with call.core.database.read() as db:
        found = await corrections.of_workspace(db, call.workspace, moderator)
    if not found:
        raise RefusalError(words.NOTHING_TO_UNDO)
    latest = found[::-1][:LISTED]
    buttons = [Button(call.say(words.UNDO_NUMBER, number=each.id), undo_action([each])) for each in latest]
    buttons += [Button(call.say(words.UNDO_ALL, count=len(found)), f"undo-all:{moderator}")] if moderator else []
    quotable = await _quotable(call, latest)
    items = tuple([await _item(call, each, each in quotable) for each in latest])
    return View(call.say(words.UNDO_TITLE), "", (Section("", items),), call.say(words.UNDO_HOW), tuple(buttons))


async def _quotable(call: Call, listed: Sequence[Correction]) -> list[Correction]:
    from_here = {
        each: Message(each.ref.place, each.ref.id, each.author, "", each.text)
        for each in listed
        if each.origin == call.workspace.platform and each.moderator and await call.can_read(each.ref.place)
    }
    allowed = await call.quoting.allowed(list(from_here.values()))
    return [each for each in listed if each.origin is Origin.TYPED or from_here.get(each) in allowed]


async def _item(call: Call, correction: Correction, readable: bool) -> Item:
    async with call.core.database.read() as db:
        name = await messages.member_name(db, call.workspace, correction.moderator or "")
    text = quote(correction.text, Span(0, len(correction.text))) if readable else call.say(words.ELSEWHERE)
    when = correction.at and correction.at.astimezone(call.core.settings.timezone)
    facts = (
        verdict_text(correction, call.language),
        name or correction.moderator,
        f"{short_date(when, call.language)} {when:%H:%M}" if when else None,
    )
    return Item((Text(f"{correction.id}. {text}"),), ((Text(call.say(DOT).join(filter(None, facts))),),))
