"""GiNZA's word vectors, kept as plain arrays. Loading them through spaCy takes seconds, and 300 MB."""

import hashlib
from importlib.metadata import version
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yoriai.classifier.cache import cached_folder
from yoriai.classifier.errors import YoriaiError

_CACHE_FORMAT = 1


class WordVectors:
    def __init__(self) -> None:
        try:
            folder = cached_folder(f"word-vectors-{_CACHE_FORMAT}-{version('ja_ginza')}", _write_arrays)
        except OSError as error:
            raise YoriaiError(
                f"Cannot store the word vectors for themes: {error}. They need 30 MB in a writable folder,"
                " which YORIAI_CACHE_DIR can name."
            ) from error
        self.vectors: NDArray[np.float32] = np.load(folder / "vectors.npy")
        self._keys, self._rows = np.load(folder / "keys.npy"), np.load(folder / "rows.npy")

    def row_of(self, *spellings: str) -> int | None:
        """Of the first spelling that has a vector."""
        for key in map(_key, spellings):
            place = min(int(self._keys.searchsorted(key)), len(self._keys) - 1)
            if self._keys[place] == key:
                return int(self._rows[place])
        return None


def _key(word: str) -> int:
    return int.from_bytes(hashlib.blake2b(word.encode(errors="replace"), digest_size=8).digest(), signed=True)


def _write_arrays(folder: Path) -> None:
    from spacy.util import get_package_path
    from spacy.vocab import Vocab

    vocab = Vocab().from_disk(next(get_package_path("ja_ginza").glob("ja_ginza-*/vocab")))
    rows = vocab.vectors.key2row
    pairs = sorted((_key(vocab.strings[key]), row) for key, row in rows.items() if key in vocab.strings)
    np.save(folder / "keys.npy", np.array([key for key, _ in pairs], dtype=np.int64))
    np.save(folder / "rows.npy", np.array([row for _, row in pairs], dtype=np.int32))
    np.save(folder / "vectors.npy", vocab.vectors.data)
