"""Who responds to whom. `docs/links.md` describes the method."""
