"""Who backs a proposal and who objects. Inventing support is the worst error, so every doubt counts for less."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yoriai.bot.digest import cues
from yoriai.bot.digest.channel import Channel
from yoriai.bot.digest.excerpts import with_its_reason
from yoriai.bot.digest.model import Quote, Side
from yoriai.bot.digest.post import Post, Response
from yoriai.bot.domain.emojis import THUMBS_DOWN, THUMBS_UP
from yoriai.classifier.labels import Label, LinkKind

_NOBODY = Side()


class Proposed(NamedTuple):
    """A post that proposes something, with the responses to it and to the rest of its author's run."""

    channel: Channel
    post: Post
    quote: Quote
    responses: list[Response]


class _Stance(NamedTuple):
    channel: Channel
    post: Post
    backs: bool
    sure: bool


def responses_to(proposal: Post) -> list[Response]:
    """Other people's, to the proposal and to the posts around it that neither propose nor ask anything themselves."""
    position = proposal.run.index(proposal)
    posts = [proposal]
    for post in proposal.run[position + 1 :]:
        if post.labels & {Label.SUGGESTION, Label.QUESTION}:
            break
        posts.append(post)
    found = {
        each.source: each
        for post in reversed(posts)
        for each in post.responses
        if not each.source.same_author(proposal)
    }
    return sorted(found.values(), key=lambda response: response.source.index)


def sides(group: Sequence[Proposed]) -> tuple[Side, Side]:
    """Those for and those against a proposal and its repeats. Each person counts once, by their latest word."""
    lead = group[0]
    if not any(each.responses or each.post.message.reactions for each in group):
        return _NOBODY, _NOBODY
    stances = [stance for each in group for stance in _stances(each) if not stance.post.same_author(lead.post)]
    stances.sort(key=lambda stance: stance.post.recency)
    latest = _latest_words(stances)
    doubters = {stance.post.author for stance in latest.values() if not stance.backs}
    up, down = _reactors(group, THUMBS_UP), _reactors(group, THUMBS_DOWN)
    backing = [stance for stance in latest.values() if stance.backs and stance.post.author not in down]
    objecting = [stance for stance in latest.values() if not stance.backs]
    likely = [stance for stance in stances if not stance.sure and stance.post.author not in latest]
    return (
        _side(backing, up - down - doubters, _unnamed(lead.post, THUMBS_UP), [each for each in likely if each.backs]),
        _side(objecting, down - up, _unnamed(lead.post, THUMBS_DOWN), [each for each in likely if not each.backs]),
    )


def _latest_words(stances: Sequence[_Stance]) -> dict[str, _Stance]:
    """Each person's last sure stance, unless it is support and they seem to have objected since."""
    latest: dict[str, _Stance] = {}
    for stance in stances:
        author = stance.post.author
        if stance.sure:
            latest[author] = stance
        elif not stance.backs and author in latest and latest[author].backs:
            del latest[author]
    return latest


def _stances(proposed: Proposed) -> Iterator[_Stance]:
    channel = proposed.channel
    found = []
    for response in proposed.responses:
        post = response.source
        if response.kind is LinkKind.OBJECTS:
            if Label.DISAGREE not in post.labels and post.says(cues.FINISHED):
                continue
            found.append((post, False, response.sure))
            # Agreeing with an objection is objecting, unless it may be agreement with a counter-proposal.
            for echo in post.responses:
                if echo.kind is LinkKind.SUPPORTS and not echo.source.same_author(post):
                    plain = Label.SUGGESTION not in post.labels or echo.source.says(cues.OPPOSITION)
                    if plain:
                        found.append((echo.source, False, response.sure and echo.sure))
        elif post.says(cues.OPPOSITION):
            found.append((post, False, False))
        elif response.kind is LinkKind.SUPPORTS:
            found.append((post, True, response.sure and Label.DISAGREE not in post.labels))
    for post, backs, sure in sorted(found, key=lambda stance: stance[0].index):
        if post.quotable:
            yield _Stance(channel, post, backs, sure and channel.counts(post.author))


def _reactors(group: Sequence[Proposed], emoji: str) -> set[str]:
    return {
        member
        for each in group
        for reaction in each.post.message.reactions
        if reaction.emoji == emoji
        for member in reaction.members
        if each.channel.counts(member) and member not in (each.post.author, group[0].post.author)
    }


def _unnamed(post: Post, emoji: str) -> int:
    return sum(reaction.unnamed for reaction in post.message.reactions if reaction.emoji == emoji)


def _side(counted: list[_Stance], reactors: set[str], unnamed: int, likely: list[_Stance]) -> Side:
    if not (counted or reactors or unnamed or likely):
        return _NOBODY
    repliers = {stance.post.author for stance in counted}
    # Reactions that come without names may be by the very people who replied.
    people = max(len(repliers | reactors), len(reactors) + unnamed)
    return Side(len(repliers), people - len(repliers), _quotes(counted), _quotes(likely))


def _quotes(stances: list[_Stance]) -> tuple[Quote, ...]:
    return tuple(dict.fromkeys(map(_quote, stances)))


def _quote(stance: _Stance) -> Quote:
    sentence = stance.post.best(Label.AGREE if stance.backs else Label.DISAGREE, Label.OPINION)
    return with_its_reason(stance.channel, stance.post, sentence)
