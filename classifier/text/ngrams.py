"""Linear models on character n-grams. The n-grams are hashed, so the weights hold no text."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_LONGEST_NGRAM = 4
_ENDING = 8
_OPENING = 5
_CHARACTERS_AT_EACH_END = 150
_TEXTS_AT_ONCE = 500
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class LinearModel:
    def __init__(self, tensors: Mapping[str, NDArray[Any]]) -> None:
        """The weights are eight-bit, with a row for each bucket."""
        self._weights, self._scales, self._biases = (tensors[name] for name in ("weights", "scales", "biases"))
        self._bits = len(self._weights).bit_length() - 1

    def margins(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row for each text, and a column for each output."""
        margins = np.empty((len(texts), len(self._biases)), dtype=np.float32)
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            rows, buckets = buckets_of(texts[start : start + _TEXTS_AT_ONCE], self._bits)
            counts = np.bincount(rows)
            sums = np.add.reduceat(self._weights[buckets], np.cumsum(counts) - counts, dtype=np.int32)
            margins[start : start + _TEXTS_AT_ONCE] = sums * self._scales / np.sqrt(counts)[:, None] + self._biases
        return margins


def in_eight_bits(weights: NDArray[Any], biases: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """The tensors of a `LinearModel`."""
    scales = np.abs(weights).max(axis=0).clip(min=1e-6) / 127
    return {
        "weights": np.rint(weights / scales).astype(np.int8),
        "scales": scales.astype(np.float32),
        "biases": biases.astype(np.float32),
    }


def buckets_of(texts: Sequence[str], bits: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Pairs of a text's index and a bucket that it has, each once and in order. Every text has some."""
    marked = [f"\x02{_ends(text)}\x03" for text in texts]
    lengths = np.array([len(text) for text in marked], dtype=np.intp)
    codes = np.frombuffer("".join(marked).encode("utf-32-le", "surrogatepass"), dtype="<u4").astype(np.uint64)
    owners = np.repeat(np.arange(len(texts), dtype=np.uint64), lengths)
    to_end = np.repeat(np.cumsum(lengths), lengths) - np.arange(len(codes))
    from_start = np.repeat(lengths, lengths) - to_end
    hashes, pairs = np.zeros_like(codes), []
    for size in range(1, _LONGEST_NGRAM + 1):
        hashes = ((hashes >> np.uint64(29)) ^ hashes ^ np.roll(codes, 1 - size)) * _MIXER
        # An n-gram counts again near the end, where Japanese carries the act, and near the start, where English does.
        for zone, inside in enumerate((to_end > 0, to_end <= _ENDING, from_start < _OPENING)):
            chosen = (to_end >= size) & inside
            buckets = (hashes[chosen] + np.uint64(zone)) * _MIXER >> np.uint64(64 - bits)
            pairs.append(owners[chosen] << np.uint64(bits) | buckets)
    ordered = np.sort(np.concatenate(pairs).astype(np.intp))
    return np.divmod(ordered[np.diff(ordered, prepend=-1) > 0], 1 << bits)


def _ends(text: str) -> str:
    if len(text) > 2 * _CHARACTERS_AT_EACH_END:
        text = text[:_CHARACTERS_AT_EACH_END] + text[-_CHARACTERS_AT_EACH_END:]
    return unicodedata.normalize("NFKC", text).lower()
