"""The rules of honesty: what an entry may claim, given the models' chances and what people have said.

An entry with no claim is still useful, and one with a false claim costs trust. Each threshold is chosen on communities
that the models had not seen: see `docs/items.md`.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yoriai.bot.digest.contents import Quote, Side
from yoriai.bot.digest.excerpts import response_excerpt
from yoriai.bot.digest.timeline import Timeline
from yoriai.bot.domain.discussion import Mark, is_settled
from yoriai.bot.domain.emojis import THUMBS_DOWN, THUMBS_UP
from yoriai.classifier.items.appraisal import Chances, Response
from yoriai.classifier.labels import ItemKind, Label

SURE_KIND, SURE_WAITING, SURE_ANSWER = 0.75, 0.7, 0.87
SURE_BACKER, SURE_OBJECTOR = 0.7, 0.75
"""Of the chance of that side, times the chance that the post is a proposal at all."""
LIKELY, LIKELY_ANSWER = 0.4, 0.55
"""From here a reply may be quoted as a plain reply."""
ENDS_A_WAIT = 0.4
"""No silence is claimed after a reply with this chance of being a response."""
DOUBT = 0.25
"""A reply with this chance of objecting is shown beside any support."""

ASKING = {ItemKind.QUESTION: Label.QUESTION, ItemKind.PROPOSAL: Label.SUGGESTION}
"""The kinds that can wait, each with the label by which a moderator confirms it or rules it out."""


class Case(NamedTuple):
    """A post, with the models' view of it and of what may respond to it."""

    timeline: Timeline
    post: int
    chances: Chances
    responses: Sequence[Response]
    plain: ItemKind | None
    """The kind that is beyond doubt: a moderator said so, or it stands out in a quiet period."""


def kinds(case: Case) -> tuple[ItemKind, ItemKind]:
    """The kind that may be named, and the likeliest."""
    if case.plain:
        return case.plain, case.plain
    tagged, chances = case.timeline.tagged[case.post], case.chances
    possible = dict(zip(ItemKind, chances, strict=False))
    for kind in (kind for kind, label in ASKING.items() if tagged.verdict(label) < 0):
        possible[ItemKind.TOPIC] += possible.pop(kind)
    likely = max(possible, key=possible.__getitem__)
    if likely in (ItemKind.NEWS, ItemKind.DECISION):
        return ItemKind.NEWS if chances.announces >= SURE_KIND else ItemKind.TOPIC, likely
    return likely if likely in ASKING and possible[likely] >= SURE_KIND else ItemKind.TOPIC, likely


def waits(case: Case, kind: ItemKind) -> bool:
    """A reaction ends no wait. Nor does "me too" or "I'll check" end a question's, as neither answers."""
    timeline, post = case.timeline, case.post
    author = timeline.messages[post].author
    if kind not in ASKING or not (case.plain or case.chances.waits >= SURE_WAITING) or not author:
        return False
    if timeline.unread_after(post) or is_settled(timeline.marks(post)):
        return False
    if Mark.TASK in timeline.marks(post):  # Someone has it in hand, and is not to be nagged in public.
        return False
    if kind is ItemKind.PROPOSAL and any(
        timeline.messages[at].author != author for at in timeline.replies.get(post, ())
    ):
        return False
    sides_count = kind is ItemKind.PROPOSAL
    return all(it.answers + (it.supports + it.objects) * sides_count < ENDS_A_WAIT for it in case.responses)


def answers(case: Case, kind: ItemKind) -> tuple[Quote | None, Quote | None]:
    """The answer, if the question and the answer are both sure; or else a reply that may be one."""
    # Among equally sure answers the first is the least likely to lean on others.
    ranked = sorted(case.responses, key=lambda each: -min(each.answers, 0.95))
    for response in (each for each in ranked if each.answers >= LIKELY_ANSWER):
        for quote in quoted(case.timeline, [response.post], "answers"):
            return (quote, None) if kind is ItemKind.QUESTION and response.answers >= SURE_ANSWER else (None, quote)
    return None, None


def sides(cases: Sequence[Case], kind: ItemKind) -> tuple[Side, Side]:
    """Those for and against a proposal and its repeats. Each person counts once, by their latest word.

    Only a response to the proposal itself counts, so agreeing with an objection is never support.
    """
    lead = cases[0]
    may_count = kind is ItemKind.PROPOSAL and not any(
        Mark.MISCOUNTED in each.timeline.marks(each.post) for each in cases
    )
    stances = [stance for case in cases for stance in _stances(case, lead)]
    latest: dict[str, _Stance] = {}
    for stance in sorted(stances, key=lambda each: each.quote.time.timestamp() if each.quote.time else 0):
        earlier = latest.get(stance.quote.author)
        if stance.sure or (earlier and earlier.backs and not stance.backs):
            latest[stance.quote.author] = stance
    (up, more_up), (down, more_down) = (lead.timeline.reactors(lead.post, emoji) for emoji in (THUMBS_UP, THUMBS_DOWN))
    doubters = down | {stance.quote.author for stance in stances if not stance.backs}

    def side(backs: bool, reactors: set[str], unnamed: int) -> Side:
        counted = {
            member: stance.quote
            for member, stance in latest.items()
            if may_count and stance.sure and stance.backs is backs and not (backs and member in down)
        }
        # Reactions that come without names may be by the very people who replied.
        people = max(len(counted.keys() | reactors), len(reactors) + unnamed) if may_count else 0
        likely = (each.quote for each in stances if each.backs is backs and each.quote.author not in counted)
        return Side(tuple(counted.values()), people - len(counted), tuple(likely))

    return side(True, up - doubters, more_up), side(False, down - up, more_down)


def quoted(timeline: Timeline, posts: Iterable[int], signal: str) -> Iterable[Quote]:
    texts = ((post, response_excerpt(timeline.tagged[post], signal)) for post in posts if post not in timeline.hidden)
    return (timeline.quote(post, text) for post, text in texts if text)


class _Stance(NamedTuple):
    quote: Quote
    backs: bool
    sure: bool


def _stances(case: Case, lead: Case) -> Iterable[_Stance]:
    proposes = 1 if case.plain else case.chances.proposal
    for response in case.responses:
        backs = response.objects < DOUBT
        if backs and response.supports < LIKELY:
            continue
        for quote in quoted(case.timeline, [response.post], "backers" if backs else "objectors"):
            sure = (response.supports if backs else response.objects) * proposes >= (
                SURE_BACKER if backs else SURE_OBJECTOR
            )
            yield _Stance(quote, backs, sure and lead.timeline.counts(quote.author, lead.post))
