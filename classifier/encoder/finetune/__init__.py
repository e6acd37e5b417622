"""Trains the shipped encoder: `python -m yoriai.classifier.encoder.finetune`. The only code that needs PyTorch."""
