"""From probabilities to links. `docs/links.md` says how each threshold was chosen."""

from typing import NamedTuple

import numpy as np

from yoriai.classifier.corpus.records import Link
from yoriai.classifier.labels import Label
from yoriai.classifier.links.features import Features
from yoriai.classifier.links.rules import KINDS, OTHER, SUPPORTS, dissent_of
from yoriai.classifier.links.windows import Array, Windows

RESPONDS = 0.3
"""The least probability of a link of any kind, for it to be given as `other`."""
SURE = 0.8
"""A digest counts only links that are right this often."""
_CREDIT = np.array([1, 1, 0.6])
"""For `answers`, `supports` and `objects`. In real chat a doubtful objection is nearly always a mere remark."""
_TABLE = 3
"""A proposal is on the table while it is among this many of the newest posts."""


class Thresholds(NamedTuple):
    likely: float
    """The least probability of an `answers` or a `supports` link. An `objects` link needs more."""
    sure_support: float
    """The least probability that a post backs the target's author, for its `supports` link to be sure."""


def decode(windows: Windows, features: Features, chances: Array, thresholds: Thresholds) -> list[tuple[Link, ...]]:
    """`chances` is by post, shortlisted candidate and kind."""
    rows = np.arange(len(chances))
    merits = chances[:, :, :OTHER] * _CREDIT
    of_any_kind = chances.sum(axis=2)
    takes_side = merits.max(axis=(1, 2)) >= thresholds.likely
    targets = np.where(takes_side, merits.max(axis=2).argmax(axis=1), of_any_kind.argmax(axis=1))
    kinds = np.where(takes_side, merits[rows, targets].argmax(axis=1), OTHER)
    linked = takes_side | (of_any_kind[rows, targets] >= RESPONDS)
    sure = np.select(
        [kinds == SUPPORTS, kinds == OTHER],
        [
            _support_confidence(windows, features, chances)[rows, targets] >= thresholds.sure_support,
            of_any_kind[rows, targets] >= SURE,
        ],
        chances[rows, targets, kinds] >= SURE,
    )
    candidates = features.shortlisted(windows.candidates)[rows, targets]
    return [
        (Link(windows.remarks[candidate].id, KINDS[kind], is_sure),) if is_linked else ()
        for candidate, kind, is_sure, is_linked in zip(
            candidates.tolist(), kinds.tolist(), sure.tolist(), linked, strict=True
        )
    ]


def _support_confidence(windows: Windows, features: Features, chances: Array) -> Array:
    """For each candidate, the probability that the post backs its author."""
    authors = features.shortlisted(windows.authors)
    by_author: Array = ((authors[:, :, None] == authors[:, None, :]) * chances[:, None, :, SUPPORTS]).sum(axis=2)
    proposes = features.shortlisted(windows.of_candidates(windows.traits.score(Label.SUGGESTION))) >= 0.5
    # To share an objection is not to back the counter-proposal that came with it.
    by_author[windows.of_posts(dissent_of(windows))[:, None] & proposes] = 0
    # With two people's proposals on the table, 「賛成です」 does not say whose.
    on_the_table = proposes & ~features.shortlisted(windows.own) & (features.columns < _TABLE)
    contested = ((authors[:, :, None] != authors[:, None, :]) & on_the_table[:, None, :]).any(axis=2)
    by_author[proposes & contested & ~features.shortlisted(windows.mentions[0])] = 0
    return by_author
