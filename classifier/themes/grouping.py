"""From answers to named groups of their sentences."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from yoriai.classifier.themes.clustering import NO_CLUSTER, Ints, clusters
from yoriai.classifier.themes.keywords import keywords, without_setting
from yoriai.classifier.themes.naming import Vocabulary
from yoriai.classifier.themes.placing import Embed, Floats, positions

_SMALL_SURVEY = 40  # With fewer answers, two make a group. Otherwise it takes three.
_MAX_CHARACTERS = 400  # Of a sentence.
_MOST = 0.5


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    sentences: tuple[tuple[int, int], ...]
    """Each as the number of its answer and its own number there, the most typical first."""

    @property
    def answers(self) -> set[int]:
        return {number for number, _ in self.sentences}


def find_groups(answers: Sequence[Sequence[str]], embed: Embed | None) -> list[Group]:
    """The largest first. Each answer is given as its sentences, and each sentence joins one group at most."""
    places = [(number, index) for number, answer in enumerate(answers) for index in range(len(answer))]
    found: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    texts = without_setting([answers[number][index][:_MAX_CHARACTERS] for number, index in places])
    for place, text in zip(places, texts, strict=True):
        found[text].append(place)
    # Sorted, so that the order of the rows changes nothing.
    words = {text: its for text in sorted(found) if (its := keywords(text))}
    if not words:
        return []
    sentences, smallest = list(words), 2 if len(answers) < _SMALL_SURVEY else 3
    uses = [len({number for number, _ in found[text]}) for text in sentences]
    rows = positions(sentences, list(words.values()), embed)
    vocabulary = Vocabulary(sentences, list(words.values()), uses)
    groups = (
        Group(name, tuple(place for sentence in its for place in found[sentences[sentence]]))
        for name, its in _named(*clusters(rows, np.array(uses), smallest), vocabulary).items()
    )
    return sorted((group for group in groups if len(group.answers) >= smallest), key=lambda group: -len(group.answers))


def _named(labels: Ints, typical: Floats, vocabulary: Vocabulary) -> dict[str, list[int]]:
    members = [set(np.flatnonzero(labels == label).tolist()) for label in np.unique(labels[labels != NO_CLUSTER])]
    named: defaultdict[str, set[int]] = defaultdict(set)
    for group in _gathered_by_keyword(members, vocabulary):
        if name := vocabulary.name(group):
            named[name] |= group
    return {name: sorted(group, key=lambda at: (-typical[at], at)) for name, group in named.items()}


def _gathered_by_keyword(groups: Sequence[set[int]], vocabulary: Vocabulary) -> list[set[int]]:
    """A reader expects one theme for buses, and expects it to hold whatever else speaks of buses."""
    gathered: list[set[int]] = []
    for group in sorted(filter(vocabulary.name, groups), key=vocabulary.weight, reverse=True):
        using = vocabulary.using[vocabulary.telling_keys(group)[0]]
        uses = [vocabulary.weight(using & larger) for larger in gathered]
        own = vocabulary.weight(using & group)
        # It joins a larger group that uses its leading word as often as it does, give or take chance.
        if own >= _MOST * vocabulary.weight(group) and max(uses, default=0) >= max(own - 1.5 * own**0.5, 2):
            gathered[uses.index(max(uses))] |= group
        else:
            gathered.append(group)
    taken = set().union(*gathered)
    for group in gathered:
        for key in vocabulary.telling_keys(group):
            using = vocabulary.using[key]
            if vocabulary.share(group, using) >= _MOST:
                group |= using - taken
                taken |= using
    return gathered
