"""Finds every known name in one pass, however many there are, and joins that with what a text itself shows."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from itertools import chain

from ahocorasick_rs import AhoCorasick

from yoriai.classifier.names import english
from yoriai.classifier.names.contacts import contact_details, links
from yoriai.classifier.names.entities import are_people
from yoriai.classifier.names.japanese import JapaneseText
from yoriai.classifier.names.lexicon import JAPANESE, LATIN, can_be_name, can_be_word, folded, folded_character
from yoriai.classifier.names.spellings import spellings_of
from yoriai.classifier.text.sentences import Span

_LETTER = re.compile(f"[{LATIN}Ͱ-ԯ]")
_LOWER_CASE = re.compile(r"(?<![\w@./])[a-z]+(?![\w@/])")
_USES_READ = 4  # Of each doubtful word, by GiNZA. The time then follows the vocabulary, not the number of messages.


class IdentifierKind(Enum):
    NAME = auto()
    LINK = auto()
    CONTACT = auto()


@dataclass(frozen=True, slots=True)
class Identifier:
    span: Span
    kind: IdentifierKind
    members: frozenset[str] = frozenset()
    """Those who bear the name."""


class _Source(IntEnum):
    """Where a name is known from. The later, the readier we are to take an ordinary word for it."""

    TEXT = auto()
    ROSTER = auto()
    WRITER = auto()
    USER = auto()


@dataclass(slots=True)
class _Name:
    source: _Source = _Source.TEXT
    members: set[str] = field(default_factory=set)
    whole_name_of: set[str] = field(default_factory=set)
    capitalised: bool = True
    """As the user typed it: Will leaves the verb alone."""


class Finder:
    """`writers` and `roster` are pairs of a member's id and a name. A name that one of `texts` shows counts in all."""

    def __init__(
        self,
        texts: Iterable[str],
        writers: Iterable[tuple[str, str]],
        roster: Iterable[tuple[str, str]] = (),
        also: Iterable[str] = (),
        never: Iterable[str] = (),
    ) -> None:
        self._names: defaultdict[str, _Name] = defaultdict(_Name)
        self._never = set(map(folded, never))
        self._doubted: set[str] = set()
        self._in_lower_case: set[str] = set()
        self._left: Counter[str] = Counter()
        for source, people in (_Source.WRITER, writers), (_Source.ROSTER, roster):
            for member, name in people:
                for spelling in spellings_of(name) | {member}:
                    self._add(spelling, source, member, whole=spelling == name)
        for word in also:
            self._add(word, _Source.USER)
        self._learn(texts)
        self._spellings = list(self._names)
        self._automaton = AhoCorasick(self._spellings)

    def find(self, text: str) -> list[Identifier]:
        """In order, and never overlapping."""
        japanese = JapaneseText(text)
        found = [Identifier(span, IdentifierKind.CONTACT) for span in contact_details(text)]
        found += [Identifier(span, IdentifierKind.LINK) for span in links(text)]
        doubtful = [span for span in english.doubtful_names(text) if not self._is_used_as_word(_at(text, span))]
        doubtful += [span for span in japanese.doubtful_names() if _at(text, span) in self._doubted]
        for span, name in self._matches(text):
            if _is_name(text, span, name, japanese):
                found.append(Identifier(span, IdentifierKind.NAME, frozenset(name.whole_name_of or name.members)))
            elif _may_be_name(text, span, name, japanese):
                doubtful.append(span)
        found += [Identifier(span, IdentifierKind.NAME) for span in _evident(text, japanese)]
        joined = _joined(text, [each for each in found if folded(_at(text, each.span)) not in self._never])
        covered = {position for each in joined for position in range(each.span.start, each.span.end)}
        words = (_at(text, span) for span in dict.fromkeys(doubtful) if span.start not in covered)
        self._left.update(word for word in words if folded(word) not in self._never)
        return joined

    @property
    def left(self) -> list[str]:
        """The words that `find` has passed over though they look like names, the likeliest first."""
        return sorted(self._left, key=lambda word: (not can_be_name(word), can_be_word(word), -self._left[word]))

    def _is_used_as_word(self, word: str) -> bool:
        return word.lower() in self._in_lower_case and not can_be_name(word)

    def _add(self, spelling: str, source: _Source, member: str = "", whole: bool = False) -> None:
        if key := _encodable(folded(spelling)).strip():
            name = self._names[key]
            name.source = max(name.source, source)
            name.capitalised &= source is not _Source.USER or spelling[0].isupper()
            if member:
                name.members.add(member)
                if whole:
                    name.whole_name_of.add(member)

    def _learn(self, texts: Iterable[str]) -> None:
        """The dictionary and GiNZA each take many places and things for people, so a doubtful word needs both."""
        evident: set[str] = set()
        uses: defaultdict[str, list[tuple[str, Span, bool]]] = defaultdict(list)
        for text in dict.fromkeys(texts):
            japanese = JapaneseText(text)
            self._in_lower_case.update(_LOWER_CASE.findall(text))
            evident.update(_at(text, span) for span in _evident(text, japanese))
            for span in japanese.doubtful_names():
                if len(its_uses := uses[_at(text, span)]) < _USES_READ:
                    its_uses.append((text, span, japanese.is_tagged_as_person(span)))
        for word in evident:
            self._add(word, _Source.TEXT)
        asked = [use for word, its_uses in uses.items() if folded(word) not in self._names for use in its_uses]
        for (text, span, tagged), person in zip(asked, are_people([use[:2] for use in asked]), strict=True):
            if tagged and person:
                self._add(_at(text, span), _Source.TEXT)
            if tagged or person:
                self._doubted.add(_at(text, span))

    def _matches(self, text: str) -> Iterator[tuple[Span, _Name]]:
        pieces = list(map(folded_character, text))
        matches = self._automaton.find_matches_as_indexes(_encodable("".join(pieces)), overlapping=True)
        origins = [position for position, piece in enumerate(pieces) for _ in piece] + [len(text)] if matches else []
        for number, start, end in matches:
            span = Span(origins[start], origins[end])
            if origins[end - 1] != span.end and not _cuts_a_word(text, span):
                yield span, self._names[self._spellings[number]]


def _at(text: str, span: Span) -> str:
    return text[span.start : span.end]


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _evident(text: str, japanese: JapaneseText) -> Iterator[Span]:
    return chain(english.evident_names(text), japanese.evident_names())


def _cuts_a_word(text: str, span: Span) -> bool:
    pairs = (text[edge - 1 : edge + 1] for edge in (span.start, span.end) if 0 < edge < len(text))
    return any(pair.isdecimal() or all(map(_LETTER.match, pair)) for pair in pairs) or (
        text.startswith(("'t", "’t"), span.end)
    )


def _is_name(text: str, span: Span, name: _Name, japanese: JapaneseText) -> bool:
    word = _at(text, span)
    if text[span.start - 1 : span.start] in ("@", "＠") or japanese.is_addressed(span):
        return not word.isdecimal() or name.source > _Source.TEXT
    if not JAPANESE.search(word):
        plain = folded(word)
        if name.source is _Source.USER:
            return word[0].isupper() or not name.capitalised or not can_be_word(plain)
        if not any(map(str.isalpha, plain)):
            return len(plain) > 6
        if name.source is _Source.TEXT and english.in_title(text, span):
            return False
        if " " in plain:
            return word[0].isupper() or not all(map(can_be_word, plain.split()))
        return (len(plain) > 2 and not can_be_word(plain)) or english.reads_as_name(text, span)
    if name.source is _Source.USER:
        return len(word) > 1 or japanese.is_whole(span)
    if not can_be_word(word):
        return len(word) > 3 or japanese.is_whole(span)
    if japanese.is_tagged_as_person(span):
        return True
    return name.source is _Source.WRITER and can_be_name(word) and japanese.stands_alone(span)


def _may_be_name(text: str, span: Span, name: _Name, japanese: JapaneseText) -> bool:
    """Of a known name that was taken for an ordinary word."""
    word = _at(text, span)
    likely = len(word) > 1 and bool(name.whole_name_of) and not word.isdecimal()
    if JAPANESE.search(word):
        return (likely or can_be_name(word)) and japanese.stands_alone(span)
    return len(word) > 2 and (likely or word.istitle() or can_be_name(word))


def _joined(text: str, found: Collection[Identifier]) -> list[Identifier]:
    """What overlaps becomes one, and so do a family and a given name."""
    joined: list[Identifier] = []
    for each in sorted(found, key=lambda each: (each.span.start, -each.span.end)):
        last = joined[-1] if joined else None
        if last and each.span.end <= last.span.end:
            continue
        if last and (each.span.start < last.span.end or _are_one_name(text, last, each)):
            kind = each.kind if last.kind is IdentifierKind.NAME else last.kind
            joined[-1] = Identifier(Span(last.span.start, each.span.end), kind, last.members & each.members)
        else:
            joined.append(each)
    return joined


def _are_one_name(text: str, first: Identifier, second: Identifier) -> bool:
    adjacent = second.span.start - first.span.end < 2 and text[first.span.end : second.span.start] in ("", " ", "　")
    two_members = first.members and second.members and not first.members & second.members
    return adjacent and first.kind is second.kind is IdentifierKind.NAME and not two_members
