"""Fits one network: a softmax, for each post, over every candidate and kind and over "no link"."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from yoriai.classifier.items.links.context import contexts
from yoriai.classifier.items.links.features import features_of
from yoriai.classifier.items.links.meaning import Projection
from yoriai.classifier.items.links.network import IMPOSSIBLE, Inputs, Weights, inputs_of, logits
from yoriai.classifier.items.links.rules import ANSWERS, KINDS, OBJECTS, OTHER, SUPPORTS
from yoriai.classifier.items.links.windows import Windows
from yoriai.classifier.items.remarks import Array, Remark
from yoriai.classifier.items.training.fitting import descend, random_weights
from yoriai.classifier.items.training.material import Genre, Material
from yoriai.classifier.labels import ItemKind, LinkKind

FIRST, SECOND = 48, 24
EPOCHS, BATCH = 8, 128
RATE, DECAY = 6e-3, 0.3
_MOST_ANSWERS_LISTED = 3


@dataclass(frozen=True, slots=True, eq=False)
class LinkLesson:
    """One view of a discussion, ready to learn from."""

    fold: int
    share: float
    """How much of it an epoch draws."""
    inputs: Inputs
    right: Array
    """By post and choice, the last being "no link". Where the data leaves it open, several are right."""


def link_lesson(material: Material, view: Sequence[Remark], share: float, projection: Projection) -> LinkLesson:
    windows = Windows(view, list(contexts(view)), projection)
    inputs = inputs_of(windows, features_of(windows))
    ids = np.array([remark.id for remark in windows.remarks])[inputs.candidates]
    judge = _by_links if material.posts[0].items is None else _by_items
    right, unlinked = judge(material, view, ids)
    right = (right & (inputs.barred == 0)).reshape(len(view), -1)
    # A link that is out of reach counts as none.
    unlinked = (unlinked | ~right.any(axis=1)) & (inputs.no_link == 0)
    return LinkLesson(material.fold, share, inputs, np.column_stack([right, unlinked]))


def _by_links(material: Material, view: Sequence[Remark], ids: Array) -> tuple[Array, Array]:
    right = np.zeros((*ids.shape, len(KINDS)), dtype=bool)
    links = {post.id: post.links or () for post in material.posts}
    for row, remark in enumerate(view):
        for link in links[remark.id]:
            is_vague = material.genre is Genre.MOLWENI and link.kind is LinkKind.OTHER
            kinds = [kind is not LinkKind.ANSWERS if is_vague else kind is link.kind for kind in KINDS]
            right[row] |= np.outer(ids[row] == link.to, kinds)
    return right, np.zeros(len(view), dtype=bool)


def _by_items(material: Material, view: Sequence[Remark], ids: Array) -> tuple[Array, Array]:
    """Items list the answers to every question and the sides on every proposal, and say nothing of other links."""
    rows = {remark.id: row for row, remark in enumerate(view)}
    listed, possible = np.zeros((2, *ids.shape, len(KINDS)), dtype=bool)
    possible[:, :, [SUPPORTS, OBJECTS, OTHER]] = True
    for post in material.posts:
        for item in post.items or ():
            at_item = np.isin(ids, [post.id, *item.also])
            if item.kind is ItemKind.PROPOSAL:
                possible[at_item, SUPPORTS] = possible[at_item, OBJECTS] = False
            if len(item.answers) == _MOST_ANSWERS_LISTED:
                possible[at_item, ANSWERS] = True
            for kind, responders in ((ANSWERS, item.answers), (SUPPORTS, item.backers), (OBJECTS, item.objectors)):
                for row in (rows[responder] for responder in responders if responder in rows):
                    listed[row, :, kind] |= at_item[row]
    responds = listed.any(axis=(1, 2))
    return np.where(responds[:, None, None], listed, possible), ~responds


def fit_links(lessons: Sequence[LinkLesson], seed: int) -> Weights:
    torch.manual_seed(seed)
    inputs, right = _joined(lessons)
    shares = torch.cat([torch.full((len(lesson.right),), lesson.share) for lesson in lessons])
    # A post that must have a link, but whose right one is ruled out, teaches nothing.
    shares *= right.any(1)
    drawn = [(torch.rand(len(shares)) < shares).nonzero()[:, 0] for _ in range(EPOCHS)]
    batches = torch.split(torch.cat([rows[torch.randperm(len(rows))] for rows in drawn]), BATCH)
    weights = random_weights(
        source=(inputs.values.shape[1], FIRST),
        target=(inputs.values.shape[1], FIRST),
        situations=(inputs.situations.shape[1], FIRST),
        pairs=(inputs.pairs.shape[2], FIRST),
        first_bias=(FIRST,),
        second=(FIRST, SECOND),
        second_bias=(SECOND,),
        out=(SECOND, len(KINDS)),
        alone=(FIRST, len(KINDS)),
        out_bias=(len(KINDS),),
    )
    weights["out_bias"] -= 3
    return descend(weights, batches, lambda rows: _loss(weights, _batch(inputs, rows), right[rows]), RATE, DECAY)


def _joined(lessons: Sequence[LinkLesson]) -> tuple[Inputs, torch.Tensor]:
    parts, offset = [], 0
    for lesson in lessons:
        inputs = lesson.inputs
        parts.append(inputs._replace(posts=inputs.posts + offset, candidates=inputs.candidates + offset))
        offset += len(inputs.values)
    joined = Inputs(*(torch.from_numpy(np.concatenate(field)) for field in zip(*parts, strict=True)))
    return joined, torch.from_numpy(np.concatenate([lesson.right for lesson in lessons]))


def _batch(inputs: Inputs, rows: torch.Tensor) -> Inputs:
    """Some posts, with only the profiles that they need."""
    needed, places = torch.unique(
        torch.hstack([inputs.posts[rows, None], inputs.candidates[rows]]), return_inverse=True
    )
    values = inputs.values[needed]
    by_post = (field[rows] for field in (inputs.situations, inputs.pairs, inputs.barred, inputs.no_link))
    return Inputs(values, places[:, 0], places[:, 1:], *by_post)


def _loss(weights: Weights, batch: Inputs, right: torch.Tensor) -> torch.Tensor:
    scores = logits(weights, batch)
    choices = torch.hstack([scores.flatten(1), batch.no_link[:, None]])
    return (choices.logsumexp(1) - choices.masked_fill(~right, IMPOSSIBLE).logsumexp(1)).mean()
