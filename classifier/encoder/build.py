"""The first run: merges our deltas into the base model, and writes what tagging loads."""

from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file

from yoriai.classifier.encoder.base import TOKENIZER, WEIGHTS, base_file
from yoriai.classifier.encoder.graph import Matrix, encoder_graph
from yoriai.classifier.encoder.layout import BASE_LINEARS, BASE_WORDS, LAYERS, WIDTH
from yoriai.classifier.encoder.tokens import trim_vocabulary
from yoriai.classifier.progress import Progress

_TASK = "Preparing the encoder (once)"
_ROWS_AT_ONCE = 10_000


def build(deltas_file: Path, folder: Path, progress: Progress) -> None:
    weights_file, tokenizer_file = base_file(WEIGHTS, progress), base_file(TOKENIZER, progress)
    progress(_TASK, 0, LAYERS)
    deltas = load_file(deltas_file)
    tokenizer_json, base_rows = trim_vocabulary(tokenizer_file)
    (folder / "tokenizer.json").write_text(tokenizer_json, encoding="utf-8")
    words = _base_words(weights_file, np.array(base_rows))
    words[deltas["tuned_tokens"]] += deltas["word_deltas"]
    np.save(folder / "words.npy", words)

    with safe_open(weights_file, "numpy") as base:

        def merged(name: str) -> Matrix:
            if name in deltas:
                return deltas[name].astype(np.float32)
            _, layer, part, _ = name.split(".")
            progress(_TASK, int(layer) + 1, LAYERS)
            up, down = (merged(f"layers.{layer}.{part}.{factor}") for factor in ("up", "down"))
            frozen: Matrix = base.get_tensor(f"encoder.layer.{layer}.{BASE_LINEARS[part]}.weight")
            return frozen + up @ down

        (folder / "encoder.onnx").write_bytes(encoder_graph(merged).SerializeToString())


def _base_words(weights_file: Path, rows: np.ndarray) -> np.ndarray:
    """The embeddings of the given rows, which ascend, in half precision."""
    words = np.empty((len(rows), WIDTH), dtype=np.float16)
    with safe_open(weights_file, "numpy") as base:
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            wanted = rows[start : start + _ROWS_AT_ONCE]
            first, last = int(wanted[0]), int(wanted[-1])
            words[start : start + _ROWS_AT_ONCE] = base.get_slice(BASE_WORDS)[first : last + 1][wanted - first]
    return words
