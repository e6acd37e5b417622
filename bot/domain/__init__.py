"""Plain records, and the pure functions on them."""
