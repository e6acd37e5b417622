"""What a sentence's own words say of its post's place in a digest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from yoriai.classifier.items.remarks import Array, Remark
from yoriai.classifier.text.ngrams import LinearModel
from yoriai.classifier.text.sentences import prose

_WORDING_SHARE = 0.3


class SignalHeads:
    """Linear heads on character n-grams, which serve any sentence model, and on the encoder's vector."""

    def __init__(self, tensors: Mapping[str, Array]) -> None:
        self.tensors = tensors
        self._wording = LinearModel(tensors)
        self._weights, self._biases = tensors["vector_weights"], tensors["vector_biases"]

    def signalled(self, remarks: Sequence[Remark]) -> list[Remark]:
        texts = [prose(text) for remark in remarks for text in remark.sentences]
        vectors = [
            row for each in remarks for row in ([None] * len(each.sentences) if each.vectors is None else each.vectors)
        ]
        ends = np.cumsum([len(remark.sentences) for remark in remarks], dtype=int)
        signals = np.split(self.read(texts, vectors), ends)
        return [replace(remark, signals=its) for remark, its in zip(remarks, signals, strict=False)]

    def read(self, texts: Sequence[str], vectors: Sequence[Array | None]) -> NDArray[np.float16]:
        """For each sentence's prose, the log odds of each of `SIGNALS`, and then whether it had a vector."""
        signals = np.zeros((len(texts), len(self._biases) + 1), dtype=np.float16)
        for row, margins, vector in zip(signals, self._wording.margins(texts), vectors, strict=True):
            if vector is None:
                row[:-1] = margins
            else:
                # Not one matrix product, whose rounding would depend on the number of rows.
                meaning = (self._weights * vector).sum(axis=1) + self._biases
                row[:-1], row[-1] = meaning + _WORDING_SHARE * (margins - meaning), 1
        return signals
