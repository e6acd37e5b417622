"""Finds what identifies a person in a text: names, mentions, links and addresses."""

import re
from collections import defaultdict
from collections.abc import Iterable

from yoriai.bot.domain.quotes import visible
from yoriai.classifier.text.common_words import ENGLISH_COMMON
from yoriai.classifier.text.topics import HONORIFICS, name_parts

_HONORIFIC = f"(?: ?(?:{'|'.join(HONORIFICS)}))"
_KANJI, _KATAKANA, _LATIN = "一-鿿々﨑", "ァ-ヺー", "A-Za-z0-9À-ÖØ-öø-ɏ"
_NAME_PARTS = re.compile(f"[{_KANJI}]+|[{_KATAKANA}]+|[ぁ-ゖー]+|[A-Za-zÀ-ÖØ-öø-ɏ]+")

_IN_URL = r"[A-Za-z0-9\-._~:/?#@!$&'*+,;=%]"
_LINK = (
    rf"(?:https?://|www\.|mailto:|upload://|(?<![a-z0-9.-])[a-z0-9.-]{{1,60}}\.(?:com|org|net|jp|io|me|gg|dev)/)"
    rf"(?:{_IN_URL}|(?<=[/=])[ぁ-ヿ{_KANJI}]+)+(?<![.,;:!?])"
)
_EMAIL = r"(?<![A-Za-z0-9.+_-])[A-Za-z0-9.+_-]++@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
_GAP = r"[-‐−－ー ()（）]{1,2}"
_PHONE = (
    rf"(?<![\d-])(?:[0０]\d{{1,3}}{_GAP}\d{{2,4}}{_GAP}\d{{4}}|[0０]\d{{9,10}}|\+\d[\d -]{{8,14}}\d"
    r"|(?:\d{3}-|\(\d{3}\) ?)\d{3}-\d{4})(?!\d)"
)
_STRANGER = (
    r"(?<=@)(?!everyone\b|here\b|channel\b)(?:[A-Za-z0-9_]+(?:[.-][A-Za-z0-9_]+)*(?: [A-Z][a-z]+\b)?|\w{1,12})"
    rf"|(?<![{_LATIN}_])[A-Za-z][A-Za-z0-9_.-]{{0,30}}(?={_HONORIFIC})"
)

# What must stand before and after a name, by how easily it could be an ordinary word.
_AFTER_AT = ("(?<=@)(?i:", f")(?![{_LATIN}])")
_ADDRESSED = (f"(?<![{_LATIN}])(?i:", f")(?={_HONORIFIC})")
_ANYWHERE = ("(?i:", ")")
_WORD = (f"(?<![{_LATIN}])(?i:", f")(?![{_LATIN}])")
_CAPITALISED = (f"(?<![{_LATIN}])(?:", f")(?![{_LATIN}])")
_KATAKANA_WORD = (f"(?<![{_KATAKANA}])(?:", f")(?![{_KATAKANA}])")
_LONE_KANJI = (f"(?<![{_KANJI}])(?:", f")(?![{_KANJI}])")
_GUARDS = (_AFTER_AT, _ADDRESSED, _WORD, _ANYWHERE, _CAPITALISED, _KATAKANA_WORD, _LONE_KANJI)


def identifying(forms: Iterable[str]) -> re.Pattern[str]:
    """Matches the group `link`, the group `address`, one of the names, or a stranger who is mentioned or addressed."""
    return re.compile(f"(?P<link>{_LINK})|(?P<address>{_EMAIL}|{_PHONE})|{_any_of(forms)}|{_STRANGER}")


def name_forms(member: str, name: str) -> set[str]:
    """The ways in which others may write a member's name."""
    parts = [part for part in _NAME_PARTS.findall(name) if len(part) > (2 if part.isascii() else 0)]
    parts = [part for part in parts if not re.fullmatch("[ぁ-ゖー]{1,2}", part) and part not in HONORIFICS]
    return {member, name, visible(name), "".join(name.split()), *parts, *name_parts(name)} - {""}


def _any_of(forms: Iterable[str]) -> str:
    """Matches each name as a whole word. One that could be an ordinary word needs an @, an honorific or its capital."""
    by_guard: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for form in sorted(forms, key=lambda form: (-len(form), form)):
        for guard in _guards(form):
            by_guard[guard].append(re.escape(form.capitalize() if guard == _CAPITALISED else form))
    return (
        "|".join(f"{guard[0]}{'|'.join(by_guard[guard])}{guard[1]}" for guard in _GUARDS if guard in by_guard) or "(?!)"
    )


def _guards(form: str) -> list[tuple[str, str]]:
    if form.lower() in ENGLISH_COMMON and len(form) > 2:
        return [_AFTER_AT, _ADDRESSED, _CAPITALISED]
    if re.fullmatch(f"[{_KANJI}]", form):
        return [_AFTER_AT, _ADDRESSED, _LONE_KANJI]
    if re.fullmatch(r"\d{1,6}|[ぁ-ゖ]{1,2}|.", form) or form.lower() in ENGLISH_COMMON:
        return [_AFTER_AT, _ADDRESSED]
    if re.fullmatch(f"[{_KATAKANA}]+", form):
        return [_AFTER_AT, _ADDRESSED, _KATAKANA_WORD]
    return [_AFTER_AT, _WORD if re.match(f"[{_LATIN}]", form) else _ANYWHERE]
