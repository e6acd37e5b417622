"""Fine-tunes the encoder, for `python -m yoriai.adapters.training`. It needs PyTorch."""
