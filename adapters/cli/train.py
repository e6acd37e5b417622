"""`yoriai train`: makes a trained folder from corpus files."""

from pathlib import Path
from typing import Annotated

import typer

from yoriai.adapters.cli import training_options as options
from yoriai.adapters.cli.terminal import console, progress_bars
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.models import DEFAULT_MODEL, MODEL_NAMES


def train(
    paths: options.CorpusPaths,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write. Other files in it are left alone.")],
    model: Annotated[
        str, typer.Option(metavar="M", help=f"{', '.join(MODEL_NAMES)}, or a trained folder whose settings to reuse.")
    ] = DEFAULT_MODEL,
    training_permitted: options.TrainingPermitted = False,
    depth: options.Depth = None,
    sizes: options.Sizes = None,
    tau: options.Tau = None,
    thresholds: options.Thresholds = None,
) -> None:
    """Train a model from labelled corpus files."""
    from yoriai.classifier.corpus.jsonl import read_corpus
    from yoriai.classifier.folder import check_writable, write_folder

    recipe = options.chosen_recipe(model, depth, sizes, tau, thresholds)
    check_writable(out)
    posts = options.posts_to_learn_from(read_corpus(paths), training_permitted)
    examples = options.labelled_examples(posts)
    with progress_bars() as progress:
        if recipe:
            from yoriai.classifier.paper.storage import pack_forests
            from yoriai.classifier.paper.training import train_forests

            trained = pack_forests(train_forests(recipe, examples, progress))
        else:
            from yoriai.classifier.encoder import load_encoder
            from yoriai.classifier.learning.lessons import learn_light_layer
            from yoriai.classifier.learning.storage import pack_layer

            layer, before, after = learn_light_layer(load_encoder(progress), examples, progress)
            figures = f"macro F1 on the bundled check set goes from {before:.3f} to {after:.3f}"
            if layer is None:
                raise YoriaiError(f"Nothing was written: these labels would harm the model ({figures}).")
            console.print(f"The layer passed its check: {figures}.")
            trained = pack_layer(layer)
    write_folder(out, trained)
    themes = len({example.theme for example in examples})
    name = f"./{out}" if str(out) in MODEL_NAMES else out
    console.print(f"Trained on {len(examples):,} sentences in {themes:,} theme{'s' * (themes != 1)}.")
    console.print(f"Use it with --model {name}")
