"""Fetches the pretrained model that our deltas apply to, and checks that it is the right one."""

import hashlib
import io
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download
from huggingface_hub.utils.tqdm import tqdm

from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.progress import Progress

FOLDER_VARIABLE = "YORIAI_BASE_MODEL_DIR"


@dataclass(frozen=True, slots=True)
class BaseFile:
    repository: str
    revision: str
    name: str
    megabytes: int
    sha256: str

    @property
    def url(self) -> str:
        return f"https://huggingface.co/{self.repository}/resolve/{self.revision}/{self.name}"


_BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
WEIGHTS = BaseFile(*_BASE, "model.safetensors", 471, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b")
TOKENIZER = BaseFile(*_BASE, "tokenizer.json", 9, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8")


def base_file(file: BaseFile, progress: Progress) -> Path:
    """The file from the folder that the user names, or else from Hugging Face."""
    if not (folder := os.environ.get(FOLDER_VARIABLE)):
        return downloaded(file, progress)
    path = Path(folder).expanduser() / file.name
    if not path.is_file():
        raise YoriaiError(f"{FOLDER_VARIABLE} names {folder}, which holds no {file.name}. Get it from {file.url}")
    return _checked(path, file)


def downloaded(file: BaseFile, progress: Progress) -> Path:
    task = f"Downloading the encoder's {file.name} from Hugging Face ({file.megabytes} MB, once)"
    received: dict[int, float] = {}  # By bar.

    class Relay(tqdm):
        """Passes the client's count of bytes to `progress`, and draws nothing.

        With Xet there are two, for bytes received and bytes written. The one that is further on counts.
        """

        def __init__(self, *, initial: int = 0, **_: Any) -> None:
            super().__init__(disable=True, file=io.StringIO())  # type: ignore[no-untyped-call]
            received[id(self)] = initial
            self.update(0)

        def update(self, n: float | None = 1) -> None:
            received[id(self)] += n or 0
            progress(task, min(round(max(received.values()) / 1e6), file.megabytes), file.megabytes)

    try:
        path = hf_hub_download(file.repository, file.name, revision=file.revision, tqdm_class=Relay)
    except Exception as error:  # The client's errors share no base class: they come from three transports.
        cause = str(error.__cause__ or error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        raise YoriaiError(
            f"The encoder needs a one-time download from Hugging Face, which failed: {cause}.\n"
            f"Try again with a network connection. Or save these two files in a folder, and name it in the "
            f"environment variable {FOLDER_VARIABLE}:\n  {WEIGHTS.url}\n  {TOKENIZER.url}\n"
            'Or use `--model paper` (`model = "paper"` in the settings), which is less accurate but needs no download.'
        ) from error
    return _checked(Path(path), file)


def _checked(path: Path, file: BaseFile) -> Path:
    with path.open("rb") as stream:
        if hashlib.file_digest(stream, "sha256").hexdigest() != file.sha256:
            raise YoriaiError(
                f"{path.resolve()} is damaged or is another model's {file.name}: its SHA-256 is not the recorded one. "
                f"Delete it and try again. The right file is {file.url}"
            )
    return path
