"""A model that labels by keyword, for tests that are about the bot and not about labels."""

import numpy as np

from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.progress import no_progress
from yoriai.classifier.reading import Reading

KEYWORDS = {
    Label.AGREE: ("賛成", "I agree"),
    Label.DISAGREE: ("反対", "I disagree"),
    Label.QUESTION: ("？", "?"),
    Label.SUGGESTION: ("ましょう", "Let's"),
    Label.OPINION: ("思います", "I think"),
    Label.INFORMATION: ("だそうです", "Reportedly"),
    Label.EXPERIENCE: ("ました", "Last year I"),
}


class ScriptedModel:
    def read(self, passages, progress=no_progress):
        return [[_reading(sentence) for sentence in passage.sentences] for passage in passages]


def without_links(messages, only):
    """Stands for `link_messages`, so that a question waits whatever the linker would make of the posts after it."""
    return [tagged for tagged in messages if tagged.message.id in only]


def _reading(sentence):
    labels = tuple(label for label in LABELS if any(word in sentence for word in KEYWORDS[label]))
    scores = np.array([0.95 if label in labels else 0.02 for label in LABELS], dtype=np.float32)
    return Reading(scores, labels, labels)
