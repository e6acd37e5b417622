"""Trains the shipped link networks. Needs PyTorch, which linking itself does not."""
