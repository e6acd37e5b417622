"""The corpus format, the bundled data, and scoring against it."""
