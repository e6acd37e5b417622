"""A frozen BERT with low-rank deltas, written for training on a CPU: no padding, and bfloat16 where that is fast."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from yoriai.classifier.corpus.signals import SIGNALS
from yoriai.classifier.encoder.layout import BASE_LINEARS, BASE_POSITIONS, BASE_WORDS, HEADS, LAYERS
from yoriai.classifier.encoder.tokens import MAX_TOKENS
from yoriai.classifier.labels import LABELS

OUTPUTS = len(LABELS) + len(SIGNALS)
ENDING_TOKENS = 8
DROPOUT = 0.1
PRECISION = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
Weights = Mapping[str, Tensor]


@dataclass(frozen=True, slots=True)
class Batch:
    """Rows of `MAX_TOKENS` tokens, each holding several sentences that cannot see one another."""

    ids: Tensor
    position: Tensor
    from_end: Tensor
    sentence: Tensor
    """Which sentence of the batch each token belongs to, or -1 in a row's unused end."""

    @classmethod
    def of(cls, rows: Sequence[Sequence[Sequence[int]]]) -> "Batch":
        tokens, number = [], 0
        for row in rows:
            for ids in row:
                tokens += [(token, at, len(ids) - 1 - at, number) for at, token in enumerate(ids)]
                number += 1
            tokens += [(0, 0, 0, -1)] * (-len(tokens) % MAX_TOKENS)
        return cls(*torch.tensor(tokens).T.contiguous())


class Adapted(nn.Module):
    """A frozen linear layer plus `up @ down`. Its bias is trained."""

    def __init__(self, base: Weights, name: str, rank: int) -> None:
        super().__init__()
        self.frozen = base[f"{name}.weight"].to(PRECISION)
        outputs, inputs = self.frozen.shape
        self.down = nn.Parameter(torch.empty(rank, inputs).uniform_(-(inputs**-0.5), inputs**-0.5))
        self.up = nn.Parameter(torch.zeros(outputs, rank))
        self.bias = nn.Parameter(base[f"{name}.bias"].clone())

    def forward(self, x: Tensor) -> Tensor:
        delta = functional.linear(x @ self.down.to(PRECISION).T, self.up.to(PRECISION), self.bias.to(PRECISION))
        return delta.addmm_(x, self.frozen.T)


def _norm(base: Weights, name: str) -> nn.LayerNorm:
    norm = nn.LayerNorm(len(base[f"{name}.weight"]), eps=1e-12)
    norm.load_state_dict({part: base[f"{name}.{part}"] for part in ("weight", "bias")})
    return norm


class Block(nn.Module):
    def __init__(self, base: Weights, name: str, rank: int) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix, self.widen, self.narrow = (
            Adapted(base, f"{name}.{part}", rank) for part in BASE_LINEARS.values()
        )
        self.mix_norm = _norm(base, f"{name}.attention.output.LayerNorm")
        self.narrow_norm = _norm(base, f"{name}.output.LayerNorm")

    def forward(self, x: Tensor, barrier: Tensor, kept: Sequence[Tensor]) -> Tensor:
        cast = x.to(PRECISION)
        query, key, value = (
            part(cast).view(len(barrier), MAX_TOKENS, HEADS, -1).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        attention = torch.add(barrier, query @ key.mT, alpha=query.shape[-1] ** -0.5).softmax(-1)
        attended = (attention @ value).transpose(1, 2).reshape(x.shape)
        x = self.mix_norm(x + (self.mix(attended) * kept[0]).float())
        widened = functional.gelu(self.widen(x.to(PRECISION)))
        result: Tensor = self.narrow_norm(x + (self.narrow(widened) * kept[1]).float())
        return result


class Network(nn.Module):
    """Its state holds only what is trained, never the base's frozen weights."""

    tuned_tokens: Tensor

    def __init__(self, base: Weights, rank: int, tuned_tokens: Tensor) -> None:
        super().__init__()
        self.words = base[BASE_WORDS]
        width = self.words.shape[1]
        positions = base[BASE_POSITIONS][:MAX_TOKENS]
        self.positions = nn.Parameter(positions + base["embeddings.token_type_embeddings.weight"][0])
        # Tells each of the last tokens how near the end it is. The last row serves all earlier tokens.
        self.endings = nn.Parameter(torch.zeros(ENDING_TOKENS + 1, width))
        self.register_buffer("tuned_tokens", tuned_tokens)
        self.word_deltas = nn.Parameter(torch.zeros(len(tuned_tokens), width))
        self.norm = _norm(base, "embeddings.LayerNorm")
        self.layers = nn.ModuleList(Block(base, f"encoder.layer.{number}", rank) for number in range(LAYERS))
        self.head = nn.Linear(width, OUTPUTS)
        # Starting near the labels' rates keeps the first steps from collapsing the encoder to a constant.
        nn.init.constant_(self.head.bias, -3.0)
        nn.init.normal_(self.head.weight, std=0.01)
        # Drawing dropout afresh is slow on a CPU, so masks are windows on one long draw.
        self.noise = ((torch.rand(1 << 23) > DROPOUT) / (1 - DROPOUT)).to(PRECISION)

    def forward(self, batch: Batch) -> Tensor:
        """A logit for each label and each signal of each sentence."""
        return self.logits(batch, self.states(batch))

    def states(self, batch: Batch) -> Tensor:
        """A vector for each token."""
        x: Tensor = self.norm(self._embed(batch))
        x = x * self._dropout_mask(x)
        rows = batch.sentence.view(-1, 1, MAX_TOKENS, 1)
        barrier = (rows != rows.mT).to(PRECISION) * -1e4
        for layer in self.layers:
            x = layer(x, barrier, (self._dropout_mask(x), self._dropout_mask(x)))
        return x

    def logits(self, batch: Batch, states: Tensor) -> Tensor:
        members = (torch.arange(int(batch.sentence.max()) + 1)[:, None] == batch.sentence).float()
        logits: Tensor = self.head(members @ states / members.sum(1, keepdim=True))
        return logits

    def _embed(self, batch: Batch) -> Tensor:
        slots = torch.searchsorted(self.tuned_tokens, batch.ids).clamp(max=len(self.tuned_tokens) - 1)
        deltas = functional.embedding(slots, self.word_deltas) * (self.tuned_tokens[slots] == batch.ids)[:, None]
        endings = functional.embedding(batch.from_end.clamp(max=ENDING_TOKENS), self.endings)
        return self.words[batch.ids] + deltas + functional.embedding(batch.position, self.positions) + endings

    def _dropout_mask(self, x: Tensor) -> Tensor:
        if not self.training:
            return torch.ones((), dtype=PRECISION)
        start = int(torch.randint(len(self.noise) - x.numel(), ()))
        return self.noise[start : start + x.numel()].view(x.shape)
