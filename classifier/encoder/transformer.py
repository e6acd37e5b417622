"""The fine-tuned transformer, on ONNX Runtime."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors import safe_open

from yoriai.classifier.cache import cached_folder
from yoriai.classifier.encoder.tokens import Tokens
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.progress import Progress, no_progress

Floats = NDArray[np.float32]
Ids = tuple[int, ...]

_CACHE_FORMAT = 1  # Raise it whenever `build` would write something different from the same deltas.
_TOKENS_IN_BATCH = 128  # Small enough for a layer's work to stay in the processor's cache.
_MAX_THREADS = 4


def load_transformer(deltas: Path, progress: Progress = no_progress) -> "Transformer":
    """After a download and a build on first use."""

    def build_into(folder: Path) -> None:
        from yoriai.classifier.encoder.build import build  # Its imports would slow every later start.

        build(deltas, folder, progress)

    fingerprint = hashlib.sha256(deltas.read_bytes()).hexdigest()[:16]
    try:
        built = cached_folder(f"encoder-{_CACHE_FORMAT}-{fingerprint}", build_into)
    except OSError as error:
        raise YoriaiError(
            f"Cannot store the encoder: {error}. It needs 110 MB in a writable folder, which YORIAI_CACHE_DIR can name."
        ) from error
    try:
        return Transformer(built, deltas)
    except Exception as error:  # The tokenizer and ONNX Runtime raise nothing more specific.
        raise YoriaiError(f"Cannot load the encoder ({error}). Delete {built}, and it will be built again.") from error


class Transformer:
    def __init__(self, built: Path, deltas_file: Path) -> None:
        self._tokens = Tokens((built / "tokenizer.json").read_text(encoding="utf-8"))
        self._words = np.load(built / "words.npy", mmap_mode="r")
        self._session = _session(built / "encoder.onnx")
        with safe_open(deltas_file, "numpy") as deltas:
            self._positions, self._endings, self._head, self._head_bias = (
                deltas.get_tensor(name).astype(np.float32)
                for name in ("positions", "endings", "head.weight", "head.bias")
            )

    def encode(self, texts: Sequence[str], progress: Progress = no_progress) -> tuple[list[Floats], Floats]:
        """Each text's vector, and its logit for each label and each signal."""
        ids = [self._tokens.of(text) for text in texts]
        by_ids = self._vectors(dict.fromkeys(ids), progress)
        vectors = [by_ids[each] for each in ids]
        # Not one matrix product, whose rounding would depend on the number of rows.
        logits = np.array([(self._head * vector).sum(axis=1) for vector in vectors], dtype=np.float32)
        return vectors, logits.reshape(-1, len(self._head)) + self._head_bias

    def _vectors(self, sentences: Iterable[Ids], progress: Progress) -> dict[Ids, Floats]:
        batches = list(_batches(sentences))
        total = sum(map(len, batches))
        vectors: dict[Ids, Floats] = {}
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as pool:
            try:
                for batch, results in zip(batches, pool.map(self._encode, batches), strict=True):
                    vectors.update(zip(batch, results, strict=True))
                    progress("Tagging", len(vectors), total)
            finally:
                pool.shutdown(cancel_futures=True)  # Or Ctrl-C would wait for the whole file.
        return vectors

    def _encode(self, batch: Sequence[Ids]) -> Floats:
        length = len(batch[0])
        from_end = np.minimum(np.arange(length)[::-1], len(self._endings) - 1)
        embedded = self._words[np.array(batch)] + (self._positions[:length] + self._endings[from_end])
        # The graph's own mean would round differently in batches of different sizes.
        vectors: Floats = self._session.run(None, {"tokens": embedded})[0].mean(axis=1)
        return vectors


def _batches(sentences: Iterable[Ids]) -> Iterator[list[Ids]]:
    by_length = defaultdict(list)
    for ids in sentences:
        by_length[len(ids)].append(ids)
    for length, alike in by_length.items():
        size = _TOKENS_IN_BATCH // length
        yield from (alike[start : start + size] for start in range(0, len(alike), size))


def _session(graph_file: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # Whole batches side by side scale better than threads within these small operators, and never spin.
    options.intra_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(graph_file, options, providers=["CPUExecutionProvider"])
