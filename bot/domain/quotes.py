"""A writer's exact words, made fit to show on one line."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from threading import Lock

from cachetools import LRUCache, cached

from yoriai.classifier.text.markup import ADDRESS
from yoriai.classifier.text.sentences import Span

QUOTE_LIMIT, ENTRY_LIMIT = 120, 300
"""In columns: a Japanese character takes two."""
SPOILER_MASK, LINK_MARK = "▓▓▓", "🔗"

_CONTROLS = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
CONTROLS = re.compile(f"[{_CONTROLS}]")
"""Control characters but tab and line feed, those that reorder text, and halves of surrogate pairs."""

_CODE_OR_SPOILER = re.compile(r"```.+?```|`[^`\n]++`|(\|\|.+?\|\|)", re.DOTALL)
# White space stays, to part words. So do the joiners U+200C and U+200D, which emojis and some scripts need.
_INVISIBLE = re.compile(rf"[{_CONTROLS}\u061c\u200b\u200e\u200f\u2060-\u2065\ufeff](?<!\s)")
_JAPANESE = re.compile("[ぁ-ヿ]")
_JAPANESE_ACT = re.compile(
    "ませんか|ましょう|どうで|いかが|ですか|ますか|でしょうか|ください|ほしい|欲しい|べき|いただきたい|提案|[?？]"
)
_ENGLISH_ACT = re.compile(
    r"\b(?:(?:how|what) about|why (?:not|don.t)|let.s|(?:i|we)(?:.d| would)? (?:propose|suggest|should|could|need|like)"
    r"|(?:can|could|would|should|shall|does|do|is|are|has) (?:we|you|i|there|any\w+|some\w+)|any(?:one|body) know"
    r"|(?:\w+ ){1,3}should|please)\b|(?:(?<=[,;:] )|^)(?:who|what|when|where|why|how|which)\b",
    re.IGNORECASE,
)


def quote(text: str, span: Span, limit: int = QUOTE_LIMIT) -> str:
    return shortened(one_line(without_spoilers(text, span)), limit)


def shortened(words: str, limit: int = QUOTE_LIMIT, *, from_start: bool = False) -> str:
    """Cut with … to `limit` columns: around the part that asks or proposes, or keeping the start, as a reply needs."""
    words = with_link_marks(words)
    if fits(words, limit):
        return words
    if _JAPANESE.search(words):
        return words[: _fitting(words, limit - 1)] + "…" if from_start else _cut_japanese(words, limit)
    return _cut_english(words, limit, None if from_start else _ENGLISH_ACT.search(words))


def with_link_marks(words: str) -> str:
    """An address would fill the line or be cut in half, and leaving it out would break the sentence."""
    return ADDRESS.sub(LINK_MARK, words) if "://" in words or "www." in words else words


def fits(words: str, columns: int) -> bool:
    return len(words) * 2 <= columns or (len(words) <= columns and _fitting(words, columns) == len(words))


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def visible(text: str) -> str:
    """Without the control and direction characters that could disguise or rearrange a line."""
    return _INVISIBLE.sub("", text)


def without_spoilers(text: str, span: Span) -> str:
    """The words in `span`, masked wherever a spoiler covers them, even one that opens in another sentence."""
    pieces, position = [], span.start
    spoilers = _spoilers(text) if "||" in text else []
    first = bisect_right(spoilers, span.start, key=lambda spoiler: spoiler.end)
    for spoiler in spoilers[first : bisect_left(spoilers, span.end, key=lambda spoiler: spoiler.start)]:
        pieces += [text[position : spoiler.start], SPOILER_MASK]
        position = spoiler.end
    return "".join(pieces) + text[position : span.end]


@cached(LRUCache(maxsize=1), key=hash, lock=Lock())
def _spoilers(text: str) -> list[Span]:
    """Each sentence of a message asks in turn. The answer is kept by hash, as the text may be erased."""
    return [Span(*match.span()) for match in _CODE_OR_SPOILER.finditer(text) if match[1]]


def _fitting(text: str, columns: int) -> int:
    """How many characters from the start fit."""
    for count, character in enumerate(text):
        columns -= 2 if unicodedata.east_asian_width(character) in "WF" else 1
        if columns < 0:
            return count
    return len(text)


def _cut_japanese(words: str, limit: int) -> str:
    """Japanese asks and proposes at the end of a clause, so the cut keeps what leads up to the last such end."""
    end = max((act.end() for act in _JAPANESE_ACT.finditer(words)), default=len(words))
    if len(words) - end <= limit // 6:
        end = len(words)
    room = limit - (1 if end == len(words) else 2)
    start = end - _fitting(words[:end][::-1], room)
    if start == 0:
        return words[: _fitting(words, limit - 1)] + "…"
    clause = words.find("、", start - 1, start + (end - start) // 2)
    return "…" + words[max(start, clause + 1) : end].lstrip() + ("…" if end < len(words) else "")


def _cut_english(words: str, limit: int, act: re.Match[str] | None) -> str:
    """English asks and proposes at the start of a clause, so the cut keeps what follows the first such start."""
    start = act.start() if act and act.start() > limit // 4 else 0
    last_start = len(words) - _fitting(words[::-1], limit - 1)
    if start >= last_start:
        space = words.find(" ", last_start - 1, start)
        return "…" + words[space + 1 if space >= 0 else start :]
    end = start + _fitting(words[start:], limit - (2 if start else 1))
    space = words.rfind(" ", (start + end) // 2, end + 1)
    return ("…" if start else "") + words[start : space if space >= 0 else end] + "…"
