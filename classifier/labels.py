"""What a sentence can be doing, and how one post can respond to another."""

from enum import StrEnum


class Label(StrEnum):
    """The order here is the column order of every score array."""

    AGREE = "agree"
    DISAGREE = "disagree"
    QUESTION = "question"
    SUGGESTION = "suggestion"
    OPINION = "opinion"
    INFORMATION = "information"
    EXPERIENCE = "experience"


class LinkKind(StrEnum):
    ANSWERS = "answers"
    SUPPORTS = "supports"
    OBJECTS = "objects"
    OTHER = "other"


LABELS = tuple(Label)
PAPER_LABELS = tuple(label for label in Label if label is not Label.DISAGREE)
