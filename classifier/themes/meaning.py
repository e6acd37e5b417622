"""What sentences are about, as the encoder's base model sees it. Fine-tuning trades that for what they do."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

from yoriai.classifier.cache import cached_folder
from yoriai.classifier.encoder.base import WEIGHTS, base_file
from yoriai.classifier.encoder.layout import BASE_LINEARS, BASE_POSITIONS, DELTAS, LAYERS, WIDTH
from yoriai.classifier.encoder.tokens import MAX_TOKENS
from yoriai.classifier.encoder.transformer import Floats, load_transformer
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.progress import Progress, no_progress

_CACHE_FORMAT = 1
_BASE_NORMS = {"mix_norm": "attention.output.LayerNorm", "narrow_norm": "output.LayerNorm"}


def meanings(sentences: Sequence[str], progress: Progress = no_progress) -> Floats:
    """A row for each sentence, after a download and a build on first use."""
    name = f"untuned-{_CACHE_FORMAT}-{WEIGHTS.sha256[:16]}"
    try:
        folder = cached_folder(name, lambda folder: _write_no_deltas(folder / DELTAS, progress))
    except OSError as error:
        raise YoriaiError(
            f"Cannot store the model for themes: {error}. It needs 110 MB in a writable folder,"
            " which YORIAI_CACHE_DIR can name."
        ) from error
    transformer = load_transformer(folder / DELTAS, progress)
    vectors, _ = transformer.encode(sentences, lambda _, done, total: progress("Finding themes", done, total))
    return np.array(vectors, dtype=np.float32).reshape(-1, WIDTH)


def _write_no_deltas(file: Path, progress: Progress) -> None:
    """Deltas that change nothing, so that the base is built and run just as the encoder is."""
    with safe_open(base_file(WEIGHTS, progress), "numpy") as base:
        token_type = base.get_tensor("embeddings.token_type_embeddings.weight")[0]
        deltas = {
            "positions": base.get_tensor(BASE_POSITIONS)[:MAX_TOKENS] + token_type,
            "endings": _zeros(1, WIDTH),
            "tuned_tokens": np.zeros(1, dtype=np.int64),
            "word_deltas": _zeros(1, WIDTH),
            "head.weight": _zeros(1, WIDTH),
            "head.bias": _zeros(1),
        }
        norms = {"norm": "embeddings.LayerNorm"}
        for layer in range(LAYERS):
            ours, theirs = f"layers.{layer}", f"encoder.layer.{layer}"
            norms |= {f"{ours}.{part}": f"{theirs}.{name}" for part, name in _BASE_NORMS.items()}
            for part, name in BASE_LINEARS.items():
                deltas[f"{ours}.{part}.bias"] = base.get_tensor(f"{theirs}.{name}.bias")
                deltas[f"{ours}.{part}.up"] = deltas[f"{ours}.{part}.down"] = _zeros(1, 1)
        for ours, theirs in norms.items():
            deltas |= {f"{ours}.{part}": base.get_tensor(f"{theirs}.{part}") for part in ("weight", "bias")}
    save_file(deltas, file)


def _zeros(*shape: int) -> Floats:
    return np.zeros(shape, dtype=np.float32)
