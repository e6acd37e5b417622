"""Writing and checking an installation: what `yoriai init`, `doctor` and `run` share."""
