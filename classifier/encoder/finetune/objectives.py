"""What a network is trained to do: give the corpus's labels, or read as a larger network does."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from yoriai.classifier.encoder.finetune.network import Batch, Network
from yoriai.classifier.labels import LABELS

TRUST_IN_LABELS = 0.4
"""The corpus's share in a target. The teacher has the rest, and all of it for signals and unjudged labels."""
IMITATION = 0.3
"""The weight of the teacher's token vectors, which say far more about a sentence than its scores."""


class Objective(nn.Module):
    """Learns from labels alone."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def loss(self, batch: Batch, targets: Tensor, weights: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(self.network(batch), targets, weights)


class Distillation(Objective):
    """Learns from a trained teacher that splits text into the same tokens."""

    def __init__(self, network: Network, teacher: Network) -> None:
        super().__init__(network)
        # As methods, so that the teacher is neither trained nor saved with this module.
        self._teacher_states, self._teacher_logits = teacher.eval().states, teacher.logits
        self.to_teacher = nn.Linear(network.head.in_features, teacher.head.in_features)
        nn.init.zeros_(self.to_teacher.weight)

    def loss(self, batch: Batch, targets: Tensor, weights: Tensor) -> Tensor:
        used = batch.sentence >= 0
        with torch.no_grad():
            taught = self._teacher_states(batch)
            trust = (weights > 0) * (torch.arange(weights.shape[1]) < len(LABELS)) * TRUST_IN_LABELS
            targets = torch.lerp(self._teacher_logits(batch, taught).sigmoid(), targets, trust)
            # Unscaled, a few huge dimensions would be all that is imitated.
            spread, mean = torch.std_mean(taught[used], dim=0)
        states = self.network.states(batch)
        labelling = functional.binary_cross_entropy_with_logits(self.network.logits(batch, states), targets)
        labelling = labelling * targets.shape[1] / len(LABELS)
        return labelling + IMITATION * functional.mse_loss(
            self.to_teacher(states[used]), (taught[used] - mean) / spread
        )
