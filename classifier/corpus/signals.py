"""What the encoder's item heads learn to see in a sentence, read off a corpus's items."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from yoriai.classifier.corpus.records import Post
from yoriai.classifier.labels import ItemKind

_ROLES = ("answers", "backers", "objectors")
SIGNALS = (*ItemKind, "worth a line", "needed", *_ROLES)
"""Whether it is the quote of an item of each kind, of worth 1 or more, and of worth 2; and how its post responds."""


def signal_targets(posts: Sequence[Post]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The targets and their weights, with a row for each sentence and a column for each of `SIGNALS`."""
    responders = {
        (post.theme, responder, role)
        for post in posts
        for item in post.items or ()
        for role in _ROLES
        for responder in getattr(item, role)
    }
    targets, weights = [], []
    for post in posts:
        roles = [(post.theme, post.id, role) in responders for role in _ROLES]
        judged = float(post.items is not None)
        for index in range(len(post.sentences)):
            quoted = [item for item in post.items or () if item.sentence == index]
            worth = max((item.worth for item in quoted), default=0)
            kinds = [any(item.kind is kind for item in quoted) for kind in ItemKind]
            targets.append([*kinds, worth >= 1, worth == 2, *roles])
            # A role is the post's, and a long post has many sentences that do not show it.
            weights.append([judged] * (len(SIGNALS) - len(roles)) + [judged / len(post.sentences)] * len(roles))
    shape = -1, len(SIGNALS)
    return np.array(targets, dtype=np.float32).reshape(shape), np.array(weights, dtype=np.float32).reshape(shape)
