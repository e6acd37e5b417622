"""Writes the files that ship, from a trained network."""

import json
from pathlib import Path

from safetensors.torch import save

from yoriai.classifier.encoder.finetune.calibration import calibrate
from yoriai.classifier.encoder.finetune.data import Data
from yoriai.classifier.encoder.finetune.network import Network
from yoriai.classifier.encoder.finetune.training import predict
from yoriai.classifier.encoder.layout import CALIBRATION, DELTAS
from yoriai.classifier.encoder.tokens import Tokens
from yoriai.classifier.examples import examples_of, targets_of

TRAINED_LOGITS = "trained-logits.json"
"""What PyTorch makes of some bundled sentences, against which the tests check the ONNX model."""


def export(network: Network, data: Data, tokens: Tokens, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    state = {name: t.half() if t.is_floating_point() else t for name, t in network.state_dict().items()}
    (folder / DELTAS).write_bytes(save(state))

    held_out = examples_of(data.held_out)
    logits = predict(network, [tokens.of(example.text) for example in held_out])
    calibration = calibrate(logits, targets_of(held_out) == 1)
    (folder / CALIBRATION).write_text(json.dumps(calibration, indent=2) + "\n", encoding="utf-8")

    texts = [example.text for example in examples_of(data.check)[::4]]
    rows = predict(network, [tokens.of(text) for text in texts]).astype(float).round(2).tolist()
    lines = (json.dumps(pair, ensure_ascii=False) for pair in zip(texts, rows, strict=True))
    (folder / TRAINED_LOGITS).write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")
