"""Fitted random forests as plain arrays, which any later release can load without running code."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

LEAF = -1
_ROWS_AT_ONCE = 64


@dataclass(frozen=True, slots=True, eq=False)
class Trees:
    """The nodes of one forest's trees, end to end. A child always comes after its parent."""

    roots: NDArray[np.int32]
    column: NDArray[np.int32]
    """The feature that a node tests, or `LEAF`."""
    value: NDArray[np.float32]
    """The most that goes to the left child, or a leaf's probability."""
    children: NDArray[np.int32]
    """Left and right."""

    @classmethod
    def from_sklearn(cls, estimators: Sequence[Any]) -> Self:
        trees = [estimator.tree_ for estimator in estimators]
        roots = np.cumsum([0] + [tree.node_count for tree in trees[:-1]])
        column = [np.where(tree.feature < 0, LEAF, tree.feature) for tree in trees]
        value = [np.where(tree.feature < 0, tree.value[:, 0, 1], tree.threshold) for tree in trees]
        children = [
            np.c_[tree.children_left, tree.children_right] + root for tree, root in zip(trees, roots, strict=True)
        ]
        return cls(
            roots.astype(np.int32),
            np.concatenate(column).astype(np.int32),
            np.concatenate(value).astype(np.float32),
            np.concatenate(children).astype(np.int32),
        )

    @classmethod
    def constant(cls, probability: float) -> Self:
        return cls(
            roots=np.zeros(1, np.int32),
            column=np.full(1, LEAF, np.int32),
            value=np.full(1, probability, np.float32),
            children=np.zeros((1, 2), np.int32),
        )

    def check(self, width: int) -> None:
        """Raises ValueError unless every walk stays inside the arrays and ends at a probability."""
        size = len(self.column)
        shapes = self.column.shape, self.value.shape, self.children.shape, self.roots.ndim
        integers = all(array.dtype == np.int32 for array in (self.roots, self.column, self.children))
        if shapes != ((size,), (size,), (size, 2), 1) or not integers or not len(self.roots):
            raise ValueError("a forest's arrays do not fit together")
        inner = np.flatnonzero(self.column != LEAF)
        leaves = self.value[self.column == LEAF]
        if not (
            np.all((self.roots >= 0) & (self.roots < size))
            and np.all((self.column >= LEAF) & (self.column < width))
            and np.all((self.children[inner] > inner[:, None]) & (self.children[inner] < size))
            and np.all((leaves >= 0) & (leaves <= 1))
        ):
            raise ValueError("a forest's nodes do not form trees")

    def walk(self, rows: NDArray[np.float32]) -> NDArray[np.float32]:
        """Moves every row down every tree at once, a level a step."""
        nodes = np.tile(self.roots, len(rows))
        walking = np.flatnonzero(self.column[nodes] != LEAF)
        at, offsets = nodes[walking], walking // len(self.roots) * rows.shape[1]
        columns = self.column[at]
        while len(at):
            at = self.children.take(2 * at + (rows.take(offsets + columns) > self.value.take(at)))
            columns = self.column.take(at)
            if (arrived := columns == LEAF).any():
                nodes[walking[arrived]] = at[arrived]
                going = ~arrived
                walking, at, offsets, columns = walking[going], at[going], offsets[going], columns[going]
        return np.asarray(self.value[nodes].reshape(len(rows), -1).mean(axis=1))


def probabilities(forests: Sequence[Trees], features: csr_matrix) -> NDArray[np.float32]:
    """A row for each row of features, and a column for each forest."""
    scores = np.empty((features.shape[0], len(forests)), dtype=np.float32)
    for start in range(0, len(scores), _ROWS_AT_ONCE):
        rows = features[start : start + _ROWS_AT_ONCE].toarray()
        scores[start : start + _ROWS_AT_ONCE] = np.stack([forest.walk(rows) for forest in forests], axis=1)
    return scores
