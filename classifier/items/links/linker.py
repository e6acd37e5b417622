"""Links each post to the earlier posts that it responds to."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from yoriai.classifier.corpus.records import Link
from yoriai.classifier.items.links.context import contexts
from yoriai.classifier.items.links.features import features_of
from yoriai.classifier.items.links.meaning import Projection
from yoriai.classifier.items.links.network import Weights, inputs_of, probabilities
from yoriai.classifier.items.links.rules import KINDS, OTHER, SUPPORTS, doubtful_support
from yoriai.classifier.items.links.windows import Windows
from yoriai.classifier.items.remarks import Array, Lead, Remark
from yoriai.classifier.labels import LinkKind
from yoriai.classifier.progress import Progress, no_progress

LIKELY = 0.25
"""The least chance of an answer or a side, for it to be given as a link."""
RESPONDS = 0.3
"""The least chance of a link of any kind, for it to be given as `other`."""
SURE, _UNSURE = 0.7, 0.55
_MOST_LEADS, _FAINTEST_LEAD = 3, 0.05
_BATCH = 256


def find_leads(
    remarks: Sequence[Remark],
    projection: Projection,
    networks: Sequence[Weights],
    progress: Progress = no_progress,
    only: Collection[str] | None = None,
) -> list[tuple[Lead, ...]]:
    """The leads of one channel's posts, given oldest first: of all of them, or of those whose ids are in `only`."""
    wanted = list(contexts(remarks, only))
    leads: list[tuple[Lead, ...]] = []
    for start in range(0, len(wanted), _BATCH):
        windows = Windows(remarks, wanted[start : start + _BATCH], projection)
        features = features_of(windows)
        inputs = inputs_of(windows, features)
        chances = probabilities(networks, inputs)
        supports = chances[:, :, SUPPORTS]
        np.minimum(supports, _UNSURE, out=supports, where=features.shortlisted(doubtful_support(windows)))
        leads += _strongest(windows.remarks, inputs.candidates, chances)
        progress("Linking replies", len(leads), len(wanted))
    return leads


def _strongest(remarks: Sequence[Remark], candidates: Array, chances: Array) -> Iterator[tuple[Lead, ...]]:
    """`candidates` indexes `remarks`, and `chances` is by post, candidate and kind."""
    # An answer or a side matters more than a mere remark of the same chance.
    strengths = chances.sum(axis=2) + chances[:, :, :OTHER].sum(axis=2)
    best = np.arange(len(chances))[:, None], np.argsort(-strengths, axis=1, kind="stable")[:, :_MOST_LEADS]
    for targets, rows in zip(candidates[best].tolist(), chances[best].round(2).tolist(), strict=True):
        yield tuple(
            Lead(remarks[to].id, *row) for to, row in zip(targets, rows, strict=True) if sum(row) >= _FAINTEST_LEAD
        )


def links_of(leads: Sequence[Lead]) -> tuple[Link, ...]:
    """A post's likeliest link, if it has one."""
    if not leads:
        return ()
    chance, to, kind = max((lead[1 + column], lead.to, KINDS[column]) for lead in leads for column in range(OTHER))
    if float(chance) < LIKELY:
        chance, to, kind = max((sum(lead[1:]), lead.to, LinkKind.OTHER) for lead in leads)
        if chance < RESPONDS:
            return ()
    return (Link(to, kind, float(chance) >= SURE),)
