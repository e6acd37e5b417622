"""Describes each post's situation, and how it stands to each candidate: in turns, in time and in wording."""

from dataclasses import dataclass

import numpy as np

from yoriai.classifier.items.links.context import Setting
from yoriai.classifier.items.links.windows import Windows
from yoriai.classifier.items.remarks import Array
from yoriai.classifier.labels import Label

SHORTLIST = 14
"""How many candidates the network weighs: the newest, and the most promising of the rest."""
_NEWEST = 10


@dataclass(frozen=True, slots=True, eq=False)
class Features:
    situations: Array
    """By post and feature."""
    pairs: Array
    """By post, shortlisted candidate and feature."""
    columns: Array
    """By post and shortlisted candidate: the candidate's column in the windows."""

    def shortlisted(self, by_candidate: Array) -> Array:
        kept: Array = by_candidate[np.arange(len(self.columns))[:, None], self.columns]
        return kept


def features_of(windows: Windows) -> Features:
    turns = _Turns(windows)
    terms = np.log1p(windows.shared_terms)
    addressed, addressing = windows.mentions
    questions = windows.of_candidates(windows.profiles.score(Label.QUESTION))
    proposals = windows.of_candidates(windows.profiles.score(Label.SUGGESTION))
    pairs = [
        *_turn_taking(windows, turns),
        *_timing(windows),
        *_posts_between(windows, turns),
        *_likeness(windows, turns, terms),
        addressed,
        addressing,
        windows.anchor,
        windows.of_candidates([remark.reply_to is not None for remark in windows.remarks]),
    ]
    certain = (np.arange(terms.shape[1]) < _NEWEST) | windows.anchor
    promise = np.where(windows.real, 100 * certain + (questions + proposals + terms + addressed) * ~windows.own, -1)
    columns = np.sort(np.argsort(-promise, axis=1, kind="stable")[:, :SHORTLIST], axis=1)
    table = np.stack(pairs, axis=-1, dtype=np.float32)[np.arange(len(columns))[:, None], columns]
    return Features(np.stack(_situation(windows, turns, terms), axis=-1, dtype=np.float32), table, columns)


class _Turns:
    """A turn is one author's run of posts."""

    def __init__(self, windows: Windows) -> None:
        authors = windows.authors
        self.closes = authors != _newer(authors, -2)
        self.opens = authors != _older(authors, -2)
        self.number = self.closes.cumsum(axis=1)
        self.same_turn = (self.number[:, :, None] == self.number[:, None, :]) & windows.real[:, None, :]
        is_newer = np.tri(authors.shape[1], k=-1, dtype=bool)
        self.newer_by_author = (authors[:, :, None] == authors[:, None, :]) & is_newer
        self.authors_latest = ~self.newer_by_author.any(axis=2) & windows.real

    def highest(self, values: Array) -> Array:
        """For each candidate, the highest value in its turn."""
        highest: Array = (self.same_turn * values.astype(np.float32)[:, None, :]).max(axis=2)
        return highest

    def since_by_author(self, values: Array) -> Array:
        """For each candidate, the sum over its author's later posts."""
        total: Array = (self.newer_by_author * values.astype(np.float32)[:, None, :]).sum(axis=2)
        return total


def _turn_taking(windows: Windows, turns: _Turns) -> list[Array]:
    others = windows.real & ~windows.own
    rank, others_turns = _between(windows.real), _between(turns.opens & others)
    follows_own = _older(windows.own, False)
    return [
        *(rank == step for step in range(3)),
        *(others_turns == step for step in range(3)),
        _count(rank),
        _count(others_turns),
        _count(_between(turns.authors_latest & others)),
        _count(_between(windows.own)),
        _between(windows.own) > 0,
        _between(windows.own & turns.opens & (turns.number > 1)) > 0,
        windows.own,
        turns.opens,
        turns.closes,
        turns.authors_latest,
        _count(turns.same_turn.sum(axis=2)),
        _count(turns.since_by_author(turns.opens)),
        follows_own,
        turns.highest(follows_own),
        _count(windows.own.sum(axis=1, keepdims=True) - windows.own.cumsum(axis=1)),
    ]


def _timing(windows: Windows) -> list[Array]:
    ages = windows.ages
    pause_after, pause_before = ages - _newer(ages, 0), _older(ages, np.nan) - ages
    return [
        _duration(ages),
        *(ages > seconds for seconds in (10, 120, 1800)),
        ages < 0,
        _duration(pause_after),
        _duration(pause_before),
        pause_before > 1800,
        np.maximum.accumulate(_duration(pause_after), axis=1),
    ]


def _posts_between(windows: Windows, turns: _Turns) -> list[Array]:
    """Whether something else has claimed attention since, or the candidate's author has moved on."""
    profiles, others = windows.profiles, ~windows.own
    question, suggestion, agree, disagree = (
        windows.of_candidates(profiles.score(label))
        for label in (Label.QUESTION, Label.SUGGESTION, Label.AGREE, Label.DISAGREE)
    )
    length = windows.of_candidates(profiles.length)
    return [
        *(
            _count(_between(values * others))
            for values in (question, suggestion, disagree, length, length * (1 - agree))
        ),
        _count(_between(question * windows.own)),
        _count(turns.since_by_author(question)),
        *(turns.highest(values) for values in (question, suggestion, length)),
        _older(question * windows.own, 0),
        turns.highest(_older(question * windows.own, 0)),
    ]


def _likeness(windows: Windows, turns: _Turns, terms: Array) -> list[Array]:
    letters, cosines = windows.shared_letters(), windows.similarities() * 2
    others = windows.real & ~windows.own
    usual = cosines.sum(axis=1, keepdims=True) / windows.real.sum(axis=1, keepdims=True).clip(min=1)
    return [
        terms,
        terms > 0,
        turns.highest(terms),
        letters * 3,
        cosines,
        (cosines - usual) * 2,
        *((values - (values * others).max(axis=1, keepdims=True)) for values in (terms, letters * 3, cosines * 2)),
    ]


def _situation(windows: Windows, turns: _Turns, terms: Array) -> list[Array]:
    profiles, real, own = windows.profiles, windows.real, windows.own
    count = real.sum(axis=1).clip(min=1)
    questions = windows.of_candidates(profiles.score(Label.QUESTION))
    nearness = 0.8 ** np.arange(real.shape[1])
    # Chat differs from a survey in that people come back, agree, ask, and keep to a subject.
    manner = [
        turns.authors_latest,
        questions,
        windows.of_candidates(profiles.score(Label.AGREE)),
        windows.of_candidates(profiles.length),
        # Where people use the reply button, a post without it is likely to open something new.
        windows.of_candidates([remark.reply_to is not None for remark in windows.remarks]),
    ]
    return [
        *(windows.settings == setting for setting in Setting),
        windows.of_posts([remark.time is None for remark in windows.remarks]),
        windows.of_posts([not remark.author for remark in windows.remarks]),
        windows.of_posts([bool(remark.mentions) for remark in windows.remarks]),
        np.count_nonzero(windows.of_posts(profiles.vectors), axis=1) > 0,
        own[:, 0],
        own[:, 0] * questions[:, 0],
        own[:, 0] * windows.of_candidates(profiles.length)[:, 0],
        own[:, 0] * terms[:, 0],
        own[:, 0] * _duration(windows.ages[:, 0]),
        _duration(windows.ages[:, 0]),
        _duration(windows.ages[:, 4]),
        *((values * nearness).max(axis=1) for values in (own, own * questions, ~own * questions)),
        _count(count),
        *(values.sum(axis=1) / count for values in manner),
    ]


def _newer(values: Array, edge: float) -> Array:
    """For each candidate, the value of the one posted just after it."""
    return np.hstack([np.full_like(values[:, :1], edge), values[:, :-1]])


def _older(values: Array, edge: float) -> Array:
    return np.hstack([values[:, 1:], np.full_like(values[:, :1], edge)])


def _between(values: Array) -> Array:
    """For each candidate, the sum over the candidates posted after it."""
    return _newer(values.cumsum(axis=1), 0)


def _count(counts: Array) -> Array:
    scaled: Array = np.log1p(counts) / 2
    return scaled


def _duration(seconds: Array) -> Array:
    """0 where unknown, and the same for anything from three days up."""
    scaled: Array = np.log1p(np.fmax(seconds, 0).clip(max=3 * 86400) / 10) / 4
    return scaled
