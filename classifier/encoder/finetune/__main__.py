"""Fine-tunes the encoder, and writes the files that ship. Run it again to resume from its checkpoint."""

import logging
from pathlib import Path
from typing import Annotated

import torch
import typer
from safetensors.torch import load_file

from yoriai.classifier.encoder.base import TOKENIZER, WEIGHTS, base_file
from yoriai.classifier.encoder.finetune.data import Data, commonest_tokens, epochs_of
from yoriai.classifier.encoder.finetune.export import export
from yoriai.classifier.encoder.finetune.network import Network
from yoriai.classifier.encoder.finetune.training import train
from yoriai.classifier.encoder.layout import BASE_WORDS
from yoriai.classifier.encoder.tokens import Tokens, trim_vocabulary
from yoriai.classifier.examples import examples_of
from yoriai.classifier.progress import no_progress

RANK = 64
TUNED_TOKENS = 2500


def main(
    corpus: Annotated[Path, typer.Argument(help="A folder with train/ and people/ in the corpus format.")],
    out: Annotated[Path, typer.Option(help="Where the checkpoint and the results go.")],
    epochs: int = 4,
    rate: float = 5e-4,
    seed: int = 0,
    threads: int = 2,
) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)  # Masked attention underflows, and denormal numbers are very slow.
    torch.manual_seed(seed)
    data = Data.read(corpus)
    examples = examples_of(data.training)
    tokenizer_json, base_rows = trim_vocabulary(base_file(TOKENIZER, no_progress))
    tokens = Tokens(tokenizer_json)
    base = load_file(base_file(WEIGHTS, no_progress))
    base[BASE_WORDS] = base[BASE_WORDS][base_rows]
    network = Network(base, RANK, torch.tensor(commonest_tokens(examples, tokens, TUNED_TOKENS)))

    out.mkdir(parents=True, exist_ok=True)
    checkpoint = out / f"epochs-{epochs}-rate-{rate}-seed-{seed}.pt"
    train(network, epochs_of(examples, tokens, epochs, seed), rate, checkpoint, seed)
    export(network, data, tokens, out)


if __name__ == "__main__":
    typer.run(main)
