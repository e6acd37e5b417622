"""Puts on record what became of a proposal. Only a moderator does."""

from dataclasses import replace
from datetime import timedelta

from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.chat.decisions import may_state
from yoriai.bot.domain.discussion import OUTCOMES, Mark, Marking
from yoriai.bot.domain.quotes import one_line, shortened
from yoriai.bot.domain.views import Choice, Field, Form, Item, Section, Text, View
from yoriai.bot.runtime.listing import quote_of, strengths
from yoriai.bot.store import involvement, marks, messages
from yoriai.bot.store.messages import Stored
from yoriai.bot.wording import corrections
from yoriai.bot.wording import records as words
from yoriai.bot.wording.digest import VERDICTS
from yoriai.bot.wording.replies import UNDO
from yoriai.classifier.labels import ItemKind

LONGEST_RESULT = 200
MOST_CANDIDATES = 6
JUST_NOW = timedelta(hours=1)
"""For so long a moderator's latest decision can be given its result from that message's own menu."""
_VERBS = {
    Mark.DECIDED: "adopt(?:ed)?|decided|approved?|決定|採用|可決|承認",
    Mark.REJECTED: "reject(?:ed)?|declined?|見送り|否決|却下|不採用",
    Mark.WITHDRAWN: "withdrawn?|取り?下げ|撤回",
}
_NONE = "none"


async def decide(call: Call) -> View:
    stored = await _moderated(call)
    if call.verb("outcome", {True: "result|結果"}) == (True, ""):
        proposal = await awaiting_a_result(call, stored)
        if proposal is None:
            raise RefusalError(words.NO_DECISION_YET)
        return await name_result(call, str(stored.id), str(proposal.id))
    outcome, typed = call.verb("outcome", _VERBS)
    return await record(call, stored, outcome or Mark.DECIDED, typed)


async def confirm(call: Call, row_id: str, proposal_id: str | None = None) -> View:
    """An offer: a message that states a decision, and perhaps the proposal that it settles."""
    stored = await _moderated(call, row_id)
    if proposal_id is None:
        return await record(call, stored, Mark.DECIDED)
    return await name_result(call, row_id, proposal_id)


async def name_result(call: Call, row_id: str, proposal_id: str) -> View:
    result, proposal = await _moderated(call, row_id), await _moderated(call, proposal_id)
    outcome, marking = await _present(call, proposal)
    return await record(call, proposal, outcome, marking.words if marking else "", result)


async def awaiting_a_result(call: Call, result: Stored) -> Stored | None:
    """The proposal that this moderator has just decided in the same channel."""
    found = await call.records([result.channel], OUTCOMES)
    own = (each for each in found if each.marking.member == call.member and each.row_id != result.id)
    latest = next(own, None)
    if latest is None or call.core.now() - latest.marking.at > JUST_NOW:
        return None
    async with call.core.database.read() as db:
        proposal = await messages.by_id(db, latest.row_id)
    return proposal if proposal and may_state(result, proposal) else None


async def open_form(call: Call, row_id: str) -> Form:
    stored = await _moderated(call, row_id)
    outcome, marking = await _present(call, stored)
    outcomes = tuple(Choice(each, call.say(VERDICTS[each]), each is outcome) for each in OUTCOMES)
    typed, named = (marking.words, marking.result) if marking else ("", None)
    proposal = shortened(quote_of(stored).text, 90)
    fields = [
        Field("outcome", call.say(words.OUTCOME), proposal, outcomes),
        Field(
            "words", call.say(words.RESULT_IN_WORDS), call.say(words.RESULT_EXAMPLE), text=typed, longest=LONGEST_RESULT
        ),
    ]
    if candidates := await _candidates(call, stored, named):
        choices = [
            Choice(
                str(each.id),
                shortened(quote_of(each, ItemKind.DECISION).text, 70),
                each.message.id == named,
            )
            for each in candidates
        ]
        none = Choice(_NONE, call.say(words.NO_SUCH_MESSAGE), not any(each.selected for each in choices))
        fields.append(Field("result", call.say(words.RESULT_AS_MESSAGE), choices=(none, *choices)))
    submit, cancel = call.say(corrections.SAVE), call.say(corrections.CANCEL)
    return Form(call.say(words.FORM_TITLE), f"outcome:{stored.id}", tuple(fields), submit, cancel)


async def save_form(call: Call, row_id: str) -> View:
    stored, chosen = await _moderated(call, row_id), call.answer("result")
    result = await _moderated(call, chosen) if chosen not in ("", _NONE) else None
    outcome = next((each for each in OUTCOMES if each == call.answer("outcome")), Mark.DECIDED)
    return await record(call, stored, outcome, call.answer("words"), result, keeps_result=False)


async def record(
    call: Call,
    stored: Stored,
    outcome: Mark,
    typed: str = "",
    result: Stored | None = None,
    *,
    keeps_result: bool = True,
) -> View:
    """Its answer quotes nobody, as a forum shows it to all."""
    if len(typed := one_line(typed)) > LONGEST_RESULT:
        raise RefusalError(words.RESULT_TOO_LONG, limit=LONGEST_RESULT)
    if result and not may_state(result, stored):
        raise RefusalError(words.RESULT_ELSEWHERE)
    earlier_outcome, earlier = await _present(call, stored)
    marking = Marking(call.core.now(), call.member, typed, result.message.id if result else None)
    if earlier and earlier_outcome is outcome:  # Adding the result does not move the date.
        marking = replace(marking, at=earlier.at)
        if keeps_result:
            marking = replace(marking, words=typed or earlier.words, result=marking.result or earlier.result)
    async with call.core.database.write() as db:
        if marking != earlier or earlier_outcome is not outcome:
            await marks.set_mark(db, stored.channel, stored.message.id, outcome, marking)
        if result:
            await marks.clear_marks(db, result.channel, result.message.id, OUTCOMES)
    has_result, url = bool(marking.words or marking.result), stored.message.url
    link = (Section("", (Item((Text(call.say(words.THE_PROPOSAL), url),)),)),) if result and url else ()
    return View(
        lead=call.say(
            words.RECORDED_WITH_RESULT if has_result else words.RECORDED_AS, verdict=call.say(VERDICTS[outcome])
        ),
        sections=link,
        footer="" if has_result else call.typed_hint(words.RESULT_BY_COMMAND),
        buttons=(
            call.button(words.CHANGE_RESULT if has_result else words.ADD_RESULT, f"form-outcome:{stored.id}"),
            call.button(UNDO, f"take-back:{stored.id}:{outcome}"),
        ),
    )


async def _moderated(call: Call, row_id: str | None = None) -> Stored:
    stored = await call.message(row_id)
    await call.require_moderator(stored.message.place)
    async with call.core.database.read() as db:
        if await marks.is_hidden(db, stored.channel, stored.message):
            raise RefusalError(words.IS_HIDDEN)
    return stored


async def _present(call: Call, stored: Stored) -> tuple[Mark, Marking | None]:
    async with call.core.database.read() as db:
        its = await marks.marks_of(db, stored.channel, stored.message)
    return next(((each, its[each]) for each in OUTCOMES if each in its), (Mark.DECIDED, None))


async def _candidates(call: Call, proposal: Stored, named: str | None) -> list[Stored]:
    """The later messages that sound most like a decision, oldest first."""
    async with call.core.database.read() as db:
        near = await messages.by_ids(db, proposal.channel, await involvement.around(db, proposal.id))
        marked = await marks.marks_on(db, proposal.channel, [each.message for each in near])
    position = next((at for at, each in enumerate(near) if each.id == proposal.id), len(near))
    later = [
        each
        for at, each in enumerate(near)
        if (at > position or each.message.id == named)
        and each.tagged.sentences
        and Mark.HIDDEN not in marked.get(each.message.id, {})
    ]
    best = sorted(
        later, key=lambda each: (each.message.id == named, max(strengths(each.tagged, ItemKind.DECISION)), each.id)
    )
    allowed = await call.quoting.allowed([each.message for each in best[-MOST_CANDIDATES:]])
    return [each for each in later if each.message in allowed]
