"""Makes the encoder's scores on text that it learned from as unsure as they are on new text."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from yoriai.classifier.corpus.examples import target_rows
from yoriai.classifier.corpus.held_out import is_held_out
from yoriai.classifier.corpus.records import Post
from yoriai.classifier.labels import LABELS
from yoriai.classifier.links.remarks import Remark


def as_if_unseen(posts: Sequence[Post], remarks: Sequence[Remark]) -> list[Remark]:
    """Each learned sentence takes the score that has the same rank among the held-out sentences with its verdict.

    Otherwise the linker would trust the scores too much, and cross-validation would flatter it.
    """
    scores = np.array([row for remark in remarks for row in remark.scores])
    truth = target_rows((sentence.labels, LABELS) for post in posts for sentence in post.sentences)
    unseen = np.array([is_held_out(post) for post in posts for _ in post.sentences])
    for column, verdicts in zip(scores.T, truth.T, strict=True):
        for verdict in (0, 1):
            learned, new = (verdicts == verdict) & ~unseen, (verdicts == verdict) & unseen
            if learned.any() and new.any():
                ranks = (column[learned].argsort(kind="stable").argsort() + 0.5) / learned.sum()
                column[learned] = np.quantile(column[new], ranks)
    rows = iter(scores.tolist())
    return [replace(remark, scores=[next(rows) for _ in remark.scores]) for remark in remarks]
