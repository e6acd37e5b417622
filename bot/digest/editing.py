"""Lays a moderator's edits over a digest."""

from collections.abc import Sequence
from dataclasses import replace

from yoriai.bot.digest.choosing import Part
from yoriai.bot.digest.contents import Digest, Entry, Quote
from yoriai.bot.domain.edits import Edits, unthreaded
from yoriai.classifier.labels import ItemKind


def edited(digest: Digest, edits: Edits, added: Sequence[Quote]) -> Digest:
    """Nothing takes the place of a dropped entry. Entries stay under their headings, which follow their first."""
    if not (edits.order or edits.dropped or added):
        return digest
    plain = (Entry(quote, ItemKind.TOPIC, ItemKind.TOPIC, rank=0, worth_a_line=True) for quote in added)
    known = {unthreaded(entry.ref): entry for entry in (*plain, *digest.entries, *digest.first_page)}
    quotes = (*(entry.quote for entry in digest.first_page), *added)
    wanted = (*edits.order, *(unthreaded(quote.ref) for quote in quotes))
    page = [_without(known[ref], edits) for ref in dict.fromkeys(wanted) if ref in known and ref not in edits.dropped]
    parts = list(dict.fromkeys(map(Part.of, page)))
    return replace(
        digest,
        first_page=tuple(sorted(page, key=lambda entry: parts.index(Part.of(entry)))),
        entries=tuple(_without(entry, edits) for entry in digest.entries if unthreaded(entry.ref) not in edits.dropped),
    )


def _without(entry: Entry, edits: Edits) -> Entry:
    """What is dropped does not come back as another entry's context. Sides stay, lest only one be shown."""
    context = entry.subject, entry.answer, entry.likely_answer
    subject, answer, reply = (None if it and unthreaded(it.ref) in edits.dropped else it for it in context)
    return replace(entry, subject=subject, answer=answer, likely_answer=reply)
