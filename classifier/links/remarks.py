"""A post as the linker sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np
from numpy.typing import NDArray

from yoriai.classifier.corpus.examples import passages_of
from yoriai.classifier.corpus.records import Post
from yoriai.classifier.progress import Progress, no_progress
from yoriai.classifier.reading import Model


@dataclass(frozen=True, slots=True, eq=False)
class Remark:
    id: str
    sentences: tuple[str, ...]
    """The writer's exact words."""
    scores: Sequence[Sequence[float]]
    """For each sentence, in the order of `LABELS`. Exactly 0 or 1 where a moderator has judged."""
    vectors: NDArray[np.float16] | None = None
    """A row for each sentence, from models that have them."""
    author: str = ""
    time: datetime | None = None
    reply_to: str | None = None
    thread: str | None = None
    mentions: tuple[str, ...] = ()
    origin: str | None = None


def read_remarks(model: Model, posts: Sequence[Post], progress: Progress = no_progress) -> list[Remark]:
    """Corpus posts with the model's scores in place of their labels, short of the 0 and 1 of a moderator."""
    remarks = []
    for post, readings in zip(posts, model.read(passages_of(posts), progress), strict=True):
        vectors = [reading.vector for reading in readings if reading.vector is not None]
        remarks.append(
            Remark(
                post.id,
                tuple(sentence.text for sentence in post.sentences),
                [reading.scores.clip(1e-4, 1 - 1e-4).tolist() for reading in readings],
                np.array(vectors, dtype=np.float16) if vectors else None,
                post.author,
                post.time,
                post.reply_to,
                mentions=post.mentions,
                origin=post.origin,
            )
        )
    return remarks
