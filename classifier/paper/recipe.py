"""What a forest model is made of. Imports nothing heavy."""

from dataclasses import dataclass
from typing import Literal

Feature = Literal["alpha", "beta", "ngrams", "vectors", "length"]


@dataclass(frozen=True, slots=True)
class ForestRecipe:
    features: tuple[Feature, ...]
    """Length comes last."""
    depth: int = 1
    """The paper's d: the deepest bunsetsu that α keeps."""
    sizes: tuple[int, ...] = (2, 3, 4)
    """The paper's n."""
    drop: float = 0
    """The paper's τ: the percentage of features that the information-gain filter drops."""
    min_sentences: int = 1
    """N-grams that are in fewer sentences are ignored. Without the filter, they make forests slower and worse."""
    tuned: bool = False
    """Whether each label gets its own threshold, instead of the forest's majority vote."""


RECIPES = {
    "paper": ForestRecipe(("alpha", "beta", "length"), drop=99, tuned=True),
    "ngrams": ForestRecipe(("ngrams",), min_sentences=2),
    "word2vec": ForestRecipe(("vectors",)),
}

WORDS = ForestRecipe(("ngrams", "length"), sizes=(1, 2), min_sentences=2, tuned=True)
"""For sentences that are not Japanese, which have no bunsetsu and no GiNZA vectors."""
