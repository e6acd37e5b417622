"""A workspace's corrections in the corpus format, out and in."""
