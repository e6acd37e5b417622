"""What a sentence can be doing, how one post can respond to another, and what a digest can tell."""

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


class ItemKind(StrEnum):
    """What makes a post worth telling."""

    QUESTION = "question"
    PROPOSAL = "proposal"
    DECISION = "decision"
    TASK = "task"
    NEWS = "news"
    TOPIC = "topic"


LABELS = tuple(Label)
PAPER_LABELS = tuple(label for label in Label if label is not Label.DISAGREE)
