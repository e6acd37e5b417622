"""The labels, as members read them."""

import re
import unicodedata

from yoriai.bot.domain.emojis import LABEL_EMOJIS, plain_emoji
from yoriai.bot.wording import Phrase
from yoriai.classifier.labels import LABELS, Label

LABEL_NAMES = {
    Label.AGREE: Phrase("同意", "agree"),
    Label.DISAGREE: Phrase("反対", "disagree"),
    Label.QUESTION: Phrase("質問", "question"),
    Label.SUGGESTION: Phrase("提案", "suggestion"),
    Label.OPINION: Phrase("意見", "opinion"),
    Label.INFORMATION: Phrase("情報", "information"),
    Label.EXPERIENCE: Phrase("経験", "experience"),
}
LABEL_MEANINGS = {
    Label.AGREE: Phrase("ほかの人の発言に賛成している", "backs what someone else said"),
    Label.DISAGREE: Phrase("ほかの人の発言に異を唱えている", "objects to what someone else said"),
    Label.QUESTION: Phrase("答えを求めている", "asks for an answer"),
    Label.SUGGESTION: Phrase("行動を提案・助言・要望している", "proposes, advises or requests an action"),
    Label.OPINION: Phrase("自分の考えや感想を述べている", "gives the writer's own view"),
    Label.INFORMATION: Phrase("事実を伝えている", "states a fact"),
    Label.EXPERIENCE: Phrase("自分の体験を話している", "tells what the writer did or went through"),
}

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
