"""Finds the crowds among placed sentences."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from yoriai.classifier.themes.placing import Floats, unit

Ints = NDArray[np.intp]

NO_CLUSTER = -1

_SAMPLE = 2000  # Clusters are sought among so many sentences, as the work grows with the square. All are then assigned.
_MAX_REPEATS = 3
_NEIGHBOURS, _SENTENCES_A_NEIGHBOUR = 10, 50

# Cosines. benchmarks/themes.py shows what a change does.
_FLOOR = 0.1  # The farthest that a neighbour may be.
_LINKED = 0.4  # Within a cluster, once sentences have moved.
_KIN, _KIN_MARGIN = 0.2, 0.16  # Between clusters that merge, and above the nearest that stays out.
_CLOSE = 0.3  # Of a sentence to a centre, whatever else is near.
_FITS, _RIVAL_WEIGHT = 0.16, 0.7  # Or so much, once a part of its nearness to the next centre is taken off.


def clusters(rows: Floats, uses: Ints, smallest: int) -> tuple[Ints, Floats]:
    """Each row's cluster or `NO_CLUSTER`, and how typical of it the row is. `uses` counts each row's writers."""
    drawn = np.repeat(np.arange(len(rows)), uses)
    drawn = np.random.default_rng(0).permutation(drawn)[:_SAMPLE]
    sample = np.repeat(np.arange(len(rows)), np.bincount(drawn, minlength=len(rows)).clip(max=_MAX_REPEATS))
    labels, typical = np.full(len(rows), NO_CLUSTER), np.zeros(len(rows), dtype=np.float32)
    if len(sample) < 2:
        return labels, typical
    labels[sample] = _linked(rows[sample])
    weights = np.bincount(sample, minlength=len(rows))
    for _ in range(2):
        members = [np.flatnonzero(labels == label) for label in np.unique(labels[labels != NO_CLUSTER])]
        members = [each for each in members if weights[each].sum() >= smallest]
        if not members:
            return np.full(len(rows), NO_CLUSTER), typical
        labels, typical = _assigned(rows, _merged(rows, members, weights), weights)
        weights = uses.clip(max=_MAX_REPEATS)
    return labels, typical


def _linked(rows: Floats) -> Ints:
    """Each sentence first moves towards its neighbours, which draws a subject's many wordings together."""
    similarity = rows @ rows.T
    neighbours = min(max(_NEIGHBOURS, len(rows) // _SENTENCES_A_NEIGHBOUR), len(rows) - 1)
    nearest = np.partition(similarity, -neighbours - 1, axis=1)[:, [-neighbours - 1]]
    moved = unit(sparse.csr_array(similarity * (similarity >= nearest.clip(min=_FLOOR))) @ rows)
    from scipy.cluster.hierarchy import fcluster

    return np.asarray(fcluster(_tree(moved @ moved.T), 1 - _LINKED, "distance"), dtype=np.intp)


def _merged(rows: Floats, members: Sequence[Ints], weights: Ints) -> list[Ints]:
    """Clusters that are far nearer to one another than to any other are one subject in several vocabularies."""
    if len(members) < 3:
        return list(members)
    centres = unit(np.array([weights[each] @ rows[each] for each in members]))
    similarity, labels = centres @ centres.T, np.arange(len(members))
    branches = [[label] for label in range(len(members))]
    for left, right, distance, _ in _tree(similarity)[:-1]:
        branches.append(branch := branches[int(left)] + branches[int(right)])
        outside = np.delete(similarity[branch].mean(axis=0), branch).max()
        if 1 - distance >= max(_KIN, outside + _KIN_MARGIN):
            labels[branch] = branch[0]
    return [
        np.concatenate([members[at] for at in np.flatnonzero(labels == label).tolist()]) for label in np.unique(labels)
    ]


def _tree(similarity: Floats) -> NDArray[np.float64]:
    """SciPy is imported here, or it would slow the start of every command."""
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    return np.asarray(linkage((1 - squareform(similarity, checks=False)).clip(min=0), "average"))


def _assigned(rows: Floats, members: Sequence[Ints], weights: Ints) -> tuple[Ints, Floats]:
    """A sentence must be close to one cluster's centre, or else clearly nearer to it than to the next."""
    sums = np.array([weights[each] @ rows[each] for each in members], dtype=np.float32)
    similarity = rows @ unit(sums).T
    for label, each in enumerate(members):
        # No sentence vouches for itself.
        own = rows[each] * weights[each, None].clip(max=1)
        similarity[each, label] = (unit(sums[label] - own) * rows[each]).sum(axis=1)
    rival, best = np.sort(np.pad(similarity, ((0, 0), (2, 0))), axis=1)[:, -2:].T
    fits = (best - _RIVAL_WEIGHT * rival >= _FITS) | (best >= _CLOSE)
    return np.where(fits, similarity.argmax(axis=1), NO_CLUSTER), best
