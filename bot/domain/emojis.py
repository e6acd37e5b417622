"""The emojis that the bot shows and the ones that it understands."""

from yoriai.classifier.labels import Label

LABEL_EMOJIS = {
    Label.AGREE: "🤝",
    Label.DISAGREE: "⚖️",
    Label.QUESTION: "❓",
    Label.SUGGESTION: "💡",
    Label.OPINION: "💭",
    Label.INFORMATION: "ℹ️",
    Label.EXPERIENCE: "📖",
}
DEFAULT_EMOJI_LABELS = (Label.AGREE, Label.QUESTION, Label.SUGGESTION, Label.EXPERIENCE)
"""Opinion and information are half of all sentences, and ⚖️ brands a dissenter in public."""

THUMBS_UP = "👍"
THUMBS_DOWN = "👎"
WRONG = "❌"
"""From a moderator, rejects the bot's emoji."""
CORRECTING_EMOJIS = (*LABEL_EMOJIS.values(), WRONG)

_KNOWN = {emoji[0]: emoji for emoji in (*LABEL_EMOJIS.values(), THUMBS_UP, THUMBS_DOWN, WRONG)}
_MODIFIERS = "\ufe0f🏻🏼🏽🏾🏿"


def plain_emoji(emoji: str) -> str:
    """An emoji of this module as it is spelt here, whatever its skin tone. Any other is left alone."""
    return _KNOWN.get(emoji.rstrip(_MODIFIERS), emoji)
