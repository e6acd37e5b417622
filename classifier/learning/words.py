"""Finds a community's own words: unfamiliar phrases whose sentences share a label that the base model misses."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from yoriai.classifier.corpus.examples import UNKNOWN
from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.learning.phrases import is_plain_english, is_unfamiliar, normalise, phrases_in, phrases_of, stem
from yoriai.classifier.learning.scores import SURE, Floats, log_odds

_FEWEST_EXAMPLES = 3
_AGREEMENT = 0.75
_EVIDENCE = 3.0
_MORE_FOR_PLAIN_ENGLISH = 6.0
"""Moderators send the few uses of "should be" that the base model got wrong, and none of the many that it got right."""
_LEAST_SURPRISE = 0.05
"""However sure the base model is, a moderator contradicts it this often."""
_UNSEEN_SUCCESSES = 2
"""Keeps a few corrections from suggesting that the base model is always wrong."""

# What a word takes off the log-odds of a label that its examples lack.
_RULED_OUT = 8.0
_NEVER_SEEN_WITH = 2.0

_QUESTION = LABELS.index(Label.QUESTION)
_LIKELY_QUESTION = 0.5


@dataclass(frozen=True, slots=True, eq=False)
class Meaning:
    floor: Floats
    """For each label, the least probability that a sentence with the word has."""
    damping: Floats
    """For each label, what the word takes off the log-odds."""
    in_questions: bool
    """Whether it holds in what looks like a question. Asking what a word means is not using it."""


def apply_words(words: Mapping[str, Meaning], texts: Sequence[str], scores: Floats) -> Floats:
    scores = scores.copy()
    for row, text in enumerate(texts if words else ()):
        asks = scores[row, _QUESTION] >= _LIKELY_QUESTION
        if meanings := [words[word] for word in phrases_in(text, words) if words[word].in_questions or not asks]:
            floor = np.max([meaning.floor for meaning in meanings], axis=0)
            damping = np.max([meaning.damping for meaning in meanings], axis=0)
            scores[row] = np.maximum(floor, expit(log_odds(scores[row]) - damping))
    return scores


def find_words(texts: Sequence[str], targets: NDArray[np.int8], scores: Floats) -> dict[str, Meaning]:
    """A phrase becomes a word when "it decides the labels" explains its examples far better than the base model does.

    The margin grows with the number of phrases tried, as chance alone makes a few of them look meaningful.
    """
    groups = _phrases_by_rows(texts)
    outcomes = _outcomes(targets, scores)
    all_outcomes = outcomes.sum(axis=0)

    def weigh(rows: list[int]) -> tuple[float, Meaning]:
        expected = _expected(scores[rows], all_outcomes - outcomes[rows].sum(axis=0))
        return _weigh(targets[rows], scores[rows], expected)

    needed = {
        rows: _EVIDENCE + math.log(len(groups)) + _MORE_FOR_PLAIN_ENGLISH * all(map(is_plain_english, phrases))
        for rows, phrases in groups.items()
    }
    evidence = {rows: weigh(list(rows))[0] for rows in groups}
    words: dict[str, Meaning] = {}
    explained: set[int] = set()
    for rows in sorted((rows for rows in groups if evidence[rows] >= needed[rows]), key=lambda rows: -evidence[rows]):
        unexplained = [row for row in rows if row not in explained]
        if len(unexplained) >= _FEWEST_EXAMPLES and weigh(unexplained)[0] >= needed[rows]:
            words |= dict.fromkeys(_longest(groups[rows]), weigh(list(rows))[1])
            explained.update(rows)
    return words


def _phrases_by_rows(texts: Sequence[str]) -> dict[tuple[int, ...], list[str]]:
    """Unfamiliar phrases, grouped by the examples that hold them. A sentence that is repeated counts once."""
    rows_of = defaultdict(list)
    for row in sorted({normalise(text): row for row, text in enumerate(texts)}.values()):
        for phrase in sorted(phrases_of(texts[row])):
            rows_of[phrase].append(row)
    groups = defaultdict(list)
    for phrase, rows in rows_of.items():
        if len(rows) >= _FEWEST_EXAMPLES and is_unfamiliar(phrase):
            groups[tuple(rows)].append(phrase)
    return groups


def _verdicts(targets: NDArray[np.int8], scores: Floats) -> tuple[Floats, Floats]:
    """How far each label is present and absent. Where it was not judged, the base model's score stands."""
    present = np.where(targets == UNKNOWN, scores, targets).astype(np.float32)
    return present, 1 - present


def _outcomes(targets: NDArray[np.int8], scores: Floats) -> Floats:
    """For each example and label, how far it was missed, rightly left out, wrongly given and rightly given."""
    present, absent = _verdicts(targets, scores)
    return np.stack([present * (1 - scores), absent * (1 - scores), absent * scores, present * scores], axis=1)


def _expected(scores: Floats, other_outcomes: Floats) -> Floats:
    """How likely each label is without the word. Where moderators send mostly mistakes, one more is no surprise."""
    missed, left_out, wrongly_given, given = other_outcomes
    misses = np.maximum(missed / (missed + left_out + _UNSEEN_SUCCESSES), _LEAST_SURPRISE)
    false_alarms = np.maximum(wrongly_given / (wrongly_given + given + _UNSEEN_SUCCESSES), _LEAST_SURPRISE)
    return np.asarray(misses * (1 - scores) + (1 - false_alarms) * scores)


def _weigh(targets: NDArray[np.int8], scores: Floats, expected: Floats) -> tuple[float, Meaning]:
    """The log of how much likelier the examples are if the phrase decides their labels, and what it would mean."""
    present, absent = _verdicts(targets, scores)
    judged = (targets != UNKNOWN).sum(axis=0) >= _FEWEST_EXAMPLES
    means, excludes = (judged & (verdicts.mean(axis=0) >= _AGREEMENT) for verdicts in (present, absent))
    by_word = np.where(means, SURE, 1 - SURE)
    gains = (present * np.log(by_word / expected) + absent * np.log((1 - by_word) / (1 - expected))).sum(axis=0)
    ruled_out = excludes & (gains > 0)
    meaning = Meaning(
        floor=(means * SURE).astype(np.float32),
        damping=np.select([ruled_out, excludes], [_RULED_OUT, _NEVER_SEEN_WITH]).astype(np.float32),
        in_questions=bool(means[_QUESTION] or (scores[:, _QUESTION] >= _LIKELY_QUESTION).any()),
    )
    return float(gains[means | ruled_out].sum()), meaning


def _longest(phrases: Sequence[str]) -> Iterator[str]:
    """Of phrases that are in the same examples, the whole ones rather than their parts."""
    return (stem(p) for p in phrases if not any(p != other and f" {p} " in f" {other} " for other in phrases))
