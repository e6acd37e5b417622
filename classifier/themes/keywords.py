"""The words that say what a sentence is about."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from yoriai.classifier.text.common_words import ENGLISH_COMMON, JAPANESE_COMMON
from yoriai.classifier.text.dictionary import Word, as_hiragana, tagged_words

_JAPANESE = re.compile("[ぁ-ヿ一-鿿]")
_MASK = re.compile(r"［\w+］|\[\w+\]|○○|▓+|Participant \d+|参加者\d+")
_LATIN_WORD = re.compile(r"[^\W\d_][\w'’-]+")
_PLACE_IN_ENGLISH = re.compile(r"\b(?:in|of|around|throughout|downtown) ([A-Z]\w+(?: [A-Z]\w+)?)")
_PLACE_SHARE = 0.03
# They weigh something, wish for it or say "here", and would gather answers whatever those speak of.
_ON_ANY_SUBJECT = """
事 物 所 為 良い 嬉しい 欲しい 多い 少ない 無い 素晴らしい 楽しい 有り難い 凄い 悪い 満足 残念 充実 魅力 素敵 沢山 色々
様々 是非 大変 好き 十分 希望 要望 改善 御願い
love like increase increased improve improved improvement improving continue become becomes fewer appreciated lovely
add build consider stop allowed able encourage ensure promote expand reduce focus offer eliminate require required
町 街 市 県 村 地域 地区 町内 市内 県内 city town county community communities
"""
_EMPTY = JAPANESE_COMMON | ENGLISH_COMMON | frozenset(_ON_ANY_SUBJECT.split())


class Keyword(NamedTuple):
    key: str
    """The same for every form of the word."""
    written: str


def without_setting(sentences: Sequence[str]) -> list[str]:
    """Less masks, and the names of the place that the whole survey is about, which would make a theme of their own."""
    sentences = [_MASK.sub(" ", sentence) for sentence in sentences]
    places = Counter(place for sentence in sentences for place in set(_places(sentence)))
    settings = []
    for place, count in places.most_common(10):
        uses = sum(place in sentence for sentence in sentences)
        if count >= 2 and uses >= max(_PLACE_SHARE * len(sentences), 5):
            settings.append(re.escape(place))
    if not settings:
        return sentences
    names = "|".join(sorted(settings, key=len, reverse=True))
    setting = re.compile(f"(?<![A-Za-z])(?:{names})(?:[都道府県市区町村]内?|['’]s)?(?![A-Za-z])", re.IGNORECASE)
    return [setting.sub("", sentence) for sentence in sentences]


def keywords(sentence: str) -> list[Keyword]:
    if _JAPANESE.search(sentence):
        return [
            Keyword(as_hiragana(word.normal.removeprefix("御")), _as_written(word))
            for word in tagged_words(sentence)
            if _is_keyword(word)
        ]
    words = (word for word in _LATIN_WORD.findall(sentence) if len(word) > 2 or word.isupper())
    return [Keyword(_singular(word.lower()), word) for word in words if _is_english_keyword(word.lower())]


def _places(sentence: str) -> list[str]:
    if _JAPANESE.search(sentence):
        return [word.surface for word in tagged_words(sentence) if word.tags[2] == "地名"]
    return _PLACE_IN_ENGLISH.findall(sentence)


def _is_keyword(word: Word) -> bool:
    if word.normal in _EMPTY or word.surface in _EMPTY:
        return False
    if word.tags[0] == "名詞":
        return word.tags[1] != "数詞" and word.tags[2] not in ("副詞可能", "助数詞可能", "地名")
    return word.tags[0] in ("形容詞", "形状詞") and word.tags[1] == "一般"


def _as_written(word: Word) -> str:
    """An adjective is named in its plain form: 暗い, not 暗く."""
    return word.normal if word.tags[0] == "形容詞" else word.surface


def _is_english_keyword(word: str) -> bool:
    return word not in _EMPTY and not re.search("['’](?!s$)", word) and re.sub("['’]s$", "", word) not in _EMPTY


def _singular(word: str) -> str:
    return re.sub(r"(?<=bus)es$|(?<=ss|sh|ch)es$|['’]s$|(?<=\w\w[^siu])s$", "", re.sub(r"(?<=\w\w)ies$", "y", word))
