"""The kinds of work that can fail in a channel, as status and monitoring name them."""

from enum import StrEnum


class Activity(StrEnum):
    STORING = "storing"
    READING = "reading"
    TAGGING = "tagging"
    REACTING = "reacting"
    POSTING = "posting"
    AUDIENCE = "audience"
    """A digest is held back, because its destination has readers who cannot see its source."""
    WHISPERING = "whispering"
