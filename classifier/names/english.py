"""Names in Latin letters, told from words by their capitals and by what stands around them."""

import re
from collections.abc import Iterator

from yoriai.classifier.names.lexicon import HONORIFIC, LATIN, can_be_name, can_be_word, folded
from yoriai.classifier.text.common_words import ENGLISH_COMMON
from yoriai.classifier.text.sentences import Span

_CAPITALISED = f"(?<![{LATIN}\\d_])[A-ZÀ-ÖØ-ÞĀ-Ž](?:['’][A-Z])?[{LATIN}]++(?:-[A-Z][{LATIN}]++)?(?![\\d_])"
_GREETING = (
    r"\b(?i:hi|hey|hello|dear|thanks|thank you|thx|welcome|congrats|congratulations|sorry|morning|bye|cc"
    r"|cheers|best|regards|wishes|sincerely|yours|love)(?:,\s{0,3}|(?<!est|ove|hes):? )"
)
_INTRODUCTION = r"\b(?:(?:Mrs?|Ms|Mx|Dr|Prof)\.?|Miss|Councill?or|Cllr|Mayor|(?i:my name(?: is|['’]s))) "
_NAME = f"{_CAPITALISED}(?: {_CAPITALISED}){{0,2}}"
_GREETED = re.compile(f"{_GREETING}(?P<name>{_NAME}(?:(?: and | & ){_NAME})?)")
_INTRODUCED = re.compile(f"{_INTRODUCTION}(?P<name>{_NAME})")
_SIGNED = re.compile(f"[.!?]\\s{{1,4}}(?:[-–—~]{{1,2}} ?|(?<=\\n))(?P<name>{_NAME})\\s*+\\Z")
_HANDLE = re.compile(
    r"(?<![A-Za-z0-9])[@＠](?!everyone\b|here\b|channel\b|\d+(?:[:.]\d+|[ap]m)?\b)"
    f"([{LATIN}0-9_]++(?:[.-][{LATIN}0-9_]++)*+|[^\\W{LATIN}]{{1,12}}+(?=[\\s:、,]|\\Z))"
    f"|(?<![{LATIN}0-9_])([A-Za-z][A-Za-z0-9_.-]{{0,30}}?)(?={HONORIFIC}|-(?:san|kun|chan)\\b)"
    r"|LINE ?(?:の ?)?ID ?(?:[:：は]|is) ?([A-Za-z0-9_.-]{3,})"
)
_WORDS = re.compile(_CAPITALISED)
_NOBODY_IN_PARTICULAR = (ENGLISH_COMMON - {"will", "may", "hope"}) | {"team", "friends", "sir", "madam", "world", "god"}

_AFTER_GREETING = re.compile(f"(?:{_GREETING}|{_INTRODUCTION})\\Z")
_CLAUSE_END = re.compile(r" ?(?:[,.!?:;)\n]|\Z)")
_SENTENCE_START = re.compile(r"(?:\A|[.!?:\n。])[\W_]*\Z")
_AS_SUBJECT = re.compile(
    r"[,:]|['’]s\b|\W*\Z|[ぁ-ん]| (?:and|or|is|was|has|had|does|did|can|could|will|would|should|said|says|wrote|told"
    r"|thinks|wants|knows|here|\w{3,}ed)\b"
)
_AS_VERB = re.compile(r" (?:the|an?|this|that|these|those|it|them|me|us|your?|my|our|in|on|up|of)\b")
_MONTHS = frozenset({"april", "may", "june", "august"})
_BEFORE_MONTH = re.compile(r"(?i:\b(?:in|of|until|till|since|last|next|this|early|late|mid)|\d(?:st|nd|rd|th)?)[ -]\Z")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"[a-z,] ([A-Z][a-z]+) \Z"), re.compile(r" ([A-Z][a-z]+)")
_WORD_ENDING = re.compile(r".{4}(?:ing|ed|ly|[st]ions?|ments?|ies|ity|ness|ship|[ai]ble|ives?|ance|ous|ate)$")
_REACH = 30


def evident_names(text: str) -> Iterator[Span]:
    """Mentions, names that are greeted, introduced or signed, and those that the dictionary knows as nothing else."""
    yield from (Span(*each.span(each.lastindex or 0)) for each in _HANDLE.finditer(text))
    named = {word.start() for pattern in (_GREETED, _INTRODUCED, _SIGNED) for word in _words_in(pattern, text)}
    last_end = -2
    for word in _WORDS.finditer(text):
        span, plain = Span(*word.span()), folded(word[0])
        follows_name = span.start == last_end + 1 and text[last_end] == " "
        if plain in _NOBODY_IN_PARTICULAR:
            evident = False
        elif can_be_word(plain) and follows_name:
            evident = span.start in named or can_be_name(plain)
        elif can_be_word(plain):
            evident = span.start in named and _is_addressed(text, span)
        else:
            known = word[0].istitle() and len(plain) > 3 and can_be_name(plain) and not in_title(text, span)
            evident = span.start in named or known or (follows_name and not word[0].isupper())
        if evident:
            last_end = span.end
            yield span


def doubtful_names(text: str) -> Iterator[Span]:
    """Capitalised words that the dictionary lacks, or knows as a name among other things."""
    for word in _WORDS.finditer(text):
        span, plain = Span(*word.span()), folded(word[0])
        if can_be_word(plain):
            doubtful = can_be_name(plain) and reads_as_name(text, span)
        else:
            doubtful = can_be_name(plain) or not _WORD_ENDING.search(plain)
        if doubtful and word[0][-1].islower():
            yield span


def reads_as_name(text: str, span: Span) -> bool:
    """Whether a name that is also a word is the name here: "ask Will" and "Will said", but not "Will you come?"."""
    word, before = text[span.start : span.end], _before(text, span)
    if _AFTER_GREETING.search(before) and _CLAUSE_END.match(text, span.end) and word.lower() not in ("all", "team"):
        return True
    opens = _SENTENCE_START.search(before) and (span.start <= _REACH or before.strip())
    if not word[0].isupper() or word.isupper():
        return bool(opens) and text.startswith((": ", ", "), span.end) and can_be_name(word)
    if word.lower() in _MONTHS and (_BEFORE_MONTH.search(before) or re.match(r" \d", text[span.end : span.end + 2])):
        return False
    if not opens:
        return not in_title(text, span)
    if word.lower() in ENGLISH_COMMON:
        return bool(_AS_SUBJECT.match(text, span.end))
    return not _AS_VERB.match(text, span.end) and not in_title(text, span)


def in_title(text: str, span: Span) -> bool:
    """Whether a capitalised ordinary word adjoins it, as in Warren County or the Town Hall."""
    beside = _WORD_BEFORE.search(_before(text, span)), _WORD_AFTER.match(text, span.end)
    return any(
        word and can_be_word(word[1]) and not can_be_name(word[1]) and not word[1].endswith("day") for word in beside
    )


def _words_in(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    for match in pattern.finditer(text):
        yield from _WORDS.finditer(text, *match.span("name"))


def _is_addressed(text: str, span: Span) -> bool:
    """Of an ordinary word after a greeting or a title: "Hi Bill," and "Dr Hall", but not "Welcome Week"."""
    before = _before(text, span)
    if can_be_name(text[span.start : span.end]) or re.search(f"{_INTRODUCTION}\\Z", before):
        return True
    return bool(_AFTER_GREETING.search(before) and _CLAUSE_END.match(text, span.end))


def _before(text: str, span: Span) -> str:
    return text[max(span.start - _REACH, 0) : span.start]
