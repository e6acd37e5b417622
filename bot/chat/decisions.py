"""`/yoriai decisions`: the record of what was decided, and for a moderator, what may belong on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from math import ceil

from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.chat.offers import MOST_OFFERS, Recent, recent_entries, row_id_of
from yoriai.bot.digest.contents import Entry
from yoriai.bot.digest.dates import date_range
from yoriai.bot.domain.discussion import OUTCOMES
from yoriai.bot.domain.messages import Message, MessageRef
from yoriai.bot.domain.periods import parse_period
from yoriai.bot.domain.views import Button, Document, Item, Section, View
from yoriai.bot.runtime.listing import ListWriter, names_of, offered, quote_of, strengths
from yoriai.bot.runtime.quoting import Composed
from yoriai.bot.store import marks, messages
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import moment
from yoriai.bot.store.marks import Record
from yoriai.bot.store.messages import Stored
from yoriai.bot.wording import drafts
from yoriai.bot.wording import records as words
from yoriai.bot.wording.digest import BY_A_MODERATOR, MONTHS
from yoriai.bot.wording.notices import SEE_MORE
from yoriai.bot.wording.replies import BAD_PERIOD
from yoriai.classifier.labels import ItemKind

PER_PAGE = 5
PER_BLOCK = 10
"""To copy. Both are as many long ones as a message can hold."""
WITHOUT_BUTTONS = 15
PER_FILE = 500
LEAST_ODDS = -3.5
"""Log odds of a decision, for news to be offered. The model takes most decisions for news."""
_ANNOUNCING = (ItemKind.DECISION, ItemKind.NEWS)


@dataclass(frozen=True, slots=True)
class _Asked:
    sources: Sequence[Channel]
    since: int
    """In seconds, as a button carries it. With 0, there is no period."""
    until: int
    page: int

    def action(self, name: str, page: int) -> str:
        return f"{name}:{self.since}:{self.until}:{page}"


async def decisions(call: Call) -> View:
    as_file, period = call.verb("period", {True: "markdown|md|マークダウン|書き出し"})
    now, since, until = await call.now(), 0, 0
    if period:
        if (span := parse_period(period, now, await call.zone())) is None:
            raise RefusalError(BAD_PERIOD)
        since, until = int(span[0].timestamp()), ceil(span[1].timestamp())
    return await (export if as_file else turn_to)(call, str(since), str(until), "0")


async def turn_to(call: Call, since: str, until: str, page: str) -> View:
    asked = _Asked(await call.sources(), int(since), int(until), int(page))
    return (await call.quoting.compose(lambda: _page(call, asked), call.language)).view


async def export(call: Call, since: str, until: str, page: str) -> View:
    await call.require_moderator()
    asked = _Asked(await call.sources(), int(since), int(until), int(page))
    call.quoting.is_patient = True

    async def build() -> Composed:
        traits = call.platform.traits
        size = PER_FILE if traits.sends_files else PER_BLOCK if traits.buttons else WITHOUT_BUTTONS
        writer = ListWriter(await call.now(), call.language)
        listed, has_more = await _listed(call, asked, writer, size)
        view = View(
            lead=call.say(drafts.AS_MARKDOWN),
            footer=call.typed_hint(words.OLDER_BY_COMMAND) * has_more,
            buttons=(call.button(SEE_MORE, asked.action("decisions-file", asked.page + 1)),) * has_more,
            document=Document("decisions", listed.view),
        )
        return replace(listed, view=view)

    return (await call.quoting.compose(build, call.language)).view


async def _page(call: Call, asked: _Asked) -> Composed:
    writer, is_moderator = ListWriter(await call.now(), call.language), await call.is_moderator()
    listed, has_more = await _listed(call, asked, writer, PER_PAGE if call.platform.traits.buttons else WITHOUT_BUTTONS)
    view, buttons, offers = listed.view, list[Button](), []
    recent = await recent_entries(call, asked.sources) if is_moderator and not (asked.page or asked.since) else Recent()
    for letter, (decision, proposal) in zip("ABC"[:MOST_OFFERS], _likely(recent), strict=False):
        details = (writer.line(call.say(words.ON_PROPOSAL), proposal.quote),) if proposal else ()
        offers.append(call.numbered(Item(writer.headline(decision.quote), details), letter))
        ids = [str(await row_id_of(call, each.ref)) for each in (decision, proposal) if each]
        buttons += [
            call.button(words.CONFIRM_DECISION, f"confirm:{':'.join(ids)}", primary=True, letter=letter),
            call.button(words.DISMISS, f"dismiss:{ids[0]}", letter=letter),
        ]
    if has_more:
        buttons.append(call.button(SEE_MORE, asked.action("decisions-page", asked.page + 1)))
    if is_moderator and view.sections:
        buttons.append(call.button(drafts.MARKDOWN, asked.action("decisions-file", 0)))
    how = words.HOW_TO_RECORD if call.platform.traits.buttons else words.RECORD_BY_COMMAND
    notes = (
        call.typed_hint(words.OLDER_BY_COMMAND) * has_more,
        call.say(how if is_moderator else words.ONLY_RECORDED),
        recent.note,
    )
    view = replace(
        view,
        sections=view.sections + (Section(call.say(words.LIKELY_DECISIONS), tuple(offers)),) * bool(offers),
        footer="\n".join(filter(None, notes)),
        buttons=tuple(buttons),
    )
    return Composed(view, writer.drawn_on([*listed.quoted, *recent.messages]))


async def _listed(call: Call, asked: _Asked, writer: ListWriter, size: int) -> tuple[Composed, bool]:
    """One page, the latest first and under a heading for each month, and whether there are more."""
    now, title = await call.now(), call.say(words.DECISIONS_TITLE)
    every = await call.records(asked.sources, OUTCOMES)
    if asked.since:
        every = [each for each in every if asked.since <= each.marking.at.timestamp() <= asked.until]
        since, until = (moment(each).astimezone(now.tzinfo) for each in (asked.since, asked.until))
        title += f"  {date_range(since, until, call.language, year=False)}"
    found = await offered(call.quoting, every[asked.page * size : (asked.page + 1) * size])
    names = await names_of(call.core, call.workspace, {record.marking.member for record, _ in found})
    months: dict[str, list[Item]] = {}
    quoted: list[Message] = []
    for record, stored in found:
        result = await _result(call, record, stored)
        quoted += [each.message for each in (stored, result) if each]
        who = names.get(record.marking.member) or call.say(BY_A_MODERATOR)
        outcome = quote_of(result, ItemKind.DECISION) if result else None
        line = writer.headline(quote_of(stored))
        item = Item(line, (writer.verdict(record.mark, record.marking, who, outcome),))
        months.setdefault(_month(call, record.marking.at.astimezone(now.tzinfo)), []).append(item)
    lead = call.say(words.RECORDED, count=len(every)) if every else call.say(words.NO_DECISIONS)
    view = View(title, lead, tuple(Section(month, tuple(items)) for month, items in months.items()))
    return Composed(view, tuple(quoted)), len(every) > (asked.page + 1) * size


async def _result(call: Call, record: Record, proposal: Stored) -> Stored | None:
    if record.marking.result is None:
        return None
    async with call.core.database.read() as db:
        result = await messages.by_ref(db, MessageRef(record.channel.place, record.marking.result))
        if result is None or await marks.is_hidden(db, record.channel, result.message):
            return None
    return result if may_state(result, proposal) and call.quoting.offers(result.message) else None


def may_state(result: Stored, proposal: Stored) -> bool:
    """Whether whoever can read a proposal can read the message that is to be its result."""
    same_readers = not result.message.private or result.message.place == proposal.message.place
    return result.channel.id == proposal.channel.id and result.id != proposal.id and same_readers


def _likely(recent: Recent) -> list[tuple[Entry, Entry | None]]:
    """Each message that may state a decision, with the proposal that it seems to settle. The likeliest come first."""
    proposals = {each.ref: each for each in recent.entries if each.likely_kind is ItemKind.PROPOSAL}
    reported = {each.report.ref: each for each in proposals.values() if each.report}
    news = {each.ref: each for each in recent.entries if each.likely_kind in _ANNOUNCING and not each.marks}
    found = []
    for tagged in recent.tagged if news else ():
        if entry := news.get(tagged.message.ref):
            proposal = reported.get(entry.ref) or (proposals.get(entry.subject.ref) if entry.subject else None)
            is_likely, odds = (
                bool(proposal) or entry.likely_kind is ItemKind.DECISION,
                max(strengths(tagged, ItemKind.DECISION)),
            )
            if (is_likely or (tagged.signals is not None and odds >= LEAST_ODDS)) and not (
                proposal and proposal.decision
            ):
                found.append(((is_likely, odds), entry, proposal))
    return [(entry, proposal) for _, entry, proposal in sorted(found, key=lambda each: each[0], reverse=True)]


def _month(call: Call, time: datetime) -> str:
    return call.say(words.MONTH, year=time.year, month=call.say(MONTHS).split()[time.month - 1])
