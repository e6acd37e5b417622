"""Lays out posts beside their candidates as arrays, with a row for each post and a column for each candidate."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from yoriai.classifier.items.links.context import WINDOW, Context
from yoriai.classifier.items.links.meaning import Projection
from yoriai.classifier.items.links.profiles import profiles_of
from yoriai.classifier.items.remarks import Array, Remark


class Windows:
    """Column 0 is the newest candidate. Columns past a post's last candidate are padding, where `real` is false."""

    def __init__(self, remarks: Sequence[Remark], contexts: Sequence[Context], projection: Projection) -> None:
        used = sorted({position for context in contexts for position in (context.post, *context.candidates)})
        rows = {position: row for row, position in enumerate(used)}
        self.remarks = [remarks[position] for position in used]
        """Only the posts that take part. `posts` and `candidates` index this list, and so the rows of `profiles`."""
        self.profiles = profiles_of(self.remarks, projection)
        self.posts = np.array([rows[context.post] for context in contexts])
        self.settings = np.array([context.setting for context in contexts])
        self.real = np.arange(WINDOW + 1) < np.array([[len(context.candidates)] for context in contexts])
        self.candidates = np.zeros(self.real.shape, dtype=np.int64)
        self.candidates[self.real] = [rows[position] for context in contexts for position in context.candidates]
        anchors = np.array([[-1 if context.anchor is None else rows[context.anchor]] for context in contexts])
        self.anchor = self.real & (self.candidates == anchors)

        # Where the source names nobody, every post counts as another person's.
        people: dict[str | int, int] = {}
        authors = np.array(
            [people.setdefault(each.author or row, len(people)) for row, each in enumerate(self.remarks)]
        )
        self.authors = np.where(self.real, authors[self.candidates], -1)
        self.own = self.authors == authors[self.posts, None]

        times = np.array([remark.time.timestamp() if remark.time else np.nan for remark in self.remarks])
        self.ages = np.where(self.real, times[self.posts, None] - times[self.candidates], np.nan)
        """Seconds from each candidate to the post. NaN where either has no time."""

    def of_candidates(self, values: Sequence[float] | Array) -> Array:
        """A value of each post, laid out by candidate, with 0 as padding."""
        laid_out: Array = np.asarray(values)[self.candidates] * self.real
        return laid_out

    def of_posts(self, values: Sequence[float] | Array) -> Array:
        chosen: Array = np.asarray(values)[self.posts]
        return chosen

    @cached_property
    def mentions(self) -> tuple[Array, Array]:
        """Whether the post mentions each candidate's author, and whether each candidate mentions the post's."""
        found = np.zeros((2, *self.real.shape), dtype=bool)
        if any(remark.mentions for remark in self.remarks):
            for row, (post, candidates) in enumerate(self._rows()):
                writer, others = self.remarks[post], [self.remarks[candidate] for candidate in candidates]
                found[0, row, : len(others)] = [other.author in writer.mentions for other in others]
                found[1, row, : len(others)] = [writer.author in other.mentions for other in others]
        return found[0], found[1]

    @cached_property
    def shared_terms(self) -> Array:
        """The terms that a post shares with each candidate, each counting less the more candidates have it."""
        terms, weights = self.profiles.terms, np.zeros(self.real.shape)
        for row, (post, candidates) in enumerate(self._rows()):
            shared = [terms[post] & terms[candidate] for candidate in candidates]
            counts = Counter(term for each in shared for term in each)
            for column, each in enumerate(shared):
                if each:
                    weights[row, column] = sum(min(len(term), 3) / 3 / counts[term] for term in sorted(each))
        return weights

    def shared_letters(self) -> Array:
        """How much of the shorter post's wording the other repeats, from 0 to 1."""
        pairs, counts = self.profiles.letter_pairs, np.zeros(self.real.shape)
        counts[self.real] = [len(pairs[post] & pairs[each]) for post, candidates in self._rows() for each in candidates]
        sizes = np.array([len(each) for each in pairs])
        shares: Array = counts / (np.minimum(self.of_candidates(sizes), sizes[self.posts, None]) + 4)
        return shares

    def similarities(self) -> Array:
        vectors = self.profiles.vectors
        cosines: Array = (vectors[self.candidates] @ vectors[self.posts, :, None])[:, :, 0] * self.real
        return cosines

    def _rows(self) -> list[tuple[int, list[int]]]:
        counts = np.count_nonzero(self.real, axis=1)
        return [(int(post), self.candidates[row, : counts[row]].tolist()) for row, post in enumerate(self.posts)]
