"""The few wordings that the rules of linking turn on. Patterns read lower-case prose, a sentence a line."""

import re

from yoriai.classifier.text.common_words import ENGLISH_FREQUENT, JAPANESE_FILLER

_I_TOO = "(?:私|わたし|僕|ぼく|自分|俺|おれ|うち|こちら|こっち)も"

_AGAINST = (
    r"(?:反対(?:です|します|だ|派|かな|かも|に一票|の立場|[。、!！…\s]|$)"
    r"|(?:賛成|同意|賛同|支持)[はも]?(?:でき|出来|し)(?:ません|ない|かね))"
)
_I_OPPOSE = (
    r"\bi(?:'m| am| too| also| strongly| really)* "
    r"(?:against|opposed?|object|disagree|(?:don't|can't) (?:agree|support))\b"
)

CONCURS, BACKS, OPPOSES, OPPOSES_TOO, ASKS_TOO = (
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"^\W*(?:です(?:よ)?ね|そう(?:です|だ)(?:よ)?ね|そうそう|それな|だよね|せやな)"
        r"|たしかに|確かに|わか[るり]|分か[るり]|\bexactly\b|\btrue\b",
        r"賛成|同意|同感|賛同|異[議論存](?:は)?(?:な|あり)|一票|\+1|\bagreed?\b|\blgtm\b|\bsecond(?:ed)?\b|👍"
        r"|\bi (?:\w+ )?support\b|\bin favou?r\b",
        rf"{_AGAINST}|{_I_OPPOSE}|^-1\b",
        rf"(?:{_I_TOO}|同じく).{{0,8}}{_AGAINST}|(?=.*\b(?:too|also|either|as well)\b\W*$|i\S* also){_I_OPPOSE}",
        rf"\A.{{0,6}}(?:{_I_TOO}|同じく).{{0,8}}(?:知りたい|気にな|聞きたい|困って).{{0,10}}\Z"
        r"|\A(?:same question|i'd (?:also )?like to know|(?:i'm )?(?:also )?wondering (?:this|that|the same)).{0,15}\Z",
    )
)

_TERM = re.compile(r"[a-z][a-z0-9_]{2,}|\d{2,}|[ァ-ヺー]{2,}|[一-鿿々]+")
_COMMON = ENGLISH_FREQUENT | JAPANESE_FILLER


def terms_of(text: str) -> frozenset[str]:
    """The words that say what lower-case prose is about. A run of kanji counts as its pairs, which needs no parser."""
    terms: set[str] = set()
    for word in _TERM.findall(text):
        terms.update([word] if word[0] < "一" or len(word) < 3 else map(str.__add__, word, word[1:]))
    return frozenset(terms - _COMMON)
