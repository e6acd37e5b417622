"""Finds a model by its name. Each kind imports its libraries only when it is asked for."""

from pathlib import Path

from pydantic import TypeAdapter

from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.folder import read_folder, reporting_damage
from yoriai.classifier.model import Model
from yoriai.classifier.model_names import MODEL_HELP, MODEL_NAMES, PAPER_FAMILY
from yoriai.classifier.paper.recipe import RECIPES, Recipe
from yoriai.classifier.progress import Progress, no_progress


def load_model(name: str, progress: Progress = no_progress) -> Model:
    """A built-in model, prepared and cached on first use, or the model in a trained folder."""
    if name == "encoder":
        from yoriai.classifier.encoder import load_encoder

        return load_encoder(progress)
    if name in PAPER_FAMILY:
        from yoriai.classifier.paper.bundled import load_bundled

        return load_bundled(name, progress)
    return _load_folder(_folder_named(name), progress)


def recipe_of(name: str) -> Recipe | None:
    """How a forest model is trained, or None for the encoder and its layers."""
    if name in MODEL_NAMES:
        return RECIPES.get(name)
    folder = _folder_named(name)
    trained = read_folder(folder)
    if trained.kind == "layer":
        return None
    with reporting_damage(folder):
        return TypeAdapter(Recipe).validate_python(trained.settings["japanese"]["recipe"])


def _folder_named(name: str) -> Path:
    folder = Path(name).expanduser()
    if not name or not folder.is_dir():
        raise YoriaiError(f"There is no model called {name!r}. Choose {MODEL_HELP}")
    return folder


def _load_folder(folder: Path, progress: Progress) -> Model:
    trained = read_folder(folder)
    if trained.kind == "forests":
        from yoriai.classifier.paper.storage import unpack_forests

        with reporting_damage(folder):
            return unpack_forests(trained)

    from yoriai.classifier.learning.storage import load_layered

    return load_layered(folder, trained, progress)
