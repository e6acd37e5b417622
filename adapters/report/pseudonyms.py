"""Replaces members' names, wherever they stand, and removes the links and addresses that would give them away."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace

from yoriai.adapters.report import wording as words
from yoriai.bot.domain.discussion import Discussion
from yoriai.bot.domain.messages import Message
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.bot.wording import Language
from yoriai.classifier.names import Finder, Identifier, IdentifierKind
from yoriai.classifier.text.sentences import Span

_MASKS = {
    IdentifierKind.NAME: words.SOMEONE,
    IdentifierKind.LINK: words.LINK_REMOVED,
    IdentifierKind.CONTACT: words.ADDRESS_REMOVED,
}


class Pseudonyms:
    """A member may be named where they wrote nothing, so names come from `everything` in the export, and from its
    `roster` of ids and names. The user adds words to `mask`, and takes back those to `keep`.
    """

    def __init__(
        self,
        everything: Sequence[Message],
        language: Language,
        roster: Iterable[tuple[str, str]] = (),
        mask: Iterable[str] = (),
        keep: Iterable[str] = (),
    ) -> None:
        self._language = language
        self._members: dict[str, str] = {"": ""}
        writers = dict.fromkeys((each.author, each.author_name.strip()) for each in everything if each.author)
        for member, _ in writers:
            self._member(member)
        self._writers = frozenset(self._members)
        writers |= {(member, name): None for member, name in roster if member in self._writers}
        self._finder = Finder((each.text for each in everything), writers, roster, mask, keep)

    @property
    def left(self) -> list[str]:
        """The words in what has been rewritten that still look like names, the likeliest first."""
        return self._finder.left

    def discussion(self, discussion: Discussion) -> Discussion:
        """What the models made of it stays."""
        return replace(
            discussion,
            name=self.text(discussion.name),
            messages=[self._tagged(each) for each in discussion.messages],
            first_seen={self._member(member): time for member, time in discussion.first_seen.items()},
        )

    def message(self, message: Message) -> Message:
        text, spans = self._rewritten(message.text, message.spans or ())
        return replace(
            message,
            author=self._member(message.author),
            author_name=self._member(message.author),
            text=text,
            mentions=tuple(map(self._member, message.mentions)),
            reactions=tuple(
                replace(each, members=tuple(map(self._member, each.members))) for each in message.reactions
            ),
            url=None,
            spans=None if message.spans is None else spans,
        )

    def text(self, text: str) -> str:
        return self._rewritten(text, ())[0]

    def _member(self, member: str) -> str:
        if member not in self._members:
            self._members[member] = words.PSEUDONYM(self._language, number=len(self._members))
        return self._members[member]

    def _tagged(self, tagged: TaggedMessage) -> TaggedMessage:
        masked = self.message(replace(tagged.message, spans=tuple(each.span for each in tagged.sentences)))
        sentences = (
            replace(sentence, span=span, text=masked.text[span.start : span.end])
            for sentence, span in zip(tagged.sentences, masked.spans or (), strict=True)
        )
        return replace(tagged, message=masked, sentences=tuple(sentences))

    def _rewritten(self, text: str, spans: Sequence[Span]) -> tuple[str, tuple[Span, ...]]:
        """The masked text, and where the spans now lie in it."""
        pieces, starts, ends, shifts = [], [0], [0], [0]
        for found in self._finder.find(text):
            mask, (start, end) = self._mask(found), (found.span.start, found.span.end)
            pieces += [text[ends[-1] : start], mask]
            starts.append(start + 1)
            ends.append(end)
            shifts.append(shifts[-1] + len(mask) - (end - start))

        def moved(position: int) -> int:
            index = bisect_right(starts, position) - 1
            return max(position, ends[index]) + shifts[index]

        return "".join(pieces) + text[ends[-1] :], tuple(Span(moved(span.start), moved(span.end)) for span in spans)

    def _mask(self, found: Identifier) -> str:
        """A name that several members share must not point to one of them."""
        if found.kind is IdentifierKind.NAME and len(found.members) == 1 and found.members <= self._writers:
            return self._member(*found.members)
        return _MASKS[found.kind](self._language)
