"""What the models make of a whole channel. It gives chances, and leaves it to the digest what to claim."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from yoriai.classifier.items import telling, worth
from yoriai.classifier.items.parameters import Parameters
from yoriai.classifier.items.remarks import Array, Remark
from yoriai.classifier.items.surroundings import Surroundings
from yoriai.classifier.labels import ItemKind

_QUESTION, _PROPOSAL = (worth.OUTPUTS.index(kind) for kind in (ItemKind.QUESTION, ItemKind.PROPOSAL))


class Chances(NamedTuple):
    """In the order of `worth.OUTPUTS`: that a post holds an item of each kind, and the rest."""

    question: float
    proposal: float
    decision: float
    task: float
    news: float
    topic: float
    worth_a_line: float
    needed: float
    waits: float

    @property
    def announces(self) -> float:
        """News or a decision, which the models seldom tell apart."""
        return self.news + self.decision


class Response(NamedTuple):
    """A later post, with the chance of each way in which it may respond."""

    post: int
    answers: float
    supports: float
    objects: float
    other: float

    @property
    def chance(self) -> float:
        """That it responds at all."""
        return self.answers + self.supports + self.objects + self.other


class Appraisal:
    """Posts are given by their position. There must be at least one."""

    def __init__(self, remarks: Sequence[Remark], parameters: Parameters) -> None:
        self._parameters = parameters
        around = Surroundings(remarks)
        self.threads, self.sentences, self._leads = around.threads, around.sentences, around.leads
        relations = around.relations()
        self.table: Array = np.mean(
            [expit(worth.logits(each, around.values, relations)) for each in parameters.judging], 0
        )
        """The `Chances` of every post."""

    @cached_property
    def ranks(self) -> Array:
        """A first order of importance, by which most posts of a very busy week can be passed over."""
        ranks: Array = self.table[:, [worth.WORTH_A_LINE, worth.NEEDED, worth.WAITS]] @ np.array([1, 2, 1])
        return ranks

    def chances(self, post: int) -> Chances:
        return Chances(*self.table[post].tolist())

    def telling(self, posts: Sequence[int]) -> dict[int, list[float]]:
        """For each sentence of the posts, the chance that it is the one that tells its item best."""
        if not posts:
            return {}
        kinds = self.table[posts, : len(ItemKind)]
        values, owners = telling.describe(self.sentences, np.array(posts), kinds / kinds.sum(axis=1, keepdims=True))
        odds = np.exp(np.mean([telling.logits(each, values) for each in self._parameters.quoting], 0, dtype=float))
        shares = iter((odds / np.bincount(owners, odds)[owners]).tolist())
        return {post: [next(shares) for _ in range(self.sentences.counts[post])] for post in posts}

    def responses(self) -> Mapping[int, Sequence[Response]]:
        """By the post responded to, oldest first. What responds to a run of posts goes to the one that asks."""
        sources, targets, chances = self._leads
        runs, asking = self.threads.runs, self.table[:, [_QUESTION, _PROPOSAL]].max(axis=1)
        best, order = np.arange(len(runs)), np.argsort(asking, kind="stable")
        best[runs[order]] = order
        moves = (asking[targets] < 0.5) & (asking[best[runs[targets]]] > 2 * asking[targets])
        targets = np.where(moves & (best[runs[targets]] < sources), best[runs[targets]], targets)
        pairs, rows = np.unique(targets * len(runs) + sources, return_inverse=True)
        sums = np.zeros((len(pairs), chances.shape[1]))
        np.add.at(sums, rows, chances)
        found = defaultdict(list)
        for pair, row in zip(pairs.tolist(), sums.tolist(), strict=True):
            found[pair // len(runs)].append(Response(pair % len(runs), *row))
        return found

    def conversations(self) -> list[int]:
        """The post that opened each post's conversation: by its thread, its run, or what it likely responds to."""
        threads, (sources, targets, chances) = self.threads, self._leads
        follows = threads.runs.copy()
        likely = chances.sum(axis=1) >= 0.5
        follows[threads.runs[sources[likely]]] = np.minimum(targets[likely], threads.runs[sources[likely]])
        firsts = np.unique(threads.lanes, return_index=True)[1][threads.lanes]
        openers: list[int] = np.where(
            threads.inside, np.where(threads.roots < 0, firsts, threads.roots), follows
        ).tolist()
        for post, earlier in enumerate(openers):
            openers[post] = openers[earlier]
        return openers
