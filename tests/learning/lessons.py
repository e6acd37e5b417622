"""A predictable base model, and short ways to teach it."""

import numpy as np

from yoriai.classifier.corpus.bundled import check_examples
from yoriai.classifier.corpus.examples import labels_of
from yoriai.classifier.corpus.records import Post, Sentence
from yoriai.classifier.labels import LABELS, Label
from yoriai.classifier.reading import Passage, Reading

SLANG = ("もぐぺです", "それ、もぐぺ！", "完全にもぐぺですね", "私ももぐぺで", "二案目にもぐぺ")


class Literal:
    """Knows the check set, though not for sure. Otherwise it sees only question marks."""

    def __init__(self):
        self._known = {example.text: example.labels for example in check_examples()}

    def read(self, passages, progress=None):
        return [[self._reading(text) for text in passage.sentences] for passage in passages]

    def _reading(self, text):
        labels = self._known.get(text, (Label.QUESTION,) if text.endswith(("?", "？")) else ())
        scores = np.array([0.7 if label in labels else 0.05 for label in LABELS], dtype=np.float32)
        return Reading(scores, labels_of(scores >= 0.5), ())


def corrections(texts, *labels, judged=None, theme="hall", origin=None):
    return [Post(theme, text, (Sentence(text, labels, judged),), origin=origin) for text in texts]


def read(base, layer, *texts):
    passages = [Passage(texts)]
    return layer.adjust(passages, base.read(passages))[0]


def labels(base, layer, text):
    return read(base, layer, text)[0].labels
