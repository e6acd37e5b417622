"""The Reactions plugin's names for emojis."""

from yoriai.bot.domain.emojis import LABEL_EMOJIS, THUMBS_DOWN, THUMBS_UP
from yoriai.classifier.labels import Label

EMOJI_NAMES = {
    Label.AGREE: ("handshake",),
    Label.DISAGREE: ("balance_scale",),
    Label.QUESTION: ("red_question_mark", "question"),
    Label.SUGGESTION: ("light_bulb", "bulb"),
    Label.OPINION: ("thought_balloon",),
    Label.INFORMATION: ("information_source",),
    Label.EXPERIENCE: ("open_book",),
}
"""The present name, then the older one. The plugin compares strings, so only the one that the forum lists will do."""
DEFAULT_LIKE = "heart"
_EMOJIS = {name: LABEL_EMOJIS[label] for label, names in EMOJI_NAMES.items() for name in names}
_EMOJIS |= {"+1": THUMBS_UP, "thumbsup": THUMBS_UP, "-1": THUMBS_DOWN, "thumbsdown": THUMBS_DOWN}


def emoji_of(name: str, like: str = DEFAULT_LIKE) -> str:
    """Unicode for the emojis that the bot knows, and the name for any other. A like is a forum's 👍."""
    return THUMBS_UP if name == like else _EMOJIS.get(name, name)
