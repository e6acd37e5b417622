"""Names in Japanese script, told from words by the dictionary and by what stands around them."""

import re
from collections.abc import Iterator
from functools import cached_property

from yoriai.classifier.names.lexicon import HONORIFIC, JAPANESE, KANJI, can_be_name, can_be_word, names_a_person
from yoriai.classifier.text.dictionary import Word, entries, tagged_words
from yoriai.classifier.text.sentences import Span

_TITLES = "(?:副?(?:会|部|課|係|班|社|校|館|委員|理事)長|議員|先輩|主任|教授|コーチ|監督)"
_ADDRESS = re.compile(HONORIFIC)
_ROLE = re.compile(f"[ 　]?(?:{_TITLES}|と申します|といいます|と言います)")
_TITLED = re.compile(f"(?<![{KANJI}])[{KANJI}]{{2,3}}?(?={_TITLES})")  # The tokenizer may find 大野部 in 大野部長.
_SIGNING = re.compile(r"です|より|[）)]|\s*\Z")
# The tokenizer takes most nicknames apart.
_NICKNAME = re.compile(
    r"(?<![ぁ-ゖー])(?:(?<=\w)[とにがはをものへで])?+(?![おご]|[じばかとねに][ーあいうえ]ちゃん)"
    r"([ぁ-ゖー]{2,4})(?=ちゃん(?!と[しやでね]|と[^ぁ-ゖ])|くん(?!じゃ|[だですや]|か[なね]))"
)
_UNMISTAKABLE = re.compile(f"(?!.+[軒人方]$)(?:[{KANJI}].+|.{{3,}})")  # 三軒 and 見方 are surnames too.


class JapaneseText:
    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _words(self) -> list[Word]:
        return tagged_words(self._text) if JAPANESE.search(self._text) else []

    @cached_property
    def _starting(self) -> dict[int, Word]:
        return {word.start: word for word in self._words if word.surface}

    @cached_property
    def _ending(self) -> dict[int, Word]:
        return {word.end: word for word in self._words if word.surface}

    def evident_names(self) -> Iterator[Span]:
        """田中 anywhere, and 森 in 森さん, but nothing in 業者さん."""
        yield from (Span(*each.span(1)) for each in _NICKNAME.finditer(self._text) if _is_nickname(each[1]))
        yield from (Span(*each.span()) for each in _TITLED.finditer(self._text) if _is_kanji_name(each[0]))
        last_end = 0
        for word in self._nouns():
            span, tagged = Span(word.start, word.end), names_a_person(word.tags)
            if self.is_addressed(span):
                evident = tagged or not can_be_word(word.surface) or _is_kanji_name(word.surface)
            elif _ROLE.match(self._text, word.end):
                evident = tagged or _is_kanji_name(word.surface)
            else:
                given = last_end and word.start - last_end < 2 and not self._text[last_end : word.start].strip()
                evident = tagged and bool(given or self._is_plain_surname(word))
            if evident:
                last_end = word.end
                yield span

    def doubtful_names(self) -> Iterator[Span]:
        """Proper nouns that the dictionary knows as a person's name, among other things."""
        for word in self._nouns():
            if word.tags[1] == "固有名詞" and can_be_name(word.surface):
                span = Span(word.start, word.end)
                if names_a_person(word.tags) or self.stands_alone(span):
                    yield span

    def is_whole(self, span: Span) -> bool:
        """Whether no word is cut at either end."""
        return span.start in self._starting and span.end in self._ending

    def is_addressed(self, span: Span) -> bool:
        return self.is_whole(span) and bool(_ADDRESS.match(self._text, span.end))

    def is_tagged_as_person(self, span: Span) -> bool:
        return self.is_whole(span) and names_a_person(self._starting[span.start].tags)

    def stands_alone(self, span: Span) -> bool:
        """Whether it is a noun and no part of a compound, as 林 is in 林です but not in 防風林 or 林道."""
        if not self.is_whole(span) or self._starting[span.start].tags[0] != "名詞":
            return False
        beside = self._ending.get(span.start), self._starting.get(span.end)
        return bool(_ROLE.match(self._text, span.end)) or not any(word and _compounds(word) for word in beside)

    def _is_plain_surname(self, word: Word) -> bool:
        """One that can be nothing else, or that signs or introduces. GiNZA misses many of these."""
        if word.tags[3] != "姓":
            return False
        unmistakable = _UNMISTAKABLE.fullmatch(word.surface) and not can_be_word(word.surface)
        return bool(unmistakable or _SIGNING.match(self._text, word.end))

    def _nouns(self) -> Iterator[Word]:
        return (word for word in self._words if word.tags[0] == "名詞" and JAPANESE.match(word.surface))


def _compounds(word: Word) -> bool:
    nominal = word.tags[0] in ("名詞", "接頭辞", "接尾辞") and word.tags[2] not in ("人名", "副詞可能")
    return nominal and word.surface not in ("たち", "達", "ら", "宅", "家", "宛")


def _is_kanji_name(word: str) -> bool:
    """Whatever the tokenizer took it for. Words for jobs, as in ガイドさん and 八百屋さん, are someone's name too."""
    common = len(word) > 1 and any(tags[1] == "普通名詞" for tags, _ in entries(word))
    return bool(re.match(f"[{KANJI}]", word)) and can_be_name(word) and not common


def _is_nickname(kana: str) -> bool:
    """Not the end of a clause before ちゃんと."""
    return all(word.tags[0] not in ("助詞", "助動詞", "接続詞", "副詞") for word in tagged_words(kana))
