"""The models that need no trained folder. Imports nothing heavy, so that settings and `--help` can use it."""

DEFAULT_MODEL = "encoder"
PAPER_FAMILY = ("paper", "ngrams", "word2vec")
MODEL_NAMES = (DEFAULT_MODEL, *PAPER_FAMILY)
MODEL_HELP = f"{', '.join(MODEL_NAMES)}, or a folder made by `yoriai train`."
