"""What the three small networks' training shares."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

import torch

from yoriai.classifier.items.links.network import Weights

Batch = TypeVar("Batch")
Trained = Mapping[str, torch.Tensor]


def random_weights(**shapes: tuple[int, ...]) -> dict[str, torch.Tensor]:
    """A bias, which has the word in its name, starts at 0."""
    return {
        name: torch.zeros(shape) if "bias" in name else torch.randn(shape) / shape[-2:][0] ** 0.5 / 2
        for name, shape in shapes.items()
    }


def descend(
    weights: Trained, batches: Sequence[Batch], loss: Callable[[Batch], torch.Tensor], rate: float, decay: float
) -> Weights:
    optimiser = torch.optim.AdamW([each.requires_grad_() for each in weights.values()], weight_decay=decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=max(len(batches), 20), pct_start=0.1)
    for batch in batches:
        optimiser.zero_grad()
        torch.autograd.backward(loss(batch))
        optimiser.step()
        schedule.step()
    return {name: weight.detach().numpy() for name, weight in weights.items()}
