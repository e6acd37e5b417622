"""The earlier posts that may bear on a post's links."""

WINDOW = 30
"""How many posts the linker looks back, in the channel and in a thread."""
