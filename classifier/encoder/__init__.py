"""The default model: a small multilingual encoder, fine-tuned to label sentences. See docs/model-card.md."""

from yoriai.classifier.encoder.runtime import Encoder, load_encoder

__all__ = ["Encoder", "load_encoder"]
