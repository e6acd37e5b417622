"""Decisions, reports of finished work and notices."""

from collections.abc import Sequence
from dataclasses import dataclass

from yoriai.bot.digest import cues
from yoriai.bot.digest.channel import Channel
from yoriai.bot.digest.likeness import content_words, fold
from yoriai.bot.digest.model import News, Proposal, Quote, Standing
from yoriai.bot.digest.post import Post
from yoriai.bot.digest.stances import Proposed
from yoriai.bot.domain.discussion import Mark
from yoriai.bot.domain.tagged import TaggedSentence
from yoriai.classifier.labels import Label

_PROPOSALS_COMPARED = 30
_WELL_NOTICED = 3
_TELLING = frozenset({Label.EXPERIENCE, Label.INFORMATION, Label.SUGGESTION})


@dataclass(frozen=True, slots=True)
class Report:
    channel: Channel
    post: Post
    quote: Quote
    proposal: Quote | None


def reports_in(channel: Channel, proposed: Sequence[Proposed]) -> list[Report]:
    """The period's reports and notices, each with the earlier proposal that it is about, if one is found."""
    reports = []
    passed = 0
    for post in channel.current if not channel.is_poll else ():
        sentence = next(filter(_is_news, post.sentences), None)
        if sentence is None or channel.marked(post, Mark.DECIDED):
            continue
        while passed < len(proposed) and proposed[passed].post.index < post.index:
            passed += 1
        quote = channel.quote(post, sentence)
        earlier = proposed[max(0, passed - _PROPOSALS_COMPARED) : passed]
        reports.append(Report(channel, post, quote, _subject(post, quote, earlier)))
    return reports


def _is_news(sentence: TaggedSentence) -> bool:
    labels, words = sentence.labels, sentence.text
    if Label.QUESTION in labels or Label.DISAGREE in labels or (labels and _TELLING.isdisjoint(labels)):
        return False
    if Label.SUGGESTION in labels:
        found = cues.NOTICE.found_in(words) and not cues.PROPOSING.found_in(words)
    else:
        found = cues.FINISHED.found_in(words) or cues.NOTICE.found_in(words)
    return found and not cues.LONG_AGO.found_in(words)


def _subject(post: Post, quote: Quote, earlier: Sequence[Proposed]) -> Quote | None:
    words = {word for word in content_words(quote.whole) if len(word) > 1}
    replied = {link.target for link in post.targets if link.aimed or post.message.reply_to == link.target.message.id}
    for each in reversed(earlier):
        if each.post in replied:
            return each.quote
    for each in reversed(earlier):
        shared = sum(word in each.quote.whole.lower() for word in words)
        if (shared >= 2 and shared * 2 >= len(words)) or (shared and each.post.conversation == post.conversation):
            return each.quote
    return None


def rank_news(
    channels: Sequence[Channel], reports: Sequence[Report], proposals: Sequence[Proposal]
) -> tuple[News, ...]:
    """Decisions first. A report on a supported or divided proposal is shown there instead."""
    by_ref = {proposal.ref: proposal for proposal in proposals}
    decided_now = {
        post.message.ref
        for channel in channels
        for post in channel.posts
        if (when := channel.marked(post, Mark.DECIDED)) and channel.period.holds(when)
    }
    news = [News(each.quote, front=True, decided=True, proposal=None) for each in proposals if each.ref in decided_now]
    beside = {each.report for each in proposals if each.standing in (Standing.SUPPORTED, Standing.DIVIDED)}
    firsts = [group[0] for group in fold(reports, lambda report: report.quote.whole) if group[0].quote not in beside]
    for report in sorted(firsts, key=_interest, reverse=True):
        proposal = report.proposal if report.proposal and report.proposal.ref in by_ref else None
        if proposal or _names_its_subject(report):
            front = bool(proposal) or _addresses_everyone(report)
            news.append(News(report.quote, front=front, decided=False, proposal=proposal))
    return tuple(sorted(news, key=lambda each: not each.front))


def _names_its_subject(report: Report) -> bool:
    return len(content_words(report.quote.whole)) >= 2


def _addresses_everyone(report: Report) -> bool:
    """Not a step in someone's troubleshooting, nor the answer to a question."""
    aside = report.post.is_reply or cues.leans_on_context(report.quote.whole)
    return not aside or _noticed_by(report) >= _WELL_NOTICED


def _interest(report: Report) -> tuple[bool, int, float]:
    return report.proposal is not None, _noticed_by(report), report.post.recency


def _noticed_by(report: Report) -> int:
    post = report.post
    people = {member for each in post.message.reactions for member in each.members}
    people |= {response.source.author for response in post.responses}
    return sum(report.channel.counts(member) for member in people - {post.author})
