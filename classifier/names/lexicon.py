"""Whether a spelling is a name, an ordinary word, or both. Sudachi's dictionary knows English ones too."""

import re
import unicodedata
from functools import cache, lru_cache

from anyascii import anyascii

from yoriai.classifier.text.common_words import ENGLISH_COMMON
from yoriai.classifier.text.dictionary import Tags, entries
from yoriai.classifier.text.topics import HONORIFICS

KANJI, KATAKANA, HIRAGANA = "㐀-鿿々豈-﫿𠀀-𪛟", "ァ-ヺーｦ-ﾟ", "ぁ-ゖ"
JAPANESE = re.compile(f"[{KANJI}{KATAKANA}{HIRAGANA}]")
LATIN = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿＡ-Ｚａ-ｚ\u0300-\u036f"
HONORIFIC = f"[ 　]?(?:{'|'.join(HONORIFICS)})(?![子々名])"

_LATIN = re.compile(f"[{LATIN}’]")
_ENDING = re.compile("(?:s|ed|ing)$")


def names_a_person(tags: Tags) -> bool:
    return tags[2] == "人名"


@lru_cache(maxsize=1 << 16)
def can_be_name(word: str) -> bool:
    return any(names_a_person(tags) for tags, _ in entries(word.lower()))


@lru_cache(maxsize=1 << 16)
def can_be_word(word: str) -> bool:
    """Whether it may stand for something other than a person, as Will, 森 and 千葉 may."""
    word = word.lower()
    if len(word) <= 1 or word.isdecimal() or word in ENGLISH_COMMON or re.fullmatch(f"[{HIRAGANA}]{{2}}", word):
        return True
    stem = _ENDING.sub("", word)
    found = entries(word) + (entries(stem) if 3 < len(stem) < len(word) else [])
    return any(tags[1] != "固有名詞" or tags[2] == "地名" for tags, _ in found)


def folded(text: str) -> str:
    """Without case, accents, widths or invisible characters, so that the spellings of a name compare equal."""
    return "".join(map(folded_character, text))


@cache
def folded_character(character: str) -> str:
    if unicodedata.category(character) == "Cf":
        return ""
    plain = anyascii(character) if _LATIN.match(character) else unicodedata.normalize("NFKD", character)
    return plain.lower()
