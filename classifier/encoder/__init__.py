"""The default model: a small multilingual encoder, fine-tuned to label sentences. See docs/model-card.md."""

import os

# Both libraries report to their makers, unless told otherwise before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

from yoriai.classifier.encoder.runtime import Encoder, load_encoder

__all__ = ["Encoder", "load_encoder"]
