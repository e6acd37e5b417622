"""What `train` and `evaluate --leave-one-theme-out` share: the method's options, and the rule on Discord's text."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from yoriai.adapters.cli.terminal import console
from yoriai.bot.domain.messages import Origin
from yoriai.classifier.corpus.records import Post
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.labels import LABELS
from yoriai.classifier.paper.recipe import ForestRecipe

if TYPE_CHECKING:
    from yoriai.classifier.corpus.examples import Example


class Rule(StrEnum):
    TUNED = "tuned"
    MAJORITY = "majority"


_PANEL = "The paper's method"

CorpusPaths = Annotated[list[Path], typer.Argument(metavar="PATH...", help="Corpus files, or folders of them.")]
TrainingPermitted = Annotated[
    bool, typer.Option("--training-permitted", help="Discord has permitted you to train on its messages.")
]
Depth = Annotated[
    int | None,
    typer.Option(
        "--depth", "-d", min=0, help="d: the deepest bunsetsu that α keeps. 1 unless given.", rich_help_panel=_PANEL
    ),
]
Sizes = Annotated[
    list[int] | None,
    typer.Option(
        "--ngram",
        "-n",
        min=1,
        max=10,
        help="n: an n-gram size; repeat for several. 2, 3 and 4 unless given.",
        rich_help_panel=_PANEL,
    ),
]
Tau = Annotated[
    float | None,
    typer.Option(
        min=0,
        max=100,
        help="τ: the percentage of features to drop by information gain. 99 unless given.",
        rich_help_panel=_PANEL,
    ),
]
Thresholds = Annotated[
    Rule | None,
    typer.Option(
        help="How votes become labels. tuned for paper and majority for its baselines, unless given.",
        rich_help_panel=_PANEL,
    ),
]


def chosen_recipe(
    model: str, depth: int | None, sizes: list[int] | None, tau: float | None, rule: Rule | None
) -> ForestRecipe | None:
    """The recipe of a forest model with the options applied, or None for a model that learns as a layer."""
    from yoriai.classifier.models import recipe_of

    recipe = recipe_of(model)
    features = set(recipe.features if recipe else ())
    options: list[tuple[str, str, Any, object]] = [
        ("--depth", "depth", depth, "alpha" in features),
        ("--ngram", "sizes", tuple(sorted(set(sizes))) if sizes else None, features - {"vectors"}),
        ("--tau", "drop", tau, features - {"vectors"}),
        ("--thresholds", "tuned", rule and rule is Rule.TUNED, features),
    ]
    for option, _, value, applies in options:
        if value is not None and not applies:
            raise YoriaiError(f"{option} does not apply to the model {model}. It is an option of --model paper.")
    return recipe and replace(recipe, **{field: value for _, field, value, _ in options if value is not None})


def posts_to_learn_from(posts: Sequence[Post], training_permitted: bool) -> list[Post]:
    allowed = [post for post in posts if training_permitted or not (Origin.of(post) or Origin.FILE).forbids_training]
    if len(allowed) < len(posts):
        console.print(
            f"Left out {len(posts) - len(allowed):,} of {len(posts):,} posts, which come from Discord: its developer "
            "policy forbids training on message content without its permission. "
            "If you have that, add --training-permitted."
        )
    return allowed


def labelled_examples(posts: Sequence[Post]) -> "list[Example]":
    from yoriai.classifier.corpus.examples import examples_of

    examples = examples_of(posts)
    if not examples:
        raise YoriaiError("There is no sentence to learn from.")
    if not any(example.labels or len(example.judged) < len(LABELS) for example in examples):
        raise YoriaiError(
            'No sentence has a label. Give each sentence its "labels", as `yoriai tag --format jsonl` does.'
        )
    return examples
