"""The small network that weighs, for each post, every pair of a candidate and a kind against "no link"."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from yoriai.classifier.items.links.features import Features
from yoriai.classifier.items.links.rules import possible_links
from yoriai.classifier.items.links.windows import Windows
from yoriai.classifier.items.remarks import Array

IMPOSSIBLE = -1e4

Tensor = Any
"""A NumPy array here, and a PyTorch tensor in training: both run the one `logits`."""
Weights = Mapping[str, Tensor]


class Inputs(NamedTuple):
    values: Tensor
    """A row for each post that takes part. The other fields have a row for each post to be linked."""
    posts: Tensor
    candidates: Tensor
    situations: Tensor
    pairs: Tensor
    barred: Tensor
    """By post, candidate and kind: `IMPOSSIBLE` or 0."""
    no_link: Tensor
    """The logit of linking to nothing."""


def inputs_of(windows: Windows, features: Features) -> Inputs:
    possible, must_link = possible_links(windows)
    possible = features.shortlisted(possible)
    return Inputs(
        windows.profiles.values,
        windows.posts,
        features.shortlisted(windows.candidates),
        features.situations,
        features.pairs,
        barred=np.float32(IMPOSSIBLE) * ~possible,
        no_link=np.float32(IMPOSSIBLE) * (must_link & possible.any(axis=(1, 2))),
    )


def logits(weights: Weights, inputs: Inputs) -> Tensor:
    """By post, candidate and kind."""
    w = weights
    source = inputs.values[inputs.posts] @ w["source"] + inputs.situations @ w["situations"] + w["first_bias"]
    first = (source[:, None] + (inputs.values @ w["target"])[inputs.candidates] + inputs.pairs @ w["pairs"]).clip(min=0)
    second = (first @ w["second"] + w["second_bias"]).clip(min=0)
    alone = source.clip(min=0) @ w["alone"] + w["out_bias"]
    return second @ w["out"] + alone[:, None] + inputs.barred


def probabilities(networks: Sequence[Weights], inputs: Inputs) -> Array:
    """By post, candidate and kind, averaged over the networks. The rest of a post's 1 is the chance of no link."""
    total = np.zeros(inputs.barred.shape)
    no_link = inputs.no_link[:, None, None]
    for weights in networks:
        scores = logits(weights, inputs).astype(np.float64)
        top = np.maximum(scores.max(axis=(1, 2), keepdims=True), no_link)
        odds = np.exp(scores - top)
        total += odds / (odds.sum(axis=(1, 2), keepdims=True) + np.exp(no_link - top))
    return total / len(networks)
