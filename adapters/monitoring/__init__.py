"""The optional /health and /metrics endpoints. They hold counts and times, never a text, a name or an id."""
