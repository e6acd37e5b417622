"""Which questions still wait, and which of them to show first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from yoriai.bot.digest import cues
from yoriai.bot.digest.channel import Channel
from yoriai.bot.digest.excerpts import with_its_subject
from yoriai.bot.digest.likeness import fold
from yoriai.bot.digest.merit import asks_outright, deserves_front, question_doubts
from yoriai.bot.digest.model import Question, Quote
from yoriai.bot.digest.period import CARRY_OVER, DAY, JUST_NOW
from yoriai.bot.digest.post import EXCHANGE_GAP, Post, Response
from yoriai.bot.domain.discussion import Mark
from yoriai.bot.domain.emojis import THUMBS_UP
from yoriai.classifier.labels import LABELS, Label, LinkKind

SHOWN = 3
"""Items a section on the first page."""
_SURELY_ASKED = 0.7
_MAX_TURNS = 8


@dataclass(frozen=True, slots=True)
class _Asked:
    """The unanswered questions in one run of posts."""

    channel: Channel
    posts: list[Post]
    quotes: list[Quote]


@dataclass(frozen=True, slots=True)
class _Ranked:
    question: Question
    rank: tuple[float, ...]
    just_asked: datetime | None
    """When it was last asked, if that was within the hour."""


def find_questions(channels: Sequence[Channel]) -> tuple[tuple[Quote, ...], tuple[Question, ...]]:
    """Every waiting question, and those to show: folded, recent enough and ranked."""
    asked = [each for channel in channels for each in _unanswered(channel)]
    waiting = tuple(
        quote
        for each in asked
        for post, quote in zip(each.posts, each.quotes, strict=True)
        if not _closed_at(each.channel, post) and not _is_a_musing(post)
    )
    recent = [open_ for each in asked if _carried(each) and (open_ := _read_as_one(each))]
    groups = [[each for each in group if not _resolved(each, group)] for group in fold(recent, _words)]
    ranked = sorted((_ranked(group) for group in groups if group), key=lambda each: each.rank, reverse=True)
    return waiting, tuple(each.question for each in _with_newest_in_sight(ranked))


def _is_a_musing(post: Post) -> bool:
    """A third of what chat has labelled as questions is thinking aloud, which waits for nothing."""
    column = LABELS.index(Label.QUESTION)
    asked = (each for each in post.sentences if Label.QUESTION in each.labels)
    return not any(each.scores[column] >= _SURELY_ASKED or asks_outright(each.text) for each in asked)


def _words(asked: _Asked) -> str:
    return asked.quotes[0].whole


def _unanswered(channel: Channel) -> list[_Asked]:
    runs: dict[int, list[Post]] = {}
    for post in channel.posts:
        if Label.QUESTION in post.labels and not post.hidden and not _answered(post):
            runs.setdefault(post.run[0].index, []).append(post)
    return [
        _Asked(channel, posts, [with_its_subject(channel, post, post.best(Label.QUESTION)) for post in posts])
        for posts in runs.values()
    ]


def _answered(question: Post) -> bool:
    return any(_clears(response) for response in question.responses)


def _clears(response: Response) -> bool:
    return response.kind is not LinkKind.OTHER and not _only_me_too(response.source)


def _read_as_one(asked: _Asked) -> _Asked | None:
    """What is left to show once the rest of the author's run, and the responses to it, are taken into account."""
    left = [index for index, post in enumerate(asked.posts) if not _settled_in_run(post) and not _echoes(post)]
    return _Asked(asked.channel, [asked.posts[i] for i in left], [asked.quotes[i] for i in left]) if left else None


def _settled_in_run(question: Post) -> bool:
    responses = question.later_responses
    later = [post for post in question.run if post.index > question.index] + [each.source for each in responses]
    if cues.SOLVED.found_in(question.words.partition(question.best(Label.QUESTION).text)[2]):
        return True
    later += _askers_later_posts(question)
    if any(post.same_author(question) and post.says(cues.SOLVED) for post in later):
        return True
    return any(_clears(each) and not _picks_out_another(each) for each in responses)


def _askers_later_posts(question: Post) -> Iterator[Post]:
    """Those of the exchange that follows, or the ones with which they come back within a day."""
    last, turn = question, question.later_turn
    for _ in range(_MAX_TURNS):
        if turn is None:
            return
        comes_back = last is question and not turn.to_others and question.is_within(DAY, turn)
        if not comes_back and not last.run[-1].is_within(EXCHANGE_GAP, turn):
            return
        yield from turn.run
        last, turn = turn, turn.later_turn


def _picks_out_another(response: Response) -> bool:
    """Whether it is plainly about a different question or proposal of the same run."""
    target = response.target
    if response.kind is not LinkKind.ANSWERS and Label.SUGGESTION in target.labels:
        return True
    return Label.QUESTION in target.labels and response.source.message.reply_to == target.message.id


def _only_me_too(post: Post) -> bool:
    telling = (sentence for sentence in post.sentences if {Label.INFORMATION, Label.SUGGESTION} & set(sentence.labels))
    return post.says(cues.ME_TOO) and all(cues.ME_TOO.found_in(sentence.text) for sentence in telling)


def _echoes(post: Post) -> bool:
    """A "me too" raises the question that it follows, and is no question of its own."""
    return any(Label.QUESTION in link.target.labels for link in post.targets) and cues.ME_TOO.found_in(
        post.best(Label.QUESTION).text
    )


def _resolved(asked: _Asked, group: list[_Asked]) -> bool:
    """A mark also covers the repeats that had been folded under it when it was set."""
    time = asked.posts[0].time
    marks = ((each, _closed_at(each.channel, post)) for each in group for post in each.posts)
    return any(when and (each is asked or time is None or time <= when) for each, when in marks)


def _closed_at(channel: Channel, post: Post) -> datetime | None:
    """Deciding a post settles its question too, unless there was a proposal in it to decide."""
    decided = None if Label.SUGGESTION in post.labels else channel.marked(post, Mark.DECIDED)
    return channel.marked(post, Mark.RESOLVED) or decided


def _carried(asked: _Asked) -> bool:
    period, time = asked.channel.period, asked.posts[-1].time
    return period.holds(time) or period.within(time, CARRY_OVER)


def _ranked(group: list[_Asked]) -> _Ranked:
    lead = group[0]
    channel, post, quote = lead.channel, lead.posts[0], lead.quotes[0]
    period, latest = channel.period, max((each.posts[-1] for each in group), key=lambda post: post.recency)
    others = {member for each in group for member in _asking(each) if each.channel.counts(member)} - {post.author}
    thumbs = {member for each in post.message.reactions if each.emoji == THUMBS_UP for member in each.members}
    raised = len(others | {member for member in thumbs if channel.counts(member) and member != post.author})
    first_post = channel.is_first_post(post)
    doubts = question_doubts(post, quote.whole) + _is_a_musing(post)
    question = Question(
        quote,
        front=bool(others) or deserves_front(doubts, latest, channel, raised),
        first_post=first_post,
        also_asking=len(others),
        sequel=lead.quotes[-1] if lead.quotes[-1].whole != quote.whole else None,
        unread_since=channel.unread_after(post),
    )
    weight = 2 * raised - doubts + (first_post and channel.counts(post.author)) + period.within(latest.time, CARRY_OVER)
    just_asked = latest.time if period.within(latest.time, JUST_NOW) else None
    return _Ranked(question, (question.front, weight, latest.recency), just_asked)


def _asking(asked: _Asked) -> set[str]:
    responses = (response for post in asked.posts[0].run for response in post.responses)
    echoes = {
        each.source.author
        for each in responses
        if each.aimed and not each.source.hidden and each.source.says(cues.ME_TOO)
    }
    return {asked.posts[0].author} | echoes


def _with_newest_in_sight(ranked: list[_Ranked]) -> list[_Ranked]:
    """Someone who has just asked finds their question on the first page. A later aside does not take its place."""
    fresh = [(each.just_asked, index) for index, each in enumerate(ranked) if each.just_asked and each.question.front]
    if fresh and (newest := max(fresh)[1]) >= SHOWN:
        ranked.insert(SHOWN - 1, ranked.pop(newest))
    return ranked
