"""The pretrained weights that training starts from, cut to the rows of our vocabulary."""

from safetensors.torch import load_file

from yoriai.classifier.encoder.base import WEIGHTS, BaseFile, base_file, downloaded
from yoriai.classifier.encoder.finetune.network import Weights
from yoriai.classifier.encoder.layout import BASE_POSITIONS, BASE_WORDS
from yoriai.classifier.progress import no_progress

TEACHER = BaseFile(
    "FacebookAI/xlm-roberta-base",
    "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "model.safetensors",
    1116,
    "6fd4797bc397c3b8b55d6bb5740366b57e6a3ce91c04c77f22aafc0c128e6feb",
)
"""Twice as wide as the encoder's base, with the same tokens, layers and heads."""


def encoder_base(rows: list[int]) -> Weights:
    base = load_file(base_file(WEIGHTS, no_progress))
    return base | {BASE_WORDS: base[BASE_WORDS][rows]}


def teacher_base(rows: list[int]) -> Weights:
    saved = load_file(downloaded(TEACHER, no_progress))
    base = {name.removeprefix("roberta."): weight for name, weight in saved.items()}
    # RoBERTa counts positions from 2.
    return base | {BASE_WORDS: base[BASE_WORDS][rows], BASE_POSITIONS: base[BASE_POSITIONS][2:]}
