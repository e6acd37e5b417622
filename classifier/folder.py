"""A trained folder: a JSON description and plain arrays. Neither format can hold code."""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from pydantic import TypeAdapter, ValidationError
from safetensors import SafetensorError

from yoriai.classifier.errors import YoriaiError

FORMAT_VERSION = 1
DESCRIPTION = "yoriai-model.json"
ARRAYS = "yoriai-model.safetensors"

FolderKind = Literal["forests", "layer"]


@dataclass(frozen=True, slots=True, eq=False)
class FolderContents:
    kind: FolderKind
    settings: Mapping[str, Any]
    arrays: Mapping[str, NDArray[Any]]


@dataclass(frozen=True, slots=True)
class _Description:
    format_version: int
    kind: FolderKind
    sha256: str
    settings: dict[str, Any]


def check_writable(folder: Path) -> None:
    """Lets a mistaken path fail before the training, not after it."""
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not existing.is_dir():
        raise YoriaiError(f"Cannot write the model to {folder}: {existing} is a file.")
    if not os.access(existing, os.W_OK):
        raise YoriaiError(f"Cannot write the model to {folder}: {existing} is not writable.")


def write_folder(folder: Path, trained: FolderContents) -> None:
    """Replaces the model's own two files, once both are fully written, and touches nothing else."""
    arrays = safetensors.numpy.save({name: np.ascontiguousarray(array) for name, array in trained.arrays.items()})
    description = {
        "format_version": FORMAT_VERSION,
        "kind": trained.kind,
        "sha256": _checksum(arrays, trained.settings),
        "settings": trained.settings,
    }
    files = {ARRAYS: arrays, DESCRIPTION: json.dumps(description, ensure_ascii=False, indent=1).encode()}
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / f"{name}.partial").write_bytes(content)
    for name in files:
        (folder / f"{name}.partial").replace(folder / name)


def read_folder(folder: Path) -> FolderContents:
    if not (folder / DESCRIPTION).is_file():
        raise YoriaiError(f"{folder} is not a trained model: it has no {DESCRIPTION}. Make one with `yoriai train`.")
    with reporting_damage(folder):
        record = json.loads((folder / DESCRIPTION).read_bytes())
        if record["format_version"] > FORMAT_VERSION:
            raise YoriaiError(
                f"{folder} was trained by a newer Yoriai (format {record['format_version']}; this one reads up to "
                f"{FORMAT_VERSION}). Upgrade Yoriai, or train the model again."
            )
        description = TypeAdapter(_Description).validate_python(record)
        arrays = (folder / ARRAYS).read_bytes()
        if _checksum(arrays, description.settings) != description.sha256:
            raise ValueError("its files were changed or cut short")
        return FolderContents(description.kind, description.settings, safetensors.numpy.load(arrays))


@contextmanager
def reporting_damage(folder: Path) -> Iterator[None]:
    """Turns the errors of reading a model's parts into one message."""
    try:
        yield
    except (ValueError, KeyError, TypeError, RecursionError, FileNotFoundError, SafetensorError) as error:
        raise YoriaiError(f"{folder}: the model is damaged ({_cause(error)}). Train it again.") from error


def _cause(error: Exception) -> str:
    match error:
        case FileNotFoundError():
            return f"{ARRAYS} is missing"
        case KeyError():
            return f"{error} is missing"
        case json.JSONDecodeError() | UnicodeError() | ValidationError() | TypeError() | RecursionError():
            return f"{DESCRIPTION} is not valid"
        case _:
            return str(error)


def _checksum(arrays: bytes, settings: Mapping[str, Any]) -> str:
    checksum = hashlib.sha256(arrays)
    checksum.update(json.dumps(settings, sort_keys=True).encode())
    return checksum.hexdigest()
