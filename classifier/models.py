"""Finds a model by its name. Libraries are imported late, so that settings and `--help` can use the names."""

from __future__ import annotations

import hashlib
from pathlib import Path
from typing import TYPE_CHECKING

from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.progress import Progress, no_progress

if TYPE_CHECKING:
    from yoriai.classifier.paper.recipe import ForestRecipe
    from yoriai.classifier.reading import Model

DEFAULT_MODEL = "encoder"
PAPER_FAMILY = ("paper", "ngrams", "word2vec")
MODEL_NAMES = (DEFAULT_MODEL, *PAPER_FAMILY)
MODEL_HELP = f"{', '.join(MODEL_NAMES)}, or a folder made by `yoriai train`."


def load_model(name: str, progress: Progress = no_progress) -> Model:
    """A built-in model, prepared and cached on first use, or the model in a trained folder."""
    if name == "encoder":
        from yoriai.classifier.encoder import load_encoder

        return load_encoder(progress)
    if name in PAPER_FAMILY:
        from yoriai.classifier.paper.bundled import load_bundled

        return load_bundled(name, progress)
    return _load_folder(_folder_named(name), progress)


def fingerprint(name: str) -> str:
    """Changes whenever a model of this name, or the item models, may read a text differently."""
    from yoriai.classifier.folder import DESCRIPTION

    files = sorted(file for part in ("encoder", "items") for file in (Path(__file__).parent / part / "data").iterdir())
    files += [] if name in MODEL_NAMES else [_folder_named(name) / DESCRIPTION]
    return hashlib.sha256(name.encode() + b"".join(file.read_bytes() for file in files)).hexdigest()


def recipe_of(name: str) -> ForestRecipe | None:
    """How a forest model is trained, or None for the encoder and its layers."""
    from pydantic import TypeAdapter

    from yoriai.classifier.folder import read_folder, reporting_damage
    from yoriai.classifier.paper.recipe import RECIPES, ForestRecipe

    if name in MODEL_NAMES:
        return RECIPES.get(name)
    folder = _folder_named(name)
    trained = read_folder(folder)
    if trained.kind == "layer":
        return None
    with reporting_damage(folder):
        return TypeAdapter(ForestRecipe).validate_python(trained.settings["japanese"]["recipe"])


def _folder_named(name: str) -> Path:
    folder = Path(name).expanduser()
    if not name or not folder.is_dir():
        raise YoriaiError(f"There is no model called {name!r}. Choose {MODEL_HELP}")
    return folder


def _load_folder(folder: Path, progress: Progress) -> Model:
    from yoriai.classifier.folder import read_folder, reporting_damage

    trained = read_folder(folder)
    if trained.kind == "forests":
        from yoriai.classifier.paper.storage import unpack_forests

        with reporting_damage(folder):
            return unpack_forests(trained)

    from yoriai.classifier.learning.storage import load_layered

    return load_layered(folder, trained, progress)
