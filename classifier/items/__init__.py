"""What is worth telling, and who responds to it. `docs/items.md` describes the method."""
