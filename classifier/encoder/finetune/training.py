"""The training loop, which resumes from its checkpoint."""

import logging
import random
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from yoriai.classifier.encoder.finetune.network import Batch, Network
from yoriai.classifier.encoder.finetune.objectives import Objective
from yoriai.classifier.encoder.tokens import MAX_TOKENS

ROWS_IN_BATCH = 12
WARM_UP = 0.06
STEPS_BETWEEN_CHECKPOINTS = 100

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, eq=False)
class Exercise:
    """One sentence, with a target probability and a weight for each label."""

    ids: tuple[int, ...]
    targets: NDArray[np.float32]
    weights: NDArray[np.float32]


def train(objective: Objective, epochs: Iterable[Sequence[Exercise]], rate: float, checkpoint: Path, seed: int) -> None:
    batches = _shuffled_batches(epochs, random.Random(seed))
    optimiser = torch.optim.AdamW(objective.parameters(), weight_decay=0.0, betas=(0.9, 0.99), fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        objective.load_state_dict(saved["weights"])
        optimiser.load_state_dict(saved["optimiser"])
        done = len(batches) if saved["finished"] else saved["step"]
    objective.train()
    losses, started = [], time.monotonic()
    for step, rows in enumerate(batches[done:], start=done + 1):
        torch.manual_seed(seed + step)
        share = (step - 0.5) / len(batches)
        optimiser.param_groups[0]["lr"] = rate * min(share / WARM_UP, (1 - share) / (1 - WARM_UP))
        losses.append(_step(objective, optimiser, rows))
        if step % STEPS_BETWEEN_CHECKPOINTS == 0 or step == len(batches):
            state = {"weights": objective.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save(state | {"step": step, "finished": step == len(batches)}, checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            elapsed = time.monotonic() - started
            log.info("Step %d of %d, loss %.4f, %d s", step, len(batches), np.mean(losses), elapsed)
            losses.clear()


def predict(network: Network, sentences: Sequence[Sequence[int]]) -> NDArray[np.float32]:
    """The logits of tokenised sentences."""
    network.eval()
    logits = np.empty((len(sentences), network.head.out_features), dtype=np.float32)
    with torch.inference_mode():
        for rows in _packed([len(ids) for ids in sentences]):
            batch = Batch.of([[sentences[index] for index in row] for row in rows])
            logits[[index for row in rows for index in row]] = network(batch).numpy()
    return logits


def _step(objective: Objective, optimiser: torch.optim.Optimizer, rows: Sequence[Sequence[Exercise]]) -> float:
    lessons = [lesson for row in rows for lesson in row]
    loss = objective.loss(
        Batch.of([[lesson.ids for lesson in row] for row in rows]),
        torch.from_numpy(np.stack([lesson.targets for lesson in lessons])),
        torch.from_numpy(np.stack([lesson.weights for lesson in lessons])),
    )
    optimiser.zero_grad()
    torch.autograd.backward(loss)
    torch.nn.utils.clip_grad_norm_(objective.parameters(), 1.0)
    optimiser.step()
    return loss.item()


def _shuffled_batches(epochs: Iterable[Sequence[Exercise]], chance: random.Random) -> list[list[list[Exercise]]]:
    batches = []
    for epoch in epochs:
        lessons = chance.sample(epoch, len(epoch))
        packed = _packed([len(lesson.ids) for lesson in lessons])
        chance.shuffle(packed)
        batches += [[[lessons[index] for index in row] for row in rows] for rows in packed]
    return batches


def _packed(lengths: Sequence[int]) -> list[list[list[int]]]:
    """Indices of sentences, in batches of rows. Each sentence goes to the fullest row that has room for it."""
    rows: list[list[int]] = []
    by_room: list[list[list[int]]] = [[] for _ in range(MAX_TOKENS + 1)]
    for index, length in enumerate(lengths):
        room = next((room for room in range(length, MAX_TOKENS) if by_room[room]), MAX_TOKENS)
        if room == MAX_TOKENS:
            rows.append([])
        row = rows[-1] if room == MAX_TOKENS else by_room[room].pop()
        row.append(index)
        by_room[room - length].append(row)
    return [rows[start : start + ROWS_IN_BATCH] for start in range(0, len(rows), ROWS_IN_BATCH)]
