"""Keeps members' text from steering the terminal."""

import re

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control characters but tab and line feed, those that reorder text, and halves of surrogate pairs."""


def printable(text: str) -> str:
    return CONTROLS.sub("\ufffd", text)
