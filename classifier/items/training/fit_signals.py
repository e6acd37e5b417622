"""Fits the signal heads."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn import functional

from yoriai.classifier.items.remarks import Array
from yoriai.classifier.text.ngrams import buckets_of, in_eight_bits

BUCKET_BITS = 16
EPOCHS = 3
BATCH = 256
WORDING_RATE, VECTOR_RATE = 0.25, 8e-3
WHITENING_FLOOR = 3
"""Of the mean variance. Directions far weaker than this are mostly noise, and stay small."""


def fit_signals(texts: Sequence[str], vectors: Array, targets: Array, weights: Array, seed: int) -> dict[str, Array]:
    """The tensors of `SignalHeads`. The n-grams and the vector each learn alone."""
    torch.manual_seed(seed)
    centre = vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(np.cov(vectors, rowvar=False))
    whitening = (axes / np.sqrt(variances + WHITENING_FLOOR * variances.mean())).astype(np.float32)
    inputs = torch.from_numpy((vectors - centre) @ whitening)
    bags = [torch.from_numpy(bag) for bag in _bags(texts)]
    wanted, weighing = torch.from_numpy(targets), torch.from_numpy(weights)

    rates = ((wanted * weighing).sum(0) + 1) / (weighing.sum(0) + 2)
    wording = torch.zeros(1 << BUCKET_BITS, len(rates), requires_grad=True)
    on_vector = torch.zeros(len(centre), len(rates), requires_grad=True)
    wording_biases, biases = (rates.logit().requires_grad_() for _ in range(2))
    on_wording = torch.optim.Adagrad([wording], WORDING_RATE, initial_accumulator_value=0.05)
    on_the_rest = torch.optim.Adam([on_vector, wording_biases, biases], VECTOR_RATE)
    batches = [rows for _ in range(EPOCHS) for rows in torch.split(torch.randperm(len(texts)), BATCH)]
    for step, rows in enumerate(batches):
        on_the_rest.param_groups[0]["lr"] = VECTOR_RATE * (1 - step / len(batches))
        chosen = [bags[row] for row in rows.tolist()]
        sizes = torch.tensor([len(bag) for bag in chosen])
        sums = functional.embedding_bag(torch.cat(chosen), wording, sizes.cumsum(0) - sizes, mode="sum")
        margins = sums / sizes[:, None].sqrt() + wording_biases
        losses = [
            functional.binary_cross_entropy_with_logits(each, wanted[rows], weighing[rows], reduction="sum")
            for each in (margins, inputs[rows] @ on_vector + biases)
        ]
        on_wording.zero_grad()
        on_the_rest.zero_grad()
        torch.autograd.backward(losses)
        on_wording.step()
        on_the_rest.step()

    vector_weights = (whitening @ on_vector.detach().numpy()).T
    return in_eight_bits(wording.detach().numpy(), wording_biases.detach().numpy()) | {
        "vector_weights": vector_weights,
        "vector_biases": biases.detach().numpy() - vector_weights @ centre,
    }


def _bags(texts: Sequence[str]) -> list[Array]:
    rows, buckets = buckets_of(texts, BUCKET_BITS)
    return np.split(buckets, np.bincount(rows).cumsum()[:-1])
