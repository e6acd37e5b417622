"""The background work. Each worker finds its jobs in the store, so that a crash loses none."""
