"""Trains every model that ships: python -m yoriai.adapters.training DATA --out FOLDER. Run it again to resume.

FOLDER/encoder gets the files that ship, and FOLDER/trial the same from training without the held-out communities.
It stands among the adapters because the item models learn from posts as the product itself reads them.
"""

import logging
import os
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC
from pathlib import Path
from typing import Annotated

import torch
import typer

from yoriai.adapters.exports.corpus import message_of
from yoriai.bot.analysis.pipeline import tag_messages
from yoriai.bot.domain.emojis import DEFAULT_EMOJI_LABELS
from yoriai.classifier.corpus.held_out import HELD_OUT_COMMUNITIES, community_of, is_never_learned
from yoriai.classifier.corpus.jsonl import WRITTEN, read_corpus
from yoriai.classifier.encoder import load_encoder
from yoriai.classifier.encoder.finetune.export import calibration_of, export
from yoriai.classifier.encoder.finetune.objectives import Distillation
from yoriai.classifier.encoder.finetune.stages import Stages
from yoriai.classifier.encoder.layout import CALIBRATION
from yoriai.classifier.items.parameters import WEIGHTS
from yoriai.classifier.items.training.fit_all import train_items
from yoriai.classifier.items.training.material import Material, read_material

TEACHER_EPOCHS, TEACHER_RATE = 2, 4e-4
WARM_EPOCHS, WARM_RATE = 2, 5e-4
TRIAL_RATE, FINAL_RATE = 6e-4, 5e-4

log = logging.getLogger(__name__)


def main(
    data: Annotated[Path, typer.Argument(help="A folder with corpus/train, corpus/people and items/train.")],
    out: Annotated[Path, typer.Option(help="Where the checkpoints and the results go.")],
    start: Annotated[Path | None, typer.Option(help="Deltas to go on from, in place of the bare base model.")] = None,
    epochs: Annotated[int, typer.Option(help="Of each of the two rounds of distillation.")] = 1,
    seed: int = 0,
    threads: int = os.cpu_count() or 1,
) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)  # Masked attention underflows, and denormal numbers are very slow.
    out.mkdir(parents=True, exist_ok=True)
    if not (out / "encoder" / CALIBRATION).exists():
        train_encoder(data, out, start, epochs, seed)
    torch.set_num_threads(1)  # The item models are too small to gain from more.
    materials = read_material(data)
    seen = [each for each in materials if community_of(each.posts[0]) not in HELD_OUT_COMMUNITIES]
    train_item_models(seen, out / "trial", seed)
    train_item_models(materials, out / "encoder", seed)


def train_encoder(data: Path, out: Path, start: Path | None, epochs: int, seed: int) -> None:
    bundled = [WRITTEN.with_name(name) for name in ("written", "examples", "items")]
    posts = read_corpus([data / "corpus/train", data / "corpus/people", data / "items/train", *bundled])
    posts = [post for post in posts if not is_never_learned(post)]
    seen = [post for post in posts if community_of(post) not in HELD_OUT_COMMUNITIES]
    unseen = [post for post in posts if community_of(post) in HELD_OUT_COMMUNITIES]
    stages = Stages(out, seed)
    teacher = stages.teacher(posts, TEACHER_EPOCHS, TEACHER_RATE)
    network = stages.opened(start) if start else stages.fresh(teacher.tuned_tokens)
    stages.train_on(network, "warm", seen, WARM_EPOCHS, WARM_RATE)
    distillation = Distillation(network, teacher)
    stages.distil(distillation, "trial", seen, epochs, TRIAL_RATE)
    if not (out / "trial" / CALIBRATION).exists():
        export(network, seen, stages.tokens, out / "trial")
        calibration_of(out / "trial", unseen, DEFAULT_EMOJI_LABELS).write(out / "trial" / CALIBRATION)
    stages.distil(distillation, "encoder", posts, epochs, FINAL_RATE)
    export(network, posts, stages.tokens, out / "encoder")
    (out / "encoder" / CALIBRATION).write_bytes((out / "trial" / CALIBRATION).read_bytes())


def train_item_models(materials: Sequence[Material], folder: Path, seed: int) -> None:
    """On the readings of the encoder in `folder`, where they go too."""
    encoder = load_encoder(trained=folder)
    log.info("Reading %d discussions with %s", len(materials), folder)
    tagged = (tag_messages([message_of(post, UTC) for post in each.posts], encoder) for each in materials)
    read = [replace(each, remarks=[it.remark() for it in its]) for each, its in zip(materials, tagged, strict=True)]
    train_items(read, seed).save(folder / WEIGHTS.name)


if __name__ == "__main__":
    typer.run(main)
