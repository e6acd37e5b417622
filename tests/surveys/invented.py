"""Surveys written for this project, whose themes are known. A # line names the theme of those below."""

from pathlib import Path

DATA = Path(__file__).parent / "data"


def invented(name):
    """Pairs of an answer and its theme, which is "other" for a subject of its own and "nothing" for a blank."""
    pairs = []
    for line in (DATA / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("# "):
            theme = line[2:]
        else:
            pairs.append((line, theme))
    return pairs
