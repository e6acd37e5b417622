"""The stages of fine-tuning. Each resumes from its checkpoint."""

from collections.abc import Sequence
from pathlib import Path

import safetensors.torch
import torch

from yoriai.classifier.corpus.records import Post
from yoriai.classifier.encoder.base import TOKENIZER, base_file
from yoriai.classifier.encoder.finetune.bases import encoder_base, teacher_base
from yoriai.classifier.encoder.finetune.data import THEME_SHARES, commonest_tokens, epochs_of, taught_sentences
from yoriai.classifier.encoder.finetune.network import Network
from yoriai.classifier.encoder.finetune.objectives import Distillation, Objective
from yoriai.classifier.encoder.finetune.splices import with_splices
from yoriai.classifier.encoder.finetune.training import train
from yoriai.classifier.encoder.tokens import Tokens, trim_vocabulary
from yoriai.classifier.progress import no_progress

RANK, TEACHER_RANK = 64, 32
TUNED_TOKENS = 2500


class Stages:
    def __init__(self, folder: Path, seed: int) -> None:
        self._folder, self._seed = folder, seed
        tokenizer_json, self._rows = trim_vocabulary(base_file(TOKENIZER, no_progress))
        self.tokens = Tokens(tokenizer_json)

    def opened(self, deltas: Path) -> Network:
        """A network with trained deltas. Heads that they lack start afresh."""
        torch.manual_seed(self._seed)
        saved = safetensors.torch.load_file(deltas)
        network = Network(encoder_base(self._rows), RANK, saved["tuned_tokens"])
        for name, fresh in network.head.state_dict(prefix="head.").items():
            saved[name] = torch.cat([saved[name].float(), fresh[len(saved[name]) :]])
        network.load_state_dict(saved)
        return network

    def teacher(self, posts: Sequence[Post], epochs: int, rate: float) -> Network:
        sentences = taught_sentences(posts, self.tokens)
        torch.manual_seed(self._seed)
        tuned_tokens = torch.tensor(commonest_tokens(sentences, TUNED_TOKENS))
        teacher = Network(teacher_base(self._rows), TEACHER_RANK, tuned_tokens)
        train(Objective(teacher), epochs_of(sentences, epochs, self._seed), rate, self._saved("teacher"), self._seed)
        return teacher

    def fresh(self, tuned_tokens: torch.Tensor) -> Network:
        torch.manual_seed(self._seed)
        return Network(encoder_base(self._rows), RANK, tuned_tokens)

    def distil(self, objective: Distillation, name: str, posts: Sequence[Post], epochs: int, rate: float) -> None:
        sentences, seed = taught_sentences(posts, self.tokens), self._seed + len(posts)
        to_splice = [sentence.ids for sentence in sentences if sentence.theme not in THEME_SHARES]
        train(
            objective, with_splices(epochs_of(sentences, epochs, seed), to_splice, seed), rate, self._saved(name), seed
        )

    def train_on(self, network: Network, name: str, posts: Sequence[Post], epochs: int, rate: float) -> None:
        lessons = epochs_of(taught_sentences(posts, self.tokens), epochs, self._seed + len(posts))
        train(Objective(network), lessons, rate, self._saved(name), self._seed)

    def _saved(self, name: str) -> Path:
        return self._folder / f"{name}-seed-{self._seed}.pt"
