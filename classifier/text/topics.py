"""The noun phrases of a message, from which a digest picks its topics.

Japanese goes through GiNZA's tokenizer, Sudachi, whose dictionary gives each word's part of speech: no neural
component runs and no vocabulary grows. English has no tagger here, so its phrases are the words between function words.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from yoriai.classifier.text.common_words import ENGLISH_COMMON, JAPANESE_COMMON
from yoriai.classifier.text.dictionary import Word, tagged_words

MAX_CHARACTERS = 1500
"""How much of a message is read."""
MAX_PHRASES = 40
MAX_PHRASE_LENGTH = 30

_JAPANESE = re.compile("[ぁ-ヿ一-鿿]")
_NOT_WORDS = re.compile(r"[@#]\S+|:[\w+-]+:|［\w+］|[\x00-\x1f\ud800-\udfff]")
_SUBSTANTIAL = re.compile("[ァ-ヺ一-鿿]|[A-Za-z]{3}")
_JOINED = re.compile(r"(?<![A-Za-z0-9])[A-Za-z][A-Za-z0-9]+(?:[-_.][A-Za-z0-9]+)+")
_ENGLISH_TOKEN = re.compile(r"[^\W_][\w'’-]*|\S")
_BEFORE_NOUN = frozenset({"a", "an", "the", "our", "more", "some", "for", "of", "about", "on", "in", "with", "new"})
HONORIFICS = ("さん", "くん", "君", "ちゃん", "様", "さま", "氏", "先生", "殿")


def noun_phrases(sentences: Sequence[str]) -> tuple[str, ...]:
    """Each phrase once, in the writer's own spelling. Safe to call from several threads."""
    phrases: list[str] = []
    for sentence in "\n".join(sentences)[:MAX_CHARACTERS].split("\n"):
        words = _NOT_WORDS.sub(" , ", sentence)
        phrases += _japanese_phrases(words) if _JAPANESE.search(words) else _english_phrases(words)
    return tuple(dict.fromkeys(phrase for phrase in phrases if 2 <= len(phrase) <= MAX_PHRASE_LENGTH))[:MAX_PHRASES]


def _japanese_phrases(sentence: str) -> Iterator[str]:
    """Compound nouns, pairs of them joined by の, and names such as Wi-Fi, which Sudachi would split."""
    yield from _JOINED.findall(sentence)
    sentence = _JOINED.sub(" , ", sentence)
    owner = previous = ""
    for is_noun, group in groupby(tagged_words(sentence), key=in_compound):
        run = list(group)
        text = "".join(word.surface for word in run)
        if not is_noun:
            owner = previous if text == "の" else ""
            continue
        previous = text if _names_a_thing(text, run) else ""
        if previous:
            yield text
            if owner:
                yield f"{owner}の{text}"


def in_compound(word: Word) -> bool:
    tags = word.tags
    if tags[0] == "名詞":
        return tags[2] != "副詞可能" or word.surface in ("夜間", "休日", "平日")
    return tags[0] == "接頭辞" or tags[:2] == ("接尾辞", "名詞的")


def _names_a_thing(text: str, run: Sequence[Word]) -> bool:
    if any(tags[2] == "人名" or tags[1] == "数詞" or surface in HONORIFICS for surface, tags, *_ in run):
        return False
    whole = run[0].tags[0] != "接尾辞" and run[-1].tags[0] != "接頭辞"
    bare = text.lstrip("おご")
    return (
        whole and bare not in JAPANESE_COMMON and text.lower() not in ENGLISH_COMMON and bool(_SUBSTANTIAL.search(text))
    )


def _english_phrases(sentence: str) -> Iterator[str]:
    """Pairs of content words, and single ones that an article, a preposition or a capital marks as nouns."""
    tokens = list(_ENGLISH_TOKEN.finditer(sentence))
    content = [_is_content(token[0]) for token in tokens] + [False]
    for index, token in enumerate(tokens):
        if not content[index]:
            continue
        if content[index + 1]:
            yield sentence[token.start() : tokens[index + 1].end()]
        elif index and (content[index - 1] or token[0][0].isupper() or tokens[index - 1][0].lower() in _BEFORE_NOUN):
            yield token[0]


def _is_content(word: str) -> bool:
    lower = word.lower()
    inflected = len(lower) > 5 and lower.endswith(("ly", "ed"))
    return (
        len(word) > 2
        and word[0].isalpha()
        and not inflected
        and not {"'", "’"} & set(word)
        and lower not in ENGLISH_COMMON
    )
