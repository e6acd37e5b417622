"""Fits the network that judges posts, and the one that picks quotes."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from scipy.sparse import csr_array
from scipy.special import softmax
from torch.nn import functional

from yoriai.classifier.corpus.pages import items_by_post, still_waits
from yoriai.classifier.corpus.records import Post
from yoriai.classifier.items import telling, worth
from yoriai.classifier.items.links.network import Weights
from yoriai.classifier.items.remarks import Array, Remark
from yoriai.classifier.items.surroundings import Surroundings
from yoriai.classifier.items.training.fitting import descend, random_weights
from yoriai.classifier.labels import ItemKind

WIDTH, MESSAGE = 64, 12
EPOCHS, EXCERPTS_IN_BATCH = 12, 3
RATE, DECAY, DROPOUT = 5e-3, 0.3, 0.15
ALSO = 0.25
"""The target for a post that an item runs over, but that lacks its best quote."""
QUOTE_WIDTH, QUOTE_EPOCHS = 32, 15


@dataclass(frozen=True, slots=True, eq=False)
class WorthLesson:
    """One view of an excerpt, ready to learn from."""

    share: float
    values: Array
    relations: csr_array
    targets: Array
    sentences: Array
    """Those of the posts that hold an item."""
    owners: Array
    quoted: Array


def worth_lesson(posts: Sequence[Post], view: Sequence[Remark], share: float) -> WorthLesson:
    around = Surroundings(view)
    targets = np.zeros((len(posts), len(worth.OUTPUTS)), dtype=np.float32)
    by_post = items_by_post(posts)
    for row, post in zip(targets, posts, strict=True):
        for home, item in by_post.get(post.id, ()):
            found = [item.kind is kind for kind in ItemKind]
            found += [item.worth >= 1, item.worth == 2, still_waits(item, home, posts)]
            np.maximum(row, np.multiply(found, 1 if home is post else ALSO), out=row)
    items = [(at, item) for at, post in enumerate(posts) for item in post.items or () if len(post.sentences) > 1]
    sentences, owners, quoted = np.zeros((3, 0), dtype=int)
    if items:
        kinds = np.array([[item.kind is kind for kind in ItemKind] for _, item in items], dtype=np.float32)
        # In use the kind is a guess, so half of it comes from the post's signals.
        places, table = np.array([at for at, _ in items]), around.sentences
        guessed = softmax(table.highest(table.signals)[places, : len(ItemKind)], axis=1)
        sentences, owners = telling.describe(table, places, (kinds + guessed) / 2)
        quoted = np.concatenate([np.arange(len(posts[at].sentences)) == item.sentence for at, item in items])
    return WorthLesson(share, around.values, around.relations(), targets, sentences, owners, quoted)


class _Relations:
    """SciPy's sparse product, with a gradient. It is far faster on a CPU than PyTorch's own."""

    class Product(torch.autograd.Function):
        @staticmethod
        def forward(context: torch.Tensor, x: torch.Tensor, matrix: csr_array) -> torch.Tensor:
            vars(context)["matrix"] = matrix
            return torch.from_numpy(matrix @ x.numpy())

        @staticmethod
        def backward(context: torch.Tensor, *gradients: torch.Tensor) -> tuple[torch.Tensor, None]:
            return torch.from_numpy(vars(context)["matrix"].T @ gradients[0].numpy()), None

    def __init__(self, lessons: Sequence[WorthLesson]) -> None:
        self._lessons = lessons

    def __matmul__(self, x: torch.Tensor) -> torch.Tensor:
        parts = zip(torch.split(x, [len(each.values) for each in self._lessons]), self._lessons, strict=True)
        return torch.cat([self.Product.apply(part, each.relations) for part, each in parts])  # type: ignore[no-untyped-call]


def fit_worth(lessons: Sequence[WorthLesson], seed: int) -> Weights:
    torch.manual_seed(seed)
    chance = random.Random(seed)
    drawn = [
        each for _ in range(EPOCHS) for each in chance.sample(lessons, len(lessons)) if chance.random() < each.share
    ]
    batches = [drawn[start : start + EXCERPTS_IN_BATCH] for start in range(0, len(drawn), EXCERPTS_IN_BATCH)]
    heard = lessons[0].relations.shape[0] // len(lessons[0].values) * MESSAGE
    weights = random_weights(
        first=(lessons[0].values.shape[1], WIDTH),
        first_bias=(WIDTH,),
        say=(worth.ROUNDS, WIDTH, MESSAGE),
        keep=(worth.ROUNDS, WIDTH, WIDTH),
        hear=(worth.ROUNDS, heard, WIDTH),
        bias=(worth.ROUNDS, WIDTH),
        out=(WIDTH, len(worth.OUTPUTS)),
        out_bias=(len(worth.OUTPUTS),),
    )
    weights["out_bias"] -= 3
    every = np.concatenate([each.values for each in lessons])
    centre, spread = every.mean(axis=0), every.std(axis=0) + 0.15
    # Drawing dropout afresh is slow on a CPU, so masks are windows on one long draw.
    noise = (torch.rand(1 << 21) > DROPOUT) / (1 - DROPOUT)

    def drop(x: torch.Tensor) -> torch.Tensor:
        start = chance.randrange(len(noise) - x.numel())
        return x * noise[start : start + x.numel()].view(x.shape)

    def loss(batch: Sequence[WorthLesson]) -> torch.Tensor:
        values = torch.from_numpy((np.concatenate([each.values for each in batch]) - centre) / spread)
        targets = torch.from_numpy(np.concatenate([each.targets for each in batch]))
        found = worth.logits(weights, values, _Relations(batch), drop)
        return functional.binary_cross_entropy_with_logits(found, targets, reduction="sum") / 200

    fitted = dict(descend(weights, batches, loss, RATE, DECAY))
    fitted["first"] = fitted["first"] / spread[:, None]
    fitted["first_bias"] = fitted["first_bias"] - centre @ fitted["first"]
    return fitted


def fit_quoting(lessons: Sequence[WorthLesson], seed: int) -> Weights:
    torch.manual_seed(seed)
    lessons = [each for each in lessons if len(each.owners)]
    sizes = torch.tensor([each.owners[-1] + 1 for each in lessons])
    owners = torch.cat(
        [torch.tensor(each.owners) + at for each, at in zip(lessons, sizes.cumsum(0) - sizes, strict=True)]
    )
    values = torch.from_numpy(np.concatenate([each.sentences for each in lessons]))
    quoted = torch.from_numpy(np.concatenate([each.quoted for each in lessons]))
    width = values.shape[1]
    weights = random_weights(first=(width, QUOTE_WIDTH), first_bias=(QUOTE_WIDTH,), out=(QUOTE_WIDTH,), direct=(width,))

    def loss(part: int) -> torch.Tensor:
        rows = owners % 8 == part
        found: torch.Tensor = telling.logits(weights, values[rows])
        totals = torch.zeros(int(sizes.sum())).index_add(0, owners[rows], found.exp())
        return (totals[owners[rows]].log() - found)[quoted[rows]].sum() / len(totals)

    return descend(weights, list(range(8)) * QUOTE_EPOCHS, loss, 1e-2, 0.3)
