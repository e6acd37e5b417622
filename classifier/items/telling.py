"""The network that finds the sentence that tells an item best."""

import numpy as np

from yoriai.classifier.items.links.network import Tensor, Weights
from yoriai.classifier.items.remarks import Array
from yoriai.classifier.items.sentence_table import SentenceTable
from yoriai.classifier.labels import ItemKind


def describe(table: SentenceTable, posts: Array, kinds: Array) -> tuple[Array, Array]:
    """A row for each sentence of the posts, and which of `posts` each belongs to. `kinds` has each post's chances."""
    counts = table.counts[posts]
    owners = np.repeat(np.arange(len(posts)), counts)
    starts = counts.cumsum() - counts
    places = np.arange(len(owners)) - starts[owners]
    rows = table.starts[posts][owners] + places
    left = counts[owners] - 1 - places
    texts = [table.texts[row] for row in rows.tolist()]
    length = np.log1p(table.lengths[rows].clip(max=200)) / 4
    own = np.column_stack([table.scores[rows], table.signals[rows] / 3 + 1, length])
    best = np.maximum.reduceat(own, starts)[owners]
    item_signals = table.signals[rows, : len(ItemKind)]
    fitting = (kinds[owners] * (item_signals - np.maximum.reduceat(item_signals, starts)[owners])).sum(axis=1)
    # How much has been said already: the first of two like sentences usually names the matter.
    telling = np.exp(table.signals[rows, len(ItemKind)])
    telling /= np.add.reduceat(telling, starts)[owners]
    told = telling.cumsum() - telling - owners
    values = np.column_stack(
        [
            own,
            own - best,
            np.roll(own, 1, axis=0) * (places > 0)[:, None],
            np.roll(own, -1, axis=0) * (left > 0)[:, None],
            kinds[owners],
            fitting / 2,
            telling,
            told,
            *(places == place for place in range(3)),
            *(left == place for place in range(2)),
            np.log1p(places) / 2,
            np.log1p(counts[owners]) / 2,
            *([mark in text for text in texts] for mark in ("://", "`", "@")),
        ]
    )
    return values.astype(np.float32), owners


def logits(weights: Weights, values: Tensor) -> Tensor:
    """To be compared within a post."""
    return (values @ weights["first"] + weights["first_bias"]).clip(min=0) @ weights["out"] + values @ weights["direct"]
