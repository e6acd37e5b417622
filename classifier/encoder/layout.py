"""The encoder's shape and files, shared by training, the first-run build and tagging."""

from pathlib import Path

LAYERS = HEADS = 12
WIDTH = 384
BASE_WORDS = "embeddings.word_embeddings.weight"
BASE_POSITIONS = "embeddings.position_embeddings.weight"
BASE_LINEARS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
}
"""Our name for each linear part of a layer, and the base model's."""

SHIPPED = Path(__file__).parent / "data"
DELTAS = "deltas.safetensors"
LINEAR = "linear.safetensors"
CALIBRATION = "calibration.json"
