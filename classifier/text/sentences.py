"""Splits Japanese and English messages into sentences, in time linear in their length."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from yoriai.classifier.text.markup import EMPHASIS, LINE_MARKER, MARKUP, SHORTCODE, STRUCK_OUT

# Boundaries are sought in a copy of the same length, where these stand for each character of markup.
_SILENT = "\ue000"
_WORDS = "\ue001"

_CLOSERS = dict(zip("「『（(【［[“〈《", "」』))】］]”〉》", strict=True))
_BRACKET = re.compile(r"""(?<![:;])[()]|[「『（【［\[“〈《」』）】］\]”〉》]|(?<!\w)"[^"]{1,300}+\"""")
_LINE = re.compile(r"[^\n\r\u2028\u2029]+")
_PICTURE = r"[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\ufe0f\u200d♪]"
_FACE = r"[(（][^()（）ぁ-ゖA-Za-z0-9\ue000\ue001]{1,12}[)）](?![ぁ-ゖ])|[:;]-?[()DP](?!\w)"
_AFTERTHOUGHT = rf"\s?(?:{_PICTURE}|{SHORTCODE}|{_FACE}|(?:[wｗ]++|笑|草)(?=\s|$))"
_END = re.compile(
    rf"""(?P<marks>[。｡．.！？!?‼⁉][。｡．.！？!?‼⁉…\ufe0f]*+)(?P<closers>(?:[」』）)】］\]”’"'〉》*]|__|~~)*+)"""
    rf"(?P<afterthought>(?:{_AFTERTHOUGHT})*+)"
)
_REPORTED = re.compile(
    r"\s?(?:って|っていう|みたいな|と(?:[思言聞感考書尋問のはか、]|い[うっい]|おも|な[っりる])|[を、,])"
)
_PARTICLE = re.compile(r"\s?[とのをがはにや]")
_AFTER_QUOTATION = re.compile(r"[とのをがはにもでだやなっみ、,「『]|\s?[a-z]")
# A lone capital is an initial, but for those that name options ("plan B.") and "I".
_ABBREVIATION = re.compile(r"(?<![\w.'’])(?:Mrs?|Ms|St|Mt|(?i:dr|prof|vs|cf|approx|e\.?g|i\.e|incl|esp)|[E-HJ-W])\.$")
_MAY_END_A_SENTENCE = re.compile(
    r"(?<![\w.])(?:(?i:etc|inc|ltd|co|jr|sr|dept|fig|vol|ver|min|max|jan|feb|aug|sept?|oct|nov|dec)|(?:[A-Za-z]\.)+[A-Za-z])\.$"
    r"|(?i:\d[ap]\.m\.)$"
)
_CLOCK = re.compile(r"(?i:[ap]\.m\.)$")
# The day or zone of a time, unless it is the subject of what follows.
_REST_OF_A_TIME = re.compile(
    r"\s(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?|Mon|Tue|Wed|Thu|Fri|Sat|Sun|[A-Z]{1,2}[SDE]T|[ECMP]T|UTC|GMT"
    r"|Eastern|Central|Pacific"
    r"|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.? \d\d?(?:st|nd|rd|th)?)\b"
    r"(?!['’]s| (?:is|are|was|were|will|would|works|suits|I|we)\b)"
)
_SHORTENED = re.compile(r"(?<![\w.])[A-Z][a-z]{1,6}\.$")
_JOINED = re.compile(r"\. ?& ?[A-Z][a-z]{1,6}\.$")
# Normalising takes quadratic time on these.
_PILE_OF_ACCENTS = re.compile(r"[\u0300-\u036f]{8,}")
CODED_EMOJI = re.compile(rf"(?<![A-Za-z0-9:])(?:(?=:[+\-]1:|:100:|:[a-z0-9_]*[a-z]){SHORTCODE})++(?![A-Za-z0-9])")
_NAME = re.compile(r"`+[^\s?？!！]{1,40}`")


@dataclass(frozen=True, slots=True)
class Span:
    """A sentence: `message[start:end]` is the writer's exact words."""

    start: int
    end: int


def split(text: str) -> list[Span]:
    """The writer's own sentences, in order. A spoiler, link or piece of code is never cut in two."""
    masked = MARKUP.sub(_mask, text)
    spans = []
    for line in _LINE.finditer(masked):
        marker = LINE_MARKER.match(masked, *line.span())
        offset = marker.end() if marker else line.start()
        words = masked[offset : line.end()]
        start = 0
        for end in (*_boundaries(words), len(words)):
            piece = words[start:end]
            if _says_something(piece):
                spans.append(Span(offset + end - len(piece.lstrip()), offset + start + len(piece.rstrip())))
            start = end
    return spans


def prose(sentence: str) -> str:
    """A sentence as a model should see it: without URLs, mentions, markup, or code beyond a single name."""
    composed = unicodedata.normalize("NFC", _PILE_OF_ACCENTS.sub("", sentence))
    words = EMPHASIS.sub("", STRUCK_OUT.sub("", MARKUP.sub(_spoken, composed)))
    marker = LINE_MARKER.match(words)
    return " ".join(words[marker.end() if marker else 0 :].encode(errors="replace").decode().split())


def without_debris(sentence: str) -> str:
    """A sentence as a quote holds it: without struck-out words, emoji codes or marks of emphasis."""
    parts = STRUCK_OUT.sub("", MARKUP.sub(_shown, sentence.replace(_SILENT, ""))).split(_SILENT)
    # Every other part is an address, in which such marks mean nothing.
    parts[::2] = [EMPHASIS.sub("", CODED_EMOJI.sub("", part)) for part in parts[::2]]
    return "".join(parts).strip()


def _shown(markup: re.Match[str]) -> str:
    if markup["url"]:
        return _SILENT + markup[0].strip("<>") + _SILENT
    return "" if markup["emoji"] else markup[0] if markup["label"] is None else markup["label"]


def _mask(markup: re.Match[str]) -> str:
    filler = {"block": "\n", "spoiler": _WORDS, "emoji": _WORDS}.get(markup.lastgroup or "", _SILENT)
    if markup["label"] and _says_something(prose(markup["label"])):
        filler = _WORDS
    return filler * len(markup[0])


def _spoken(markup: re.Match[str]) -> str:
    if markup["code"]:
        return markup["code"] if _NAME.fullmatch(markup["code"]) else "`…`"
    if markup["block"] and markup.start() == 0 and "\n" not in markup.string and "```" not in markup[0]:
        # Only a corpus, which fixes its own sentences, offers a quoted line as one.
        return markup[0].lstrip(" \t　>＞")
    return MARKUP.sub(_spoken, markup["spoiler"] or markup["label"] or "") or markup["emoji"] or ""


def _says_something(piece: str) -> bool:
    return any(
        character.isalnum() or character in "?？\ue001" or (unicodedata.category(character) == "So" and character > "☀")
        for character in piece
    )


def _boundaries(line: str) -> Iterator[int]:
    enclosed = _enclosed(line)
    for end in _END.finditer(line):
        last = end.end("closers") - 1
        if not enclosed[last] and _ends_sentence(line, end):
            yield end.end()


def _enclosed(line: str) -> list[int]:
    """For each character, how many pairs of brackets stay open after it. A bracket without a partner holds nothing."""
    steps = [0] * len(line)
    opened: dict[str, list[int]] = {closer: [] for closer in _CLOSERS.values()}
    for match in _BRACKET.finditer(line):
        bracket, start = match[0].replace("）", ")"), None
        if bracket in _CLOSERS:
            opened[_CLOSERS[bracket]].append(match.start())
        elif bracket[0] == '"':
            start = match.start()
        elif opened[bracket]:
            start = opened[bracket].pop()
        if start is not None:
            steps[start] += 1
            steps[match.end() - 1] -= 1
    return list(accumulate(steps))


def _ends_sentence(line: str, end: re.Match[str]) -> bool:
    marks, start, stop = end["marks"], end.start(), end.end()
    before, after = line[max(start - 1, 0) : start], line[stop : stop + 1]
    if not before or _REPORTED.match(line, stop):
        return bool(before) and marks == "。" and not end["closers"]
    if marks.isascii() and (before.isspace() or end["closers"]) and _PARTICLE.match(line, stop):
        return False  # The mark itself is spoken of: 「! と ? の違い」
    if end["closers"].strip("*_~"):
        return not _AFTER_QUOTATION.match(line, stop)
    if marks == "．":
        return not (before.isdigit() and after.isdigit())
    if not marks.isascii() or end["afterthought"]:
        return True
    if marks.strip("."):
        return after.isspace() or not (before.isascii() and after.isascii())
    return after.isspace() and not before.isspace() and _is_full_stop(line, end)


def _is_full_stop(line: str, end: re.Match[str]) -> bool:
    following = line[end.end() + 1 : end.end() + 2]
    word = max(end.start() - 12, 0), end.end("marks")
    if _CLOCK.search(line, *word) and _REST_OF_A_TIME.match(line, end.end()):
        return False
    if following == "&" and _SHORTENED.search(line, *word):
        return False
    if len(end["marks"]) > 1 or _MAY_END_A_SENTENCE.search(line, *word) or _JOINED.search(line, *word):
        return following.isupper()
    return not _ABBREVIATION.search(line, *word)
