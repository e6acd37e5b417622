"""Who responds to whom. `docs/items.md` describes the method."""
