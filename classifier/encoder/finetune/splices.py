"""Makes new sentences for a teacher to label, as the corpus is too small to show all that it knows."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from yoriai.classifier.encoder.finetune.network import OUTPUTS
from yoriai.classifier.encoder.finetune.training import Exercise
from yoriai.classifier.encoder.tokens import MAX_TOKENS

SPLICES_A_SENTENCE = 0.5

Ids = tuple[int, ...]


def with_splices(epochs: Iterable[list[Exercise]], sentences: Sequence[Ids], seed: int) -> Iterator[list[Exercise]]:
    """Each epoch with fresh splices, whose labels are not judged."""
    chance, unjudged = random.Random(seed), np.zeros(OUTPUTS, dtype=np.float32)
    for lessons in epochs:
        made = splices(sentences, round(SPLICES_A_SENTENCE * len(lessons)), chance)
        yield lessons + [Exercise(ids, unjudged, unjudged) for ids in made]


def splices(sentences: Sequence[Ids], tries: int, chance: random.Random) -> Iterator[Ids]:
    """One sentence's opening and another's ending. They meet at a shared token, so the join mostly reads well."""
    sentences = [ids for ids in sentences if len(ids) > 2]
    places = defaultdict(list)
    for ids in sentences:
        for at in range(1, len(ids) - 1):
            places[ids[at]].append((ids, at))
    for first in chance.choices(sentences, k=tries):
        cut = chance.randrange(1, len(first) - 1)
        second, at = chance.choice(places[first[cut]])
        spliced = first[:cut] + second[at:]
        if len(spliced) <= MAX_TOKENS and spliced not in (first, second):
            yield spliced
