"""Finds a community's own words: unfamiliar phrases whose sentences share a label that the base model misses."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from yoriai.classifier.learning.phrases import is_unfamiliar, normalise, phrases_of, stem

Floats = NDArray[np.float32]

SURE = 0.9
"""How often a word means what it was taught to mean."""

_FEWEST_EXAMPLES = 3
_AGREEMENT = 0.75
_EVIDENCE = 2.0
_SURPRISE = 0.05
_RULED_OUT = 8.0
_NEVER_SEEN_WITH = 2.0


@dataclass(frozen=True, slots=True, eq=False)
class Meaning:
    floor: Floats
    """For each label, the least probability that a sentence with the word has."""
    damping: Floats
    """For each label, what the word takes off the log-odds."""


def apply_words(words: Mapping[str, Meaning], texts: Sequence[str], scores: Floats) -> Floats:
    scores = scores.copy()
    for row, text in enumerate(texts if words else ()):
        if meanings := [words[phrase] for phrase in phrases_of(text) if phrase in words]:
            floor = np.max([meaning.floor for meaning in meanings], axis=0)
            damping = np.max([meaning.damping for meaning in meanings], axis=0)
            scores[row] = np.maximum(floor, expit(logit(np.clip(scores[row], 1e-4, 1 - 1e-4)) - damping))
    return scores


def find_words(texts: Sequence[str], targets: NDArray[np.int8], scores: Floats) -> tuple[dict[str, Meaning], set[int]]:
    """The words, and the rows that they explain.

    A phrase becomes a word when "it decides the labels" explains its examples far better than the base model does.
    The margin grows with the number of phrases tried, as chance alone makes a few of them look meaningful.
    """
    groups = _phrases_by_rows(texts)
    needed = _EVIDENCE + math.log(max(len(groups), 1))
    misses = np.where(targets == 1, 1 - scores, 0)
    all_misses, all_judged = misses.sum(axis=0), (targets >= 0).sum(axis=0)

    def weigh(rows: list[int]) -> tuple[float, Meaning]:
        # Where moderators send mostly mistakes, a missed label is no surprise, and so is weaker evidence.
        other_rows = all_judged - (targets[rows] >= 0).sum(axis=0)
        usual_miss = (all_misses - misses[rows].sum(axis=0)) / (other_rows + 1 / _SURPRISE)
        return _weigh(targets[rows], scores[rows], np.maximum(usual_miss, _SURPRISE))

    evidence = {rows: weigh(list(rows))[0] for rows in groups}
    words: dict[str, Meaning] = {}
    explained: set[int] = set()
    for rows in sorted((rows for rows in groups if evidence[rows] >= needed), key=lambda rows: -evidence[rows]):
        unexplained = [row for row in rows if row not in explained]
        if len(unexplained) >= _FEWEST_EXAMPLES and weigh(unexplained)[0] >= needed:
            words |= dict.fromkeys(_longest(groups[rows]), weigh(list(rows))[1])
            explained.update(rows)
    return words, explained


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


def _weigh(targets: NDArray[np.int8], scores: Floats, miss: NDArray[np.float64]) -> tuple[float, Meaning]:
    """The log of how much likelier the examples are if the phrase decides their labels, and what it would mean."""
    present, absent = targets == 1, targets == 0
    judged = (present | absent).sum(axis=0)
    means = (judged >= _FEWEST_EXAMPLES) & (present.sum(axis=0) >= _AGREEMENT * judged)
    excludes = (judged >= _FEWEST_EXAMPLES) & (absent.sum(axis=0) >= _AGREEMENT * judged)
    by_base = miss + (1 - _SURPRISE - miss) * scores
    by_word = np.where(means, SURE, 1 - SURE)
    gains = (present * np.log(by_word / by_base) + absent * np.log((1 - by_word) / (1 - by_base))).sum(axis=0)
    ruled_out = excludes & (gains > 0)
    damping = np.select([ruled_out, excludes], [_RULED_OUT, _NEVER_SEEN_WITH])
    return float(gains[means | ruled_out].sum()), Meaning((means * SURE).astype(np.float32), damping.astype(np.float32))


def _longest(phrases: Sequence[str]) -> Iterator[str]:
    """Of phrases that are in the same examples, the whole ones rather than their parts."""
    return (stem(p) for p in phrases if not any(p != other and f" {p} " in f" {other} " for other in phrases))
