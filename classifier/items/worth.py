"""The network that judges each post from its surroundings: its worth, its kind, and whether it waits."""

from collections.abc import Callable

from yoriai.classifier.items.links.network import Tensor, Weights
from yoriai.classifier.labels import ItemKind

OUTPUTS = (*ItemKind, "worth a line", "needed", "waits")
WORTH_A_LINE, NEEDED, WAITS = range(len(ItemKind), len(OUTPUTS))
ROUNDS = 2


def logits(
    weights: Weights, values: Tensor, relations: Tensor, drop: Callable[[Tensor], Tensor] = lambda x: x
) -> Tensor:
    """By post and output. In each round a post hears from the posts that it is related to."""
    state = (drop(values) @ weights["first"] + weights["first_bias"]).clip(min=0)
    for turn in range(ROUNDS):
        state = drop(state)
        heard = (relations @ (state @ weights["say"][turn])).reshape(len(state), -1)
        mixed = state @ weights["keep"][turn] + heard @ weights["hear"][turn] + weights["bias"][turn]
        state = state + mixed.clip(min=0)
    return drop(state) @ weights["out"] + weights["out_bias"]
