"""Replaces members' names, wherever they stand, and removes the links and addresses that would give them away."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from yoriai.adapters.report import wording as words
from yoriai.adapters.report.names import identifying, name_forms
from yoriai.bot.domain.discussion import Discussion
from yoriai.bot.domain.messages import Message
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.bot.wording import Language
from yoriai.classifier.text.sentences import Span
from yoriai.classifier.text.topics import addressed_names


def with_pseudonyms(
    discussions: Sequence[Discussion],
    everything: Sequence[Message],
    language: Language,
    roster: Iterable[tuple[str, str]] = (),
) -> list[Discussion]:
    """Labels and links stay, and topics must be found afterwards.

    A member may be named where they wrote nothing, so names come from `everything` in the export, and from its
    `roster` of ids and names.
    """
    masks = _Masks(everything, language, roster)
    return [
        replace(
            discussion,
            name=masks.rewrite(discussion.name, [])[0],
            messages=[masks.message(tagged) for tagged in discussion.messages],
            first_seen={masks.member(member): time for member, time in discussion.first_seen.items()},
        )
        for discussion in discussions
    ]


class _Masks:
    def __init__(self, messages: Sequence[Message], language: Language, roster: Iterable[tuple[str, str]]) -> None:
        self._language = language
        self._members: dict[str, str] = {"": ""}
        spellings = dict.fromkeys((each.author, each.author_name.strip()) for each in messages)
        owners: defaultdict[str, set[str]] = defaultdict(set)
        for member, name in spellings:
            pseudonym = self.member(member)
            for form in name_forms(member, name):
                owners[form].add(pseudonym)
        written = "\n".join(each.text for each in messages)
        for member, name in roster:
            # Only as spelled: among thousands of silent members, some are named like any common word.
            for form in filter(written.__contains__, name_forms(member, name)):
                owners[form].add(self._members.get(member, ""))
        for form in {name for each in messages for name in addressed_names(each.text)} - owners.keys():
            bearers = {
                self.member(member) for member, name in spellings if name.startswith(form) or name.endswith(form)
            }
            owners[form] = bearers
        self._names = {form.lower(): found.pop() if len(found) == 1 else "" for form, found in owners.items()}
        self._names |= {name.lower(): self.member(member) for member, name in spellings if name}
        self._pattern = identifying(owners)

    def member(self, member: str) -> str:
        if member not in self._members:
            self._members[member] = words.PSEUDONYM(self._language, number=len(self._members))
        return self._members[member]

    def message(self, tagged: TaggedMessage) -> TaggedMessage:
        message = tagged.message
        text, spans = self.rewrite(message.text, [sentence.span for sentence in tagged.sentences])
        masked = replace(
            message,
            author=self.member(message.author),
            author_name=self.member(message.author),
            text=text,
            mentions=tuple(map(self.member, message.mentions)),
            reactions=tuple(replace(each, members=tuple(map(self.member, each.members))) for each in message.reactions),
            url=None,
            spans=None,
        )
        sentences = (
            replace(sentence, span=span, text=text[span.start : span.end])
            for sentence, span in zip(tagged.sentences, spans, strict=True)
        )
        return replace(tagged, message=masked, sentences=tuple(sentences), topics=())

    def rewrite(self, text: str, spans: Sequence[Span]) -> tuple[str, list[Span]]:
        """The masked text, and where the spans now lie in it."""
        pieces, starts, ends, shifts = [], [0], [0], [0]
        for match in self._pattern.finditer(text):
            mask = self._mask(match)
            pieces += [text[ends[-1] : match.start()], mask]
            starts.append(match.start() + 1)
            ends.append(match.end())
            shifts.append(shifts[-1] + len(mask) - len(match[0]))

        def moved(position: int) -> int:
            index = bisect_right(starts, position) - 1
            return max(position, ends[index]) + shifts[index]

        return "".join(pieces) + text[ends[-1] :], [Span(moved(span.start), moved(span.end)) for span in spans]

    def _mask(self, match: re.Match[str]) -> str:
        if match.lastgroup:
            return (words.LINK_REMOVED if match["link"] else words.ADDRESS_REMOVED)(self._language)
        return self._names.get(match[0].lower()) or words.SOMEONE(self._language)
