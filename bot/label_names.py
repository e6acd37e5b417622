"""Labels as a moderator types them."""

import re
import unicodedata

from yoriai.bot.emojis import LABEL_EMOJIS, plain_emoji
from yoriai.bot.wording.labels import LABEL_NAMES
from yoriai.classifier.labels import LABELS, Label

_NAMES = {name: label for label in LABELS for name in (label.value, LABEL_NAMES[label].ja, LABEL_EMOJIS[label])}
_NAMES |= {"賛成": Label.AGREE, "proposal": Label.SUGGESTION, "info": Label.INFORMATION, "体験": Label.EXPERIENCE}
_NONE = ("none", "off", "-", "なし", "無し")


class UnknownLabelError(ValueError):
    def __init__(self, word: str) -> None:
        self.word = word[:30]


def labels_named(text: str) -> tuple[Label, ...]:
    chosen = set()
    for word in re.findall(r"[^\s,，、・/+]+", text):
        plain = unicodedata.normalize("NFKC", word).lower()
        if label := _NAMES.get(plain_emoji(word)) or _NAMES.get(plain):
            chosen.add(label)
        elif plain not in _NONE:
            raise UnknownLabelError(word)
    return tuple(label for label in LABELS if label in chosen)
