"""A post as the item models see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yoriai.classifier.labels import LABELS, Label

Array = NDArray[Any]


class Lead(NamedTuple):
    """An earlier post that a post may respond to, with the chance of each `LinkKind`."""

    to: str
    answers: float
    supports: float
    objects: float
    other: float


@dataclass(slots=True, eq=False)
class Remark:
    id: str
    sentences: Sequence[str]
    """The writer's exact words."""
    scores: Sequence[Sequence[float]]
    """For each sentence, in the order of `LABELS`. Exactly 0 or 1 where a moderator has judged."""
    signals: NDArray[np.float16] | None = None
    """For each sentence, what `SignalHeads` sees in it."""
    vectors: NDArray[np.float16] | None = None
    """A row for each sentence, from models that have them. Only linking reads them."""
    author: str = ""
    time: datetime | None = None
    reply_to: str | None = None
    thread: str | None = None
    """None for a post that stands in the channel, even if a thread hangs from it."""
    mentions: tuple[str, ...] = ()
    exact_replies: bool = False
    """Whether its source is known to let people reply to any one post. In others `reply_to` may stand for a thread."""
    reactors: int = 0
    """How many other people reacted to it."""
    leads: Sequence[Lead] = ()


def verdict(scores: Sequence[Sequence[float]], label: Label) -> int:
    """1 if a moderator gave a post this label, -1 if one ruled it out and no other sentence has it, else 0."""
    column = LABELS.index(label)
    its = [row[column] for row in scores]
    if 1 in its:
        return 1
    return -1 if 0 in its and max(its) < 0.5 else 0
