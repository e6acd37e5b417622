"""The ways in which others may write a member's name."""

import re

from anyascii import anyascii

from yoriai.classifier.names.lexicon import HIRAGANA, JAPANESE, KANJI, KATAKANA, LATIN, can_be_name, names_a_person
from yoriai.classifier.text.dictionary import as_hiragana, entries, tagged_words
from yoriai.classifier.text.topics import HONORIFICS

_RUNS = re.compile(f"[{KANJI}]+|[{KATAKANA}]{{2,}}|[{HIRAGANA}ー]{{3,}}|[{LATIN}]{{2,}}|[^\\W\\d_ -ɏ　-鿿]{{2,}}")
_PRONOUNS = re.compile(r"\(?\b(?:she|he|they)/\w+\)?", re.IGNORECASE)


def spellings_of(name: str) -> set[str]:
    """The name whole and run together; its family and given names; and their readings."""
    words = _PRONOUNS.sub("", name).replace(",", " ").split()
    wholes = {name, *(gap.join(words) for gap in ("", " ", ".", "_"))}
    parts = {run for word in words for run in _RUNS.findall(word) if len(run) > 2 or not run.islower()}
    if JAPANESE.search(name):
        parts |= {word.surface for word in tagged_words(name) if names_a_person(word.tags)}
        parts |= {half for run in parts for half in _halves(run)}
        parts |= {reading for part in parts for reading in _readings(part)}
    return (wholes | parts) - {"", *HONORIFICS}


def _halves(run: str) -> tuple[str, ...]:
    """A family and a given name that the tokenizer took for other words, or for one."""
    cuts = ((run[:at], run[at:]) for at in (2, 3, 1) if at < len(run) > 2 and JAPANESE.match(run))
    return next((halves for halves in cuts if all(map(can_be_name, halves))), ())


def _readings(part: str) -> set[str]:
    """In kana and in Latin letters, where the dictionary leaves little doubt of how the name is read."""
    readings = {reading for tags, reading in entries(part) if names_a_person(tags) and len(reading) > 2}
    if len(readings) > 3 or not JAPANESE.match(part):
        return set()
    return {each for kana in readings for each in (kana, as_hiragana(kana), anyascii(kana).capitalize())}
