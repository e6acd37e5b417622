"""The report's full lists. Each entry that is worth a line stands in one, and under a kind only where that is sure."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from yoriai.adapters.report import wording as words
from yoriai.bot.digest.choosing import Part
from yoriai.bot.digest.contents import Digest, Entry, Quote, Reception, Side, Standing
from yoriai.bot.digest.writing import EntryWriter
from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.domain.views import Item
from yoriai.bot.wording import Language, Phrase
from yoriai.classifier.labels import ItemKind

SHORT_ENTRIES, SHORT_STATEMENTS, SHORT_VOICES = 4, 10, 2
"""How many the short form shows: of a group's entries, of a poll's statements in one standing, and of a side."""


class Voice(NamedTuple):
    quote: Quote
    experiences: Sequence[str]
    """What its writer told besides."""


@dataclass(frozen=True, slots=True)
class Listed:
    entry: Entry
    item: Item
    """As the digest writes it, less the sides that are given in full below."""
    backing: Sequence[Voice]
    objecting: Sequence[Voice]
    replies: Sequence[Voice]
    """Those whose side is not sure, or that take none."""
    quoted: frozenset[MessageRef]


@dataclass(frozen=True, slots=True)
class EntryGroup:
    anchor: str
    heading: Phrase | None
    count: int
    shown: Sequence[Listed]


@dataclass(frozen=True, slots=True)
class Listing:
    anchor: str
    heading: Phrase
    groups: Sequence[EntryGroup]

    @property
    def count(self) -> int:
        return sum(group.count for group in self.groups)


def listings(digest: Digest, language: Language, abridged: bool) -> list[Listing]:
    """Those that hold anything. An abridged group keeps what the first page shows, and the weightiest of the rest."""
    leading = {entry.ref for entry in digest.first_page}
    worthy = [entry for entry in digest.entries if entry.worth_a_line]
    voices = {quote.ref for entry in worthy for quote in _sure_voices(entry)} - leading
    placed = defaultdict(list)
    for entry in sorted(worthy, key=lambda each: each.ref not in leading):
        if (place := _place_of(entry))[0] != "talk" or entry.ref not in voices:
            placed[place].append(entry)

    def groups(anchor: str) -> Iterator[EntryGroup]:
        for name, heading in words.GROUPS.get(anchor, {"": None}).items():
            if entries := placed[anchor, name]:
                room = SHORT_STATEMENTS if entries[0].voted else SHORT_ENTRIES
                kept = [each for at, each in enumerate(entries) if not abridged or at < room or each.ref in leading]
                shown = [_listed(each, digest, language, SHORT_VOICES if abridged else None) for each in kept]
                yield EntryGroup(f"{anchor}-{name}", heading, len(entries), shown)

    every = (Listing(anchor, heading, list(groups(anchor))) for anchor, heading in words.LISTS.items())
    return [listing for listing in every if listing.groups]


def lists_behind(entry: Entry, every: Sequence[Listing]) -> list[Listing | EntryGroup]:
    """Where to read on from the section of the first page that shows this entry."""
    groups = [group for listing in every for group in listing.groups]
    if entry.voted:
        return [group for group in groups if group.anchor == "-".join(_place_of(entry))]
    if Part.of(entry) is Part.WAITING:
        return [group for group in groups if group.anchor.endswith("-waiting")]
    anchors = ("news",) if Part.of(entry) is Part.NEWS else ("proposals", "questions", "talk")
    return [listing for listing in every if listing.anchor in anchors]


def _place_of(entry: Entry) -> tuple[str, str]:
    if entry.voted:
        return "statements", entry.standing
    if Part.of(entry) is Part.NEWS:
        return "news", ""
    if entry.kind is ItemKind.QUESTION:
        return "questions", "waiting" if entry.waiting else "answered" if entry.answer else "other"
    if entry.kind is ItemKind.PROPOSAL:
        sided = entry.standing in (Standing.SUPPORTED, Standing.DIVIDED)
        return "proposals", "waiting" if entry.waiting else entry.standing if sided else "other"
    return "talk", ""


def _sure_voices(entry: Entry) -> Iterable[Quote]:
    return (*filter(None, [entry.answer]), *entry.support.counted, *entry.opposition.counted)


def _listed(entry: Entry, digest: Digest, language: Language, most: int | None) -> Listed:
    writer = EntryWriter(digest, language, dates=True)
    if entry.kind is not ItemKind.PROPOSAL:
        (item,) = writer.items([entry])
        return Listed(entry, item, (), (), (), frozenset(writer.quoted))
    seen = entry.reception
    seen = Reception(seen.replies, seen.repliers, seen.reactors * (seen.reactors > seen.thumbs_up + seen.thumbs_down))
    (item,) = writer.items([replace(entry, support=Side(), opposition=Side(), reception=seen)])

    def voices(quotes: Iterable[Quote]) -> list[Voice]:
        return [
            Voice(
                quote, [each.text for each in entry.evidence if each.ref == quote.ref and each.text not in quote.text]
            )
            for quote in list({quote.ref: quote for quote in quotes}.values())[:most]
        ]

    # What may object comes first, so that no abridgement shows support without it.
    unsure = (*entry.opposition.likely, *filter(None, [entry.report]), *entry.support.likely, *entry.others)
    sides = voices(entry.support.counted), voices(entry.opposition.counted), voices(unsure)
    return Listed(entry, item, *sides, frozenset(writer.quoted | {each.quote.ref for side in sides for each in side}))
