"""Fits one network: a softmax, for each post, over every candidate and kind and over "no link"."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from yoriai.classifier.labels import LinkKind
from yoriai.classifier.links.context import contexts
from yoriai.classifier.links.features import features_of
from yoriai.classifier.links.meaning import Projection
from yoriai.classifier.links.network import IMPOSSIBLE, Inputs, Weights, inputs_of, logits
from yoriai.classifier.links.remarks import Remark
from yoriai.classifier.links.rules import KINDS
from yoriai.classifier.links.training.channels import Channel, Genre
from yoriai.classifier.links.windows import Array, Windows

FIRST, SECOND = 48, 24
EPOCHS = 10
BATCH = 128
LEARNING_RATE = 6e-3
WEIGHT_DECAY = 0.6
TRAIT_DROPOUT = 0.1


@dataclass(frozen=True, slots=True, eq=False)
class Lesson:
    """One view of a channel, ready to learn from."""

    theme: str
    inputs: Inputs
    right: Array
    """By post, candidate and kind. A post with none has no link, or one that is out of reach."""
    share: float
    """How much of it an epoch draws."""


def lesson_of(channel: Channel, view: Sequence[Remark], share: float, projection: Projection) -> Lesson:
    windows = Windows(view, list(contexts(view)), projection)
    inputs = inputs_of(windows, features_of(windows))
    ids = np.array([remark.id for remark in windows.remarks])[inputs.candidates]
    right = np.zeros(inputs.barred.shape, dtype=bool)
    links = {post.id: post.links or () for post in channel.posts}
    for row, remark in enumerate(view):
        for link in links[remark.id]:
            is_vague = channel.genre is Genre.MOLWENI and link.kind is LinkKind.OTHER
            kinds = [kind is not LinkKind.ANSWERS if is_vague else kind is link.kind for kind in KINDS]
            right[row] |= np.outer(ids[row] == link.to, kinds)
    return Lesson(channel.theme, inputs, right & (inputs.barred == 0), share)


def fit(lessons: Sequence[Lesson], seed: int) -> Weights:
    torch.manual_seed(seed)
    inputs, right = _joined(lessons)
    shares = torch.cat([torch.full((len(lesson.right),), lesson.share) for lesson in lessons])
    # A post that must have a link, but whose right one is ruled out, teaches nothing.
    shares *= right.flatten(1).any(1) | (inputs.no_link == 0)
    drawn = [(torch.rand(len(shares)) < shares).nonzero()[:, 0] for _ in range(EPOCHS)]
    batches = torch.split(torch.cat([rows[torch.randperm(len(rows))] for rows in drawn]), BATCH)
    weights = _initial_weights(inputs)
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=len(batches), pct_start=0.1)
    for rows in batches:
        optimiser.zero_grad()
        torch.autograd.backward(_loss(weights, _batch(inputs, rows), right[rows]))
        optimiser.step()
        schedule.step()
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def _joined(lessons: Sequence[Lesson]) -> tuple[Inputs, torch.Tensor]:
    parts, offset = [], 0
    for lesson in lessons:
        inputs = lesson.inputs
        parts.append(inputs._replace(posts=inputs.posts + offset, candidates=inputs.candidates + offset))
        offset += len(inputs.values)
    joined = Inputs(*(torch.from_numpy(np.concatenate(field)) for field in zip(*parts, strict=True)))
    return joined, torch.from_numpy(np.concatenate([lesson.right for lesson in lessons]))


def _initial_weights(inputs: Inputs) -> dict[str, torch.Tensor]:
    matrices = {
        "source": (inputs.values.shape[1], FIRST),
        "target": (inputs.values.shape[1], FIRST),
        "situations": (inputs.situations.shape[1], FIRST),
        "pairs": (inputs.pairs.shape[2], FIRST),
        "second": (FIRST, SECOND),
        "out": (SECOND, len(KINDS)),
        "alone": (FIRST, len(KINDS)),
    }
    weights = {name: torch.randn(shape) / shape[0] ** 0.5 / 2 for name, shape in matrices.items()}
    weights |= {"first_bias": torch.zeros(FIRST), "second_bias": torch.zeros(SECOND)}
    weights["out_bias"] = torch.full((len(KINDS),), -3.0)
    return {name: weight.requires_grad_() for name, weight in weights.items()}


def _batch(inputs: Inputs, rows: torch.Tensor) -> Inputs:
    """Some posts, with only the traits that they need."""
    needed, places = torch.unique(
        torch.hstack([inputs.posts[rows, None], inputs.candidates[rows]]), return_inverse=True
    )
    values = torch.nn.functional.dropout(inputs.values[needed], TRAIT_DROPOUT)
    by_post = (field[rows] for field in (inputs.situations, inputs.pairs, inputs.barred, inputs.no_link))
    return Inputs(values, places[:, 0], places[:, 1:], *by_post)


def _loss(weights: Weights, batch: Inputs, right: torch.Tensor) -> torch.Tensor:
    scores = logits(weights, batch)
    choices = torch.hstack([scores.flatten(1), batch.no_link[:, None]])
    wanted = torch.hstack([right.flatten(1), ~right.flatten(1).any(1, keepdim=True)])
    return (choices.logsumexp(1) - choices.masked_fill(~wanted, IMPOSSIBLE).logsumexp(1)).mean()
