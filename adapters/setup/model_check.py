"""Loads the model that the settings name, or explains why it cannot."""

from pathlib import Path

from yoriai.adapters.connector import Finding
from yoriai.adapters.setup import wording as words
from yoriai.classifier import models
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.models import MODEL_NAMES
from yoriai.classifier.progress import Progress
from yoriai.classifier.reading import Model, Passage


def tried_model(name: str, progress: Progress) -> Model | Finding:
    if name not in MODEL_NAMES and not Path(name).is_dir():
        return Finding(words.NO_SUCH_MODEL, words.EXPECTED["model"], {"model": name})
    try:
        model = models.load_model(name, progress)
        model.read([Passage(("会議はいつですか？", "I agree."))])
    except (YoriaiError, OSError) as error:
        fix = words.PREPARE_MODEL if name in MODEL_NAMES else words.TRAIN_AGAIN
        return Finding(words.MODEL_FAILS, fix, {"model": name, "cause": str(error)})
    return model
