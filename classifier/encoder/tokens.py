"""Turns sentences into the encoder's tokens."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from tokenizers import Tokenizer

MAX_TOKENS = 64
START, END = 0, 2
"""The tokens around every sentence."""

_OPENING_TOKENS = 20
_CHARACTERS_AT_EACH_END = 600  # Enough to fill the tokens kept. A huge sentence then costs no more than a long one.
# ASCII, punctuation and symbols, kana, kanji, full-width forms and emojis.
_OUR_SCRIPTS = re.compile("[ -~\u2000-\u30ff\u4e00-\u9fff\uff00-\uffef\U0001f000-\U0001faff]+")


def trim_vocabulary(tokenizer_file: Path) -> tuple[str, list[int]]:
    """The base model's tokenizer as JSON, less the words of other scripts, and the base's id for each token left.

    Japanese and English are split as before, and loading takes half the time and memory.
    """
    tokenizer = json.loads(tokenizer_file.read_bytes())
    pieces = tokenizer["model"]["vocab"]
    kept = [row for row, (piece, _) in enumerate(pieces) if len(piece) == 1 or _OUR_SCRIPTS.fullmatch(piece)]
    tokenizer["model"]["vocab"] = [pieces[row] for row in kept]
    tokenizer |= {"truncation": None, "padding": None, "post_processor": None, "added_tokens": []}
    return json.dumps(tokenizer, ensure_ascii=False), kept


class Tokens:
    def __init__(self, tokenizer_json: str) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer_json).compile()

    def of(self, sentence: str) -> tuple[int, ...]:
        """At most `MAX_TOKENS` ids. A long sentence loses its middle, as Japanese carries the act at the end."""
        if len(sentence) > 2 * _CHARACTERS_AT_EACH_END:
            sentence = sentence[:_CHARACTERS_AT_EACH_END] + sentence[-_CHARACTERS_AT_EACH_END:]
        # The tokenizer refuses lone surrogates.
        ids = self._tokenizer.encode(sentence.encode(errors="ignore").decode()).ids
        return (START, *_without_middle(ids, MAX_TOKENS - 2), END)


def _without_middle(ids: Sequence[int], room: int) -> Sequence[int]:
    return ids if len(ids) <= room else [*ids[:_OPENING_TOKENS], *ids[_OPENING_TOKENS - room :]]
