"""Trains the linker on the shipped encoder, and prints its cross-validation as rows of the table in docs/links.md."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import torch

from yoriai.classifier.corpus.held_out import HELD_OUT_THEMES
from yoriai.classifier.encoder import load_encoder
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.labels import Label
from yoriai.classifier.links.decoding import Thresholds
from yoriai.classifier.links.parameters import WEIGHTS
from yoriai.classifier.links.scoring import score_links, score_waiting, table_row, waiting
from yoriai.classifier.links.training.channels import Genre, read_channels
from yoriai.classifier.links.training.pipeline import train
from yoriai.classifier.links.training.validation import Trial, linked

_CLEAR_QUESTION = 0.7
"""Stands in for the digest, which leaves musings out of the waiting questions."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m yoriai.classifier.links.training", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds train/ and people/")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="by default, replaces the shipped weights")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    torch.set_num_threads(1)  # The result then does not depend on the number of cores.
    try:
        parameters, trials = train(read_channels(arguments.corpus), load_encoder(), arguments.seed)
    except YoriaiError as error:
        sys.exit(str(error))
    parameters.save(arguments.out)
    print(f"Wrote {arguments.out}, with {parameters.thresholds}", file=sys.stderr)
    slack = [trial for trial in trials if trial.channel.genre is Genre.SLACK]
    for name, chosen in {
        "Japanese Slack": slack,
        "its channels that the encoder never saw": [trial for trial in slack if trial.channel.theme in HELD_OUT_THEMES],
        "English IRC": [trial for trial in trials if trial.channel.genre is Genre.IRC],
    }.items():
        print(_row(f"Cross-validation: {name}", chosen, parameters.thresholds))


def _row(name: str, trials: Sequence[Trial], thresholds: Thresholds) -> str:
    posts, links = linked(trials, thresholds)
    asking = [score >= _CLEAR_QUESTION for trial in trials for score in trial.windows.traits.score(Label.QUESTION)]
    return table_row(name, score_links(posts, links), score_waiting(posts, waiting(posts, links, asking)))


if __name__ == "__main__":
    main()
