"""Finds the items of a period, and makes an entry of each."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from yoriai.bot.digest import claims
from yoriai.bot.digest.claims import ASKING, LIKELY, Case
from yoriai.bot.digest.contents import Entry, Quote, Side, Standing
from yoriai.bot.digest.excerpts import excerpt, form_lines, shown_sentence
from yoriai.bot.digest.repeats import fold
from yoriai.bot.digest.timeline import CARRY_OVER, Timeline
from yoriai.bot.domain.discussion import Mark, decision_in
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.classifier.items.appraisal import Chances
from yoriai.classifier.items.worth import WAITS
from yoriai.classifier.labels import LABELS, ItemKind, Label

NOTICED = 0.3
"""A post with less chance than this of holding any item is not looked at."""
WORTH_A_LINE = 0.45
QUIET = 15
"""With fewer posts in the period, every clear question and proposal has room."""
CLEAR = 0.6
MIN_BACKERS = 2
DIVIDING_SHARE = 0.25
"""Of those who took a side."""


class Found(NamedTuple):
    """An entry, with what choosing a page needs to know of it."""

    entry: Entry
    chance: float
    """That it is worth a line."""
    run: tuple[int, int]
    conversation: tuple[int, int]


class _Item(NamedTuple):
    case: Case
    quote: Quote
    subject: Quote | None
    conversation: int
    kind: ItemKind
    likely_kind: ItemKind
    waiting: bool


def find_entries(timelines: Sequence[Timeline], most: int | None) -> tuple[list[Found], list[Quote]]:
    """The period's entries by rank, and every question that waits."""
    quiet = sum(len(timeline.current) for timeline in timelines) < QUIET
    ranks = sorted(
        rank for each in timelines if most and each.tagged for rank in each.appraisal.ranks[each.current].tolist()
    )
    least = ranks[-most] if most and len(ranks) > most else 0
    items = [item for each in timelines if each.tagged for item in _items(each, each.current * quiet, least)]
    items.sort(key=lambda item: item.quote.time.timestamp() if item.quote.time else 0)
    groups = fold([item for item in items if _presence(item)], _likeness)
    found = sorted(map(_found, groups), key=lambda each: -each.entry.rank)
    return found, [item.quote for item in items if item.waiting and item.likely_kind is ItemKind.QUESTION]


def entries_of(timeline: Timeline, posts: Sequence[int]) -> list[Entry]:
    """Those of some posts alone, unfolded, with every clear question and proposal among them."""
    return [_found([item]).entry for item in _items(timeline, posts) if item.case.post in posts]


def _items(timeline: Timeline, roomy: Sequence[int], least_rank: float = 0) -> Iterator[_Item]:
    """Among the `roomy` posts, a clear question or proposal is an item whatever its worth."""
    appraisal = timeline.appraisal
    responses, conversations = appraisal.responses(), appraisal.conversations()
    judged = appraisal.sentences.owners[(appraisal.sentences.scores == 1).any(axis=1)].tolist()
    marked = [appraisal.threads.positions.get(message, -1) for message in timeline.discussion.marks]
    plain = {post: kind for post in {*judged, *marked} - {-1} if (kind := _said_kind(timeline, post))}
    plain = {post: kind for post in roomy if (kind := _clear_kind(timeline, post))} | plain
    noticed = (appraisal.table.max(axis=1) >= NOTICED) & (
        (appraisal.ranks >= least_rank) | (appraisal.table[:, WAITS] >= claims.SURE_WAITING)
    )
    posts = {*np.flatnonzero(noticed).tolist(), *plain} - timeline.hidden
    posts -= set(timeline.results.values())
    subjects = {post: root for post in posts if (root := timeline.subject_of(post)) is not None}
    telling, forms = appraisal.telling(sorted({*posts, *subjects.values()})), form_lines(timeline.tagged)
    for post in sorted(posts):
        tagged, weights = timeline.tagged[post], telling[post]
        case = Case(timeline, post, appraisal.chances(post), responses.get(post, ()), plain.get(post))
        kind, likely = claims.kinds(case)
        if case.plain in ASKING:
            column = LABELS.index(ASKING[case.plain])
            weights = [
                (weight + each.scores[column]) / 2 for weight, each in zip(weights, tagged.sentences, strict=False)
            ]
        if forms and likely is ItemKind.QUESTION and _asks_only_in(tagged, forms):
            continue
        if text := excerpt(tagged, weights, forms):
            about = subjects.get(post)
            opening = about is not None and excerpt(timeline.tagged[about], telling[about], forms, limit=0)
            subject = timeline.quote(about, opening) if about is not None and opening else None
            waiting = claims.waits(case, likely)
            yield _Item(
                case,
                timeline.quote(post, text),
                subject,
                conversations[post],
                likely if waiting else kind,
                likely,
                waiting,
            )


def _said_kind(timeline: Timeline, post: int) -> ItemKind | None:
    """By a moderator's mark or correction."""
    said = [kind for kind, label in ASKING.items() if timeline.tagged[post].verdict(label) > 0]
    chances = timeline.appraisal.chances(post)
    if decision_in(timeline.marks(post)):
        return ItemKind.NEWS if chances.announces > chances.proposal + chances.question else ItemKind.PROPOSAL
    if Mark.DONE in timeline.marks(post):
        return ItemKind.TASK
    return max(said, key=lambda kind: getattr(chances, kind), default=None)


def _clear_kind(timeline: Timeline, post: int) -> ItemKind | None:
    """A sentence surely asks or proposes, and the post is not advice or a side taken on another."""
    tagged, chances = timeline.tagged[post], timeline.appraisal.chances(post)
    labels = {label for each in tagged.sentences for label in each.labels if each.scores[LABELS.index(label)] >= CLEAR}
    responds = sum(lead.answers + lead.supports + lead.objects for lead in tagged.leads) >= 0.5
    clear = [kind for kind, label in ASKING.items() if label in labels and not responds]
    kind = max(clear, key=lambda kind: getattr(chances, kind), default=None)
    return kind if kind and chances.news + chances.task < max(getattr(chances, kind), NOTICED) else None


def _asks_only_in(tagged: TaggedMessage, forms: set[str]) -> bool:
    pasted = [sentence.text in forms for sentence in tagged.sentences]
    return any(pasted) and all(
        is_pasted for is_pasted, each in zip(pasted, tagged.sentences, strict=True) if Label.QUESTION in each.labels
    )


def _likeness(item: _Item) -> tuple[str, Hashable]:
    """What a person has marked stays apart from any other post in the same words."""
    return item.quote.text, item.quote.ref if item.case.timeline.marks(item.case.post) else item.likely_kind


def _presence(item: _Item) -> float:
    """How far it belongs to the period: wholly if posted, decided or still waiting in it, or by the talk since."""
    timeline, post, period = item.case.timeline, item.case.post, item.case.timeline.period
    marks, result = timeline.marks(post), timeline.results.get(post)
    settled = decision_in(marks) or marks.get(Mark.DONE)
    if period.holds(item.quote.time) or (settled and period.holds(settled.at)):
        return 1
    if result is not None and period.holds(timeline.messages[result].time):
        return 1
    if item.waiting:
        return period.within(item.quote.time, CARRY_OVER)
    later = {*timeline.replies.get(post, ()), *(each.post for each in item.case.responses if each.chance >= 0.5)}
    return sum(period.holds(timeline.messages[each].time) for each in later) / (len(later) + 0.5)


def _found(group: Sequence[_Item]) -> Found:
    # Of several askers, show the one who got an answer.
    lead = next((item for item in group if not item.waiting), group[0])
    timeline, post, _, responses, plain = lead.case
    chances = Chances(*map(max, zip(*(item.case.chances for item in group), strict=True)))
    repeaters = {item.quote.author for item in group if timeline.counts(item.quote.author, post)}
    presence, marks = max(map(_presence, group)), timeline.marks(post)
    chance = (1 if plain else chances.worth_a_line) * presence
    just_decided = presence == 1 and decision_in(marks) is not None
    responders = {timeline.messages[each.post].author for each in responses if each.chance >= 0.5}
    responders |= {timeline.messages[reply].author for reply in timeline.replies.get(post, ())}
    entry = Entry(
        lead.quote,
        lead.kind,
        lead.likely_kind,
        rank=chance + 2 * chances.needed * presence + min(len(repeaters), 4) / 4 + 3 * just_decided,
        worth_a_line=chance >= WORTH_A_LINE,
        waiting=lead.waiting,
        subject=lead.subject,
        reception=timeline.reception(post),
        first_post=timeline.is_first_post(post),
        repeats=len(repeaters),
        took_part=1 + len(repeaters | {member for member in responders if timeline.counts(member, post)}),
        marks=marks,
    )
    if post in timeline.results:
        entry = replace(
            entry, outcome=next(iter(claims.quoted(timeline, [timeline.results[post]], ItemKind.DECISION)), None)
        )
    if lead.likely_kind is ItemKind.QUESTION and responses:
        answer, likely_answer = claims.answers(lead.case, lead.kind)
        entry = replace(entry, answer=answer, likely_answer=likely_answer)
    elif lead.likely_kind is ItemKind.PROPOSAL:
        entry = _as_proposal(entry, [lead.case, *(item.case for item in group if item is not lead)])
    run = int(timeline.appraisal.threads.runs[post])
    return Found(entry, chance, (id(timeline), run), (id(timeline), lead.conversation))


def _as_proposal(entry: Entry, cases: Sequence[Case]) -> Entry:
    timeline, responses = cases[0].timeline, cases[0].responses
    support, opposition = claims.sides(cases, entry.kind)
    sided = {quote.ref.id for side in (opposition, support) for quote in side.counted + side.likely}
    sure = [each.post for each in responses if each.chance >= LIKELY]
    neutral = [post for post in sure if timeline.messages[post].id not in sided]
    news = (post for post in sure if timeline.appraisal.chances(post).announces >= claims.SURE_KIND)
    report = next(iter(claims.quoted(timeline, news, ItemKind.NEWS)), None)
    evidence = tuple(
        timeline.quote(post, text)
        for post in sure
        for index, sentence in enumerate(timeline.tagged[post].sentences if timeline.messages[post].id in sided else ())
        if Label.EXPERIENCE in sentence.confident and (text := shown_sentence(timeline.tagged[post], index))
    )
    return replace(
        entry,
        support=support,
        opposition=opposition,
        others=tuple(claims.quoted(timeline, neutral, "answers")),
        evidence=evidence,
        report=report,
        standing=_standing(entry, support, opposition, report),
    )


def _standing(entry: Entry, support: Side, opposition: Side, report: Quote | None) -> Standing:
    if entry.decision:
        return Standing.DECIDED
    if opposition.people and opposition.people >= DIVIDING_SHARE * (support.people + opposition.people):
        return Standing.DIVIDED
    if support.people >= MIN_BACKERS:
        return Standing.SUPPORTED
    if report:
        return Standing.REPORTED
    return Standing.SILENT if entry.waiting and not entry.reception.reactors else Standing.OPEN
