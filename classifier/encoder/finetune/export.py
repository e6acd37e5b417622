"""Writes the files that ship, from a trained network."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import safetensors.numpy
import safetensors.torch

from yoriai.classifier.corpus.bundled import check_examples
from yoriai.classifier.corpus.examples import examples_of, targets_of
from yoriai.classifier.corpus.records import Post
from yoriai.classifier.encoder.finetune.calibration import calibrate
from yoriai.classifier.encoder.finetune.linear import fit_linear
from yoriai.classifier.encoder.finetune.network import Network
from yoriai.classifier.encoder.finetune.training import predict
from yoriai.classifier.encoder.layout import CALIBRATION, DELTAS, LINEAR
from yoriai.classifier.encoder.tokens import Tokens
from yoriai.classifier.encoder.transformer import load_transformer
from yoriai.classifier.text.language import language_of
from yoriai.classifier.text.ngrams import LinearModel

TRAINED_LOGITS = "trained-logits.json"
"""What PyTorch makes of some bundled sentences, against which the tests check the ONNX model."""


def export(network: Network, training: Sequence[Post], held_out: Sequence[Post], tokens: Tokens, folder: Path) -> None:
    state = {name: t.half() if t.is_floating_point() else t for name, t in network.state_dict().items()}
    (folder / DELTAS).write_bytes(safetensors.torch.save(state))
    (folder / LINEAR).write_bytes(safetensors.numpy.save(fit_linear(examples_of(training))))
    _calibrate(held_out, folder)

    texts = [example.text for example in check_examples()[::4]]
    rows = predict(network, [tokens.of(text) for text in texts]).astype(float).round(2).tolist()
    lines = (json.dumps(pair, ensure_ascii=False) for pair in zip(texts, rows, strict=True))
    (folder / TRAINED_LOGITS).write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


def _calibrate(posts: Sequence[Post], folder: Path) -> None:
    """For the eight-bit models, which are the ones that users run."""
    held_out = examples_of(posts)
    texts = [example.text for example in held_out]
    _, logits = load_transformer(folder / DELTAS).encode(texts)
    margins = LinearModel(safetensors.numpy.load_file(folder / LINEAR)).margins(texts)
    japanese = np.array([language_of(text) == "ja" for text in texts])
    calibrate(logits, margins, targets_of(held_out) == 1, japanese).write(folder / CALIBRATION)
