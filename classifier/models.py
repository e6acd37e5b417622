"""Finds a model by its name. Each kind imports its libraries only when it is asked for."""

from pathlib import Path

from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.model import Model
from yoriai.classifier.model_names import MODEL_HELP, PAPER_FAMILY
from yoriai.classifier.progress import Progress, no_progress


def load_model(name: str, progress: Progress = no_progress) -> Model:
    """A built-in model, prepared and cached on first use, or the model in a trained folder."""
    if name == "encoder":
        from yoriai.classifier.encoder import load_encoder

        return load_encoder(progress)
    if name in PAPER_FAMILY:
        from yoriai.classifier.paper.bundled import load_bundled

        return load_bundled(name, progress)
    folder = Path(name).expanduser()
    if not name or not folder.is_dir():
        raise YoriaiError(f"There is no model called {name!r}. Choose {MODEL_HELP}")
    return _load_folder(folder, progress)


def _load_folder(folder: Path, progress: Progress) -> Model:
    from yoriai.classifier.paper.storage import load_forests

    return load_forests(folder)
