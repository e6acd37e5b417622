"""Which proposals are on the table, and where each one stands."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from yoriai.bot.digest import cues
from yoriai.bot.digest.channel import MAX_RUN, Channel
from yoriai.bot.digest.excerpts import with_its_subject
from yoriai.bot.digest.likeness import fold
from yoriai.bot.digest.merit import deserves_front, is_advice, proposal_doubts
from yoriai.bot.digest.model import Proposal, Quote, Side, Standing
from yoriai.bot.digest.period import DAY, JUST_NOW
from yoriai.bot.digest.post import EXCHANGE_GAP, Post
from yoriai.bot.digest.stances import Proposed, responses_to, sides
from yoriai.bot.digest.voices import evidence, objection_unanswered, other_replies
from yoriai.bot.domain.discussion import Mark
from yoriai.bot.domain.messages import MessageRef
from yoriai.classifier.labels import Label, LinkKind

MIN_BACKERS = 2
DIVIDING_SHARE = 0.25
"""Of those who took a side. Fewer objectors are still shown, under a supported proposal."""
MIN_VOTES = 7
"""With fewer, a poll's statement is given no standing."""


class _Ranked(NamedTuple):
    proposal: Proposal
    conversation: tuple[int, str]
    rank: tuple[float, ...]


def proposed_in(channel: Channel) -> list[Proposed]:
    """The posts that propose something and have not been withdrawn. In a poll, that is every statement."""
    standing: defaultdict[str, list[Post]] = defaultdict(list)
    for post in channel.posts:
        own = standing[post.author]
        withdrawn = _withdrawn_by(post, own) if post.author and own and post.says(cues.WITHDRAWAL) else None
        if withdrawn and not channel.marked(withdrawn, Mark.DECIDED):
            own.remove(withdrawn)
        elif post.quotable and (_proposes(post) or channel.is_poll or channel.marked(post, Mark.DECIDED)):
            own.append(post)
    posts = sorted((post for own in standing.values() for post in own), key=lambda post: post.index)
    return [Proposed(channel, post, _quote(channel, post), responses_to(post)) for post in posts]


def _quote(channel: Channel, post: Post) -> Quote:
    if channel.is_poll:  # People voted on the whole statement.
        return channel.quote(post, post.sentences[0], post.sentences[-1])
    return with_its_subject(channel, post, post.best(Label.SUGGESTION))


def _proposes(post: Post) -> bool:
    """A wish to know, a notice and the writer's own plan can all be labelled as suggestions."""
    if Label.SUGGESTION not in post.labels:
        return False
    words = post.best(Label.SUGGESTION).text
    if cues.ME_TOO.found_in(words):
        return False
    return cues.PROPOSING.found_in(words) or not (cues.NOTICE.found_in(words) or cues.OWN_PLAN.found_in(words))


def _withdrawn_by(post: Post, own: list[Post]) -> Post | None:
    targets = {link.target for link in post.targets}
    recent = own[:-11:-1]
    named = [each for each in recent if each in targets]
    nearby = [each for each in recent if each.conversation == post.conversation]
    return next(iter(named or nearby or (recent if not targets and post.says(cues.A_PROPOSAL) else ())), None)


def rank_proposals(proposed: Sequence[Proposed], reports: Mapping[MessageRef, Quote]) -> tuple[Proposal, ...]:
    """Section by section, best first. `reports` holds the report of finished work on each proposal that has one."""
    taking_part = {channel: _people_by_conversation(channel) for channel in {each.channel for each in proposed}}
    # A poll's statements were voted on one by one, so their tallies cannot be merged.
    # One added word, such as "ban", can turn a proposal into its opposite.
    groups = fold(proposed, lambda each: "" if each.channel.is_poll else each.quote.whole, may_add_words=False)
    ranked = [
        each
        for group in groups
        if _is_current(group, reports) and (each := _assess(group, reports, taking_part[group[0].channel]))
    ]
    ranked.sort(key=lambda each: each.rank, reverse=True)
    proposals = _one_a_conversation(ranked)
    order = list(Standing)
    return tuple(sorted(proposals, key=lambda proposal: (order.index(proposal.standing), not proposal.front)))


def _people_by_conversation(channel: Channel) -> Mapping[str, set[str]]:
    people = defaultdict(set)
    for post in channel.posts:
        people[post.conversation].update([post.author] if channel.counts(post.author) and not post.hidden else [])
    return people


def _is_current(group: list[Proposed], reports: Mapping[MessageRef, Quote]) -> bool:
    """Made, answered, decided or reported on in the period; or its first day, and so its silence, ended in it."""
    period = group[0].channel.period
    return any(
        period.holds(each.post.time, grace=DAY * (not each.responses))
        or any(period.holds(response.source.time) for response in each.responses)
        or period.holds(each.channel.marked(each.post, Mark.DECIDED))
        or (each.quote.ref in reports and period.holds(reports[each.quote.ref].time))
        for each in group
    )


def _assess(
    group: list[Proposed], reports: Mapping[MessageRef, Quote], people: Mapping[str, set[str]]
) -> _Ranked | None:
    lead = group[0]
    channel, post = lead.channel, lead.post
    marks = {mark for each in group for mark in each.channel.discussion.marks.get(each.post.message.id, ())}
    support, opposition = sides(group)
    advice = is_advice(post, lead.quote.whole, backed=support.people >= MIN_BACKERS)
    resolved = Mark.RESOLVED in marks and Label.QUESTION not in post.labels
    if (advice or resolved) and Mark.DECIDED not in marks:
        return None
    if Mark.MISCOUNTED in marks:
        support, opposition = (Side(likely=side.counted + side.likely) for side in (support, opposition))
    report = next((reports[each.quote.ref] for each in group if each.quote.ref in reports), None)
    standing = Standing.DECIDED if Mark.DECIDED in marks else _standing(group, support, opposition, report)
    latest = group[-1].post.time
    new = channel.period.within(latest, DAY) and not channel.is_poll
    repeaters = {each.post.author for each in group if each.channel.counts(each.post.author)} - {post.author}
    took_part = max(
        len(people[post.conversation] | repeaters), support.people + opposition.people + (not channel.is_poll)
    )
    doubts = proposal_doubts(post, lead.quote.whole)
    sided = support.people + opposition.people + len(repeaters)
    front = (
        deserves_front(doubts, group[-1].post, channel, sided if sided >= MIN_BACKERS else 0)
        or support.by_reply + opposition.by_reply >= MIN_BACKERS
    )
    if not (front or sided or Mark.DECIDED in marks) and _only_chimes_in(post):
        return None
    if channel.is_poll:
        front = standing is not Standing.OPEN or channel.period.within(latest, DAY)
    proposal = Proposal(
        lead.quote,
        front=front,
        standing=standing,
        in_passing=not front and not channel.is_poll and standing is not Standing.DECIDED,
        new=new,
        first_post=channel.is_first_post(post) and not channel.is_poll,
        also_proposing=len(repeaters),
        took_part=took_part,
        support=support,
        opposition=opposition,
        objection_unanswered=objection_unanswered(group, opposition),
        evidence=evidence(group, support, opposition),
        replies=other_replies(group, support, opposition, report),
        report=report,
        miscounted=Mark.MISCOUNTED in marks,
        voted=channel.is_poll,
    )
    return _Ranked(proposal, (id(channel), post.conversation), _rank(proposal, doubts, group))


def _only_chimes_in(post: Post) -> bool:
    """As in "I agree! We could all go then": part of its support for another proposal."""
    return any(link.sure and link.kind is LinkKind.SUPPORTS for link in post.targets)


def _standing(group: list[Proposed], support: Side, opposition: Side, report: Quote | None) -> Standing:
    if group[0].channel.is_poll:
        return _poll_standing(support.people, opposition.people)
    if opposition.people and opposition.people >= DIVIDING_SHARE * (support.people + opposition.people):
        return Standing.DIVIDED
    if support.people >= MIN_BACKERS:
        return Standing.SUPPORTED
    if report:
        return Standing.REPORTED
    return Standing.SILENT if len(group) == 1 and _met_with_silence(group[0]) else Standing.OPEN


def _poll_standing(agreeing: int, disagreeing: int) -> Standing:
    votes = agreeing + disagreeing
    if votes < MIN_VOTES:
        return Standing.OPEN
    if min(agreeing, disagreeing) >= DIVIDING_SHARE * votes:
        return Standing.DIVIDED
    return Standing.SUPPORTED if agreeing > disagreeing else Standing.OPPOSED


def _met_with_silence(proposed: Proposed) -> bool:
    channel, post = proposed.channel, proposed.post
    if post.time is None or not post.author or channel.period.within(post.time, DAY):
        return False
    reacted = any(
        each.unnamed or set(each.members) - {post.author} for own in post.run for each in own.message.reactions
    )
    answered = any(not each.source.same_author(post) for own in post.run for each in own.responses)
    return not (reacted or answered or channel.unread_after(post) or _talk_went_on(channel, post))


def _talk_went_on(channel: Channel, post: Post) -> bool:
    """In the middle of an exchange, whoever speaks next may well be responding, though no link was found."""
    following = channel.posts[post.index + 1 : post.index + 1 + MAX_RUN]
    return post.is_mid_conversation and any(
        not each.same_author(post) and post.is_within(EXCHANGE_GAP, each) for each in following
    )


def _rank(proposal: Proposal, doubts: int, group: list[Proposed]) -> tuple[float, ...]:
    backers, objectors = proposal.support.people, proposal.opposition.people
    if proposal.voted:
        # Nearly everyone takes part in every statement, so the tally itself says more.
        divided = proposal.standing is Standing.DIVIDED
        return (True, min(backers, objectors) if divided else abs(backers - objectors), backers)
    latest = group[-1].post
    recency = latest.recency
    clear = proposal.standing not in (Standing.OPEN, Standing.SILENT)
    if not clear and group[0].channel.period.within(latest.time, JUST_NOW) and group[0].channel.counts(latest.author):
        return (False, True, True, recency)
    return (clear, False, proposal.front, proposal.took_part, backers, len(proposal.support.likely), -doubts, recency)


def _one_a_conversation(ranked: list[_Ranked]) -> list[Proposal]:
    """Only a conversation's leading proposal stands on the first page, and beside it one made in the last day."""
    taken: set[tuple[tuple[int, str], bool]] = set()
    proposals = []
    for each in ranked:
        proposal = each.proposal
        slot = (each.conversation, proposal.new and proposal.standing is Standing.OPEN)
        if proposal.front and proposal.standing not in (Standing.DECIDED, Standing.REPORTED):
            if slot in taken:
                proposal = replace(proposal, front=False)
            taken.add(slot)
        proposals.append(proposal)
    return proposals
