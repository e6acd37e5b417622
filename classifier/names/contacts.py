"""Web addresses, email addresses and telephone numbers."""

import re
from collections.abc import Iterator
from functools import cache

from linkify_it import LinkifyIt
from linkify_it.tlds import TLDS
from phonenumbers import Leniency, PhoneNumberMatch, PhoneNumberMatcher, is_valid_number

from yoriai.classifier.text.sentences import Span

_HALF_WIDTH = {code: code - 0xFEE0 for code in range(ord("！"), ord("～") + 1)} | dict.fromkeys(map(ord, "‐‑–−"), "-")
# Japanese has no spaces to end an address. It is part of one only as a segment of the path, or as a value.
_IN_PATH = re.compile("(?<=[A-Za-z0-9][/=])(?![をにでのへ]|から)[ぁ-ヿ一-鿿々][ぁ-ヿ一-鿿々/_]*")
_AROUND_ADDRESS = re.compile("[^!-~À-ɏ]|[`|*<>]")
_MAY_HOLD_ADDRESS = re.compile(r"\w\.\w|://")
_OTHER_SCHEME = re.compile(r"(?<![a-z])[a-z]{2,12}://[^\s)\]]++")
_EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]++@[\w-]++(?:\.[\w-]++)+")
_FILE_ENDINGS = frozenset({"py", "md", "sh", "rs", "pl", "pm", "so", "mk", "ps", "tf", "zip", "mov", "java"})

# Numbers with a country code are found whatever the region. These three cover the national forms of most others.
_REGIONS = ("JP", "US", "GB")
_DIGITS = re.compile(r"[+(]?\d[\d ().\-/]{7,}\d")
_DATE = re.compile(r"(?:19|20)\d\d[-./]\d\d?[-./]\d\d?\b|\d\d?[-./]\d\d?[-./](?:19|20)\d\d\b")
_DECIMAL = re.compile(r"\d+\.\d+")
_LOCAL_NUMBER = re.compile(
    r"(?i:(?<![a-z])(?:tel|phone|call|fax|text|number)|電話|携帯|連絡先|☎)\D{0,8}?(\d{2,4}[- .]?\d{4})(?![\d-])"
)


def links(text: str) -> Iterator[Span]:
    plain = _addresses_alone(text)
    if not _MAY_HOLD_ADDRESS.search(plain):
        return
    found = [Span(each.index, each.last_index) for each in _linkifier().match(plain) or () if _is_link(each.raw)]
    yield from found
    starts = {span.start for span in found}
    yield from (Span(*each.span()) for each in _OTHER_SCHEME.finditer(plain) if each.start() not in starts)


def contact_details(text: str) -> Iterator[Span]:
    if "@" in text or "＠" in text:
        yield from (Span(*each.span()) for each in _EMAIL.finditer(_addresses_alone(text)))
    plain = text.translate(_HALF_WIDTH).replace("ー", "-").replace("　", " ")
    yield from (Span(*each.span(1)) for each in _LOCAL_NUMBER.finditer(plain))
    for run in _DIGITS.finditer(plain):
        if sum(map(str.isdigit, run[0])) >= 9 and not _DECIMAL.fullmatch(run[0]):
            for region in _REGIONS:
                for match in filter(_is_dialled, PhoneNumberMatcher(run[0], region, leniency=Leniency.POSSIBLE)):
                    yield Span(run.start() + match.start, run.start() + match.end)


def _addresses_alone(text: str) -> str:
    """As long as the text, with spaces wherever no address can be."""
    return _AROUND_ADDRESS.sub(" ", _IN_PATH.sub(lambda run: "x" * len(run[0]), text.translate(_HALF_WIDTH)))


@cache
def _linkifier() -> LinkifyIt:
    return LinkifyIt({"fuzzy_link": True, "fuzzy_email": False, "url_auth": True}).tlds(list(TLDS))


def _is_link(address: str) -> bool:
    """Not a file such as setup.py, nor a missing space as in "done.It"."""
    ending = address.rpartition(".")[2]
    return "/" in address or address.startswith("www.") or not (ending in _FILE_ENDINGS or ending.istitle())


def _is_dialled(match: PhoneNumberMatch) -> bool:
    """A run of digits of the right length may be a sum or a date."""
    written = match.raw_string
    if _DATE.match(written) or sum(map(str.isdigit, written)) < 9:
        return False
    if written.lstrip("(").startswith(("+", "0")) or re.fullmatch(r"\(?\d{3}\D{1,2}\d{3}\D\d{4}", written):
        return True
    return match.number.country_code == 1 and not written.endswith("0000") and is_valid_number(match.number)
