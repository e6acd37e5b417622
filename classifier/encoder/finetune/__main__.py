"""Fine-tunes a teacher, distils it into the encoder, and writes the files that ship. Run it again to resume."""

import logging
from pathlib import Path
from typing import Annotated

import torch
import typer

from yoriai.classifier.corpus.examples import examples_of
from yoriai.classifier.encoder.base import TOKENIZER, base_file
from yoriai.classifier.encoder.finetune.bases import encoder_base, teacher_base
from yoriai.classifier.encoder.finetune.data import THEME_SHARES, Data, commonest_tokens, epochs_of
from yoriai.classifier.encoder.finetune.export import export
from yoriai.classifier.encoder.finetune.network import Network
from yoriai.classifier.encoder.finetune.objectives import Distillation, Objective
from yoriai.classifier.encoder.finetune.splices import with_splices
from yoriai.classifier.encoder.finetune.training import train
from yoriai.classifier.encoder.tokens import Tokens, trim_vocabulary
from yoriai.classifier.progress import no_progress

RANK = 64
TUNED_TOKENS = 2500
TEACHER_RANK, TEACHER_EPOCHS, TEACHER_RATE = 32, 4, 4e-4


def main(
    corpus: Annotated[Path, typer.Argument(help="A folder with train/ and people/ in the corpus format.")],
    out: Annotated[Path, typer.Option(help="Where the checkpoints and the results go.")],
    epochs: int = 4,
    rate: float = 8e-4,
    seed: int = 0,
    threads: int = 2,
) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)  # Masked attention underflows, and denormal numbers are very slow.
    data = Data.read(corpus)
    examples = examples_of(data.training)
    tokenizer_json, base_rows = trim_vocabulary(base_file(TOKENIZER, no_progress))
    tokens = Tokens(tokenizer_json)
    tuned_tokens = torch.tensor(commonest_tokens(examples, tokens, TUNED_TOKENS))
    out.mkdir(parents=True, exist_ok=True)

    torch.manual_seed(seed)
    teacher = Network(teacher_base(base_rows), TEACHER_RANK, tuned_tokens)
    lessons = epochs_of(examples, tokens, TEACHER_EPOCHS, seed)
    train(Objective(teacher), lessons, TEACHER_RATE, out / f"teacher-seed-{seed}.pt", seed)

    torch.manual_seed(seed)
    network = Network(encoder_base(base_rows), RANK, tuned_tokens)
    sentences = [tokens.of(example.text) for example in examples if example.theme not in THEME_SHARES]
    lessons = with_splices(epochs_of(examples, tokens, epochs, seed), sentences, seed)
    train(Distillation(network, teacher), lessons, rate, out / f"epochs-{epochs}-rate-{rate}-seed-{seed}.pt", seed)
    export(network, data, tokens, out)


if __name__ == "__main__":
    typer.run(main)
