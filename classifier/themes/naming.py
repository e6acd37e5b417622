"""Names a group of sentences in its writers' own words."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from yoriai.classifier.text.dictionary import entries
from yoriai.classifier.text.topics import noun_phrases
from yoriai.classifier.themes.keywords import Keyword

_MAX_WORDS = 3
_MIN_SHARE = 0.05
_MIN_DESCRIBED = 0.3
_MIN_FOR_ADJECTIVES = 6  # Three answers that say 早い of three things share no subject.
_COVERED_WEIGHT = 0.2
_PHRASE_SHARE = 0.5  # Of a word's uses: "bike lanes" then stands for "bike".


class Vocabulary:
    def __init__(self, sentences: Sequence[str], keywords: Sequence[Sequence[Keyword]], uses: Sequence[int]) -> None:
        self._sentences, self._uses = sentences, uses
        self._keywords = [[*its, *(part for each in its for part in _parts(each))] for its in keywords]
        self.using: defaultdict[str, set[int]] = defaultdict(set)
        """The sentences in which each key stands."""
        for sentence, its in enumerate(self._keywords):
            for keyword in its:
                self.using[keyword.key].add(sentence)

    def weight(self, sentences: Collection[int]) -> int:
        return sum(self._uses[sentence] for sentence in sentences)

    def share(self, part: set[int], whole: set[int]) -> float:
        return self.weight(part & whole) / self.weight(whole)

    def telling_keys(self, group: set[int]) -> list[str]:
        """The few keywords that between them cover most of the group, and little outside it."""
        keys = sorted({keyword.key for sentence in group for keyword in self._keywords[sentence]})
        least = max(2, _MIN_SHARE * self.weight(group))
        inside = {key: its for key in keys if self.weight(its := self.using[key] & group) >= least}
        chosen: list[str] = []
        uncovered = set(group)

        def worth(key: str) -> float:
            gain = self.weight(inside[key] & uncovered) + _COVERED_WEIGHT * self.weight(inside[key])
            return gain * self.share(group, self.using[key])

        while inside and len(chosen) < _MAX_WORDS:
            key = max(inside, key=worth)
            if chosen and (worth(key) < least / 2 or not inside[key] & uncovered):
                break
            chosen.append(key)
            uncovered -= inside[key]
            inside = {other: its for other, its in inside.items() if other not in key and key not in other}
        return chosen

    def name(self, group: set[int]) -> str | None:
        """None for a group that no few words describe: vague sentences resemble one another too."""
        keys = self.telling_keys(group)
        if self.share(set().union(*(self.using[key] for key in keys)), group) < _MIN_DESCRIBED:
            return None
        words = list(dict.fromkeys(self._wording(key, self.using[key] & group) for key in keys))
        if self.weight(group) < _MIN_FOR_ADJECTIVES and all(map(_is_adjective, words)):
            return None
        words = [word for word in words if not any(word != other and word in other for other in words)]
        name = ("・" if re.search("[ぁ-ヿ一-鿿]", "".join(words)) else ", ").join(words)
        return name[0].upper() + name[1:]

    def _wording(self, key: str, sentences: set[int]) -> str:
        """The commonest spelling of a keyword, or the phrase in which it usually stands."""
        spellings: Counter[str] = Counter()
        phrases: Counter[str] = Counter()
        for sentence in sorted(sentences):
            written = next(each.written for each in self._keywords[sentence] if each.key == key)
            spellings[_uncapitalised(written, self._sentences[sentence])] += self._uses[sentence]
            for phrase in noun_phrases([self._sentences[sentence]]):
                if written in phrase and phrase != written:
                    phrases[_uncapitalised(phrase, self._sentences[sentence])] += self._uses[sentence]
        phrase, count = max(phrases.items(), key=lambda pair: pair[1], default=("", 0))
        return phrase if count >= max(_PHRASE_SHARE * spellings.total(), 2) else spellings.most_common(1)[0][0]


def _is_adjective(word: str) -> bool:
    return any(tags[0] == "形容詞" for tags, _ in entries(word))


def _parts(keyword: Keyword) -> list[Keyword]:
    """保育 is what 保育園, 保育料 and 学童保育 have in common."""
    word = keyword.written
    if not re.fullmatch("[一-鿿]{3,4}", word):
        return []
    return [Keyword(part, part) for part in (word[:2], word[2:]) if len(part) == 2 and entries(part)]


def _uncapitalised(words: str, sentence: str) -> str:
    """A capital may be only the sentence's."""
    return words.lower() if words[1:].islower() and sentence.startswith(words) else words
