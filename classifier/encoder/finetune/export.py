"""Writes the files that ship, from a trained network."""

import json
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
import safetensors.numpy
import safetensors.torch

from yoriai.classifier.corpus.bundled import check_examples
from yoriai.classifier.corpus.examples import examples_of, passages_of, target_rows
from yoriai.classifier.corpus.held_out import community_of
from yoriai.classifier.corpus.records import Post
from yoriai.classifier.encoder.calibration import Calibration
from yoriai.classifier.encoder.finetune.calibration import calibrate
from yoriai.classifier.encoder.finetune.linear import fit_linear
from yoriai.classifier.encoder.finetune.network import Network
from yoriai.classifier.encoder.finetune.training import predict
from yoriai.classifier.encoder.layout import DELTAS, LINEAR
from yoriai.classifier.encoder.runtime import Voters
from yoriai.classifier.encoder.tokens import Tokens
from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.progress import no_progress

TRAINED_LOGITS = "trained-logits.json"
"""What PyTorch makes of some bundled sentences, against which the tests check the ONNX model."""


def export(network: Network, posts: Sequence[Post], tokens: Tokens, folder: Path) -> None:
    """All but the calibration. `posts` are those that the network learned from."""
    folder.mkdir(exist_ok=True)
    state = {name: t.half() if t.is_floating_point() else t for name, t in network.state_dict().items()}
    (folder / DELTAS).write_bytes(safetensors.torch.save(state))
    (folder / LINEAR).write_bytes(safetensors.numpy.save(fit_linear(examples_of(posts))))

    texts = [example.text for example in check_examples()[::4]]
    rows = predict(network, [tokens.of(text) for text in texts]).astype(float).round(2).tolist()
    lines = (json.dumps(pair, ensure_ascii=False) for pair in zip(texts, rows, strict=True))
    (folder / TRAINED_LOGITS).write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


def calibration_of(folder: Path, unseen: Sequence[Post], by_default: Collection[Label]) -> Calibration:
    """For the eight-bit models, which are the ones that users run."""
    passages = passages_of(unseen)
    evidence, _, languages = zip(*Voters(folder).vote(passages, no_progress), strict=True)
    has_prose = np.array([bool(text.strip()) for passage in passages for text in passage.sentences])
    present = target_rows((sentence.labels, LABELS) for post in unseen for sentence in post.sentences) == 1
    japanese = np.array([language == "ja" for its in languages for language in its])
    communities = np.array([community_of(post) for post in unseen for _ in post.sentences])
    table = np.concatenate(evidence)
    return calibrate(table[has_prose], present[has_prose], japanese[has_prose], communities[has_prose], by_default)
