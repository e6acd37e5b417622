"""Tells which columns of a table hold people's own words, by their names and by what is in them."""

import re
from collections import Counter
from collections.abc import Sequence

from yoriai.adapters.exports import columns
from yoriai.adapters.exports.parts import Options, listed
from yoriai.adapters.exports.tables import Table, column_key
from yoriai.classifier.errors import YoriaiError

_TEXT_HINT = "comment|feedback|opinion|suggestion|message|text|本文|意見|コメント|内容|記述|感想|要望"
_NOT_TEXT = re.compile("(id|no|count|date|time|type|url|番号|数|日|日時|者|種別|種類|分類|区分)$")
_ASKS = re.compile(r"[?？]|[すん]か|ください|下さい|^(?:q|問|設問|質問)\s*\d|\bplease\b", re.IGNORECASE)
_NOTHING = re.compile(r"(?:特に|とくに)?は?(?:なし|無し|ない(?:です)?|ありません)。?|no|none|nothing|na|\W*")
_SENTENCE = re.compile(
    r"[。！？!?]|[a-z]{2}\.$|[ぁ-ゖ].{0,20}[一-鿿ァ-ヶ].{0,20}[ぁ-ゖ]{2}|です|ます|\s[a-z'’]+\s[a-z]"
)
_NO_WORDS = re.compile(r"\S+@\S+|https?://\S+|\D{0,2}\d[\W\d]*+\w{0,7}|(?=.*\d)[!-~]+")
_MOST_CHOICES = 20
_FEWEST_SHORT_ANSWERS = 5
_SAMPLE = 2_000


def text_columns(table: Table, options: Options) -> list[int]:
    """The columns that the user named and the table has, or else each that is written freely."""
    if options.text_columns:
        named = (table.column(name) for name in options.text_columns)
        return list(dict.fromkeys(column for column in named if column is not None))
    keys = {
        column: column_key(name)
        for column, name in enumerate(table.header)
        if name and column not in table.hidden_columns
    }
    has_header = _has_header(table)
    main = [table.header[column] for column, key in keys.items() if key in columns.TEXT]
    if len(set(main)) > 1:
        raise YoriaiError(f"{table.source}: the text may be in {listed(main)}. Choose with --text-column.")
    body = table.column(*main)
    hinted, free = [], []
    for column, key in keys.items():
        name = table.header[column]
        if key in columns.OTHERS or columns.holds_names(name) or (main and not _ASKS.search(name)):
            continue
        answers = _answers(table, column)
        if _hints_at_text(key, has_header):
            hinted.append(column)
            if not answers or (not _are_choices(answers) and _have_words(answers)):
                free.append(column)
        elif has_header and _is_free_text(name, answers):
            free.append(column)
    return sorted({body, *free}) if body is not None else free or hinted


def _has_header(table: Table) -> bool:
    """Whether the first row is surely no answer, which would be lost."""
    names = [name for name in table.header if name]
    known = any(
        column_key(name) in columns.OTHERS or columns.holds_names(name) or columns.holds_a_detail(name)
        for name in names
    )
    return len(names) > 1 and (known or sum(bool(_ASKS.search(name)) for name in names) > 1)


def _hints_at_text(key: str, has_header: bool) -> bool:
    if key in columns.LIKELY_TEXT:
        return True
    if has_header:
        return bool(re.search(_TEXT_HINT, key) and not _NOT_TEXT.search(key))
    # With no known name beside it, 「私の意見は反対」 is a first comment, not a header.
    return bool(re.fullmatch(f".{{0,6}}(?:{_TEXT_HINT})s?", key))


def _answers(table: Table, column: int) -> list[str]:
    filled = [cell for row in table.rows if (cell := row[column])]
    sample = (cell[:300] for cell in filled[:: len(filled) // _SAMPLE + 1])
    return [cell for cell in sample if not _NOTHING.fullmatch(column_key(cell[:20]))]


def _is_free_text(name: str, answers: Sequence[str]) -> bool:
    if not answers or columns.holds_a_detail(name) or _are_choices(answers) or not _have_words(answers):
        return False
    if sum(bool(_SENTENCE.search(answer)) for answer in answers) * 3 >= len(answers):
        return True
    # A question may be answered in a word or two, which then differ.
    return bool(_ASKS.search(name)) and len(set(answers)) >= max(_FEWEST_SHORT_ANSWERS, len(answers) / 3)


def _have_words(answers: Sequence[str]) -> bool:
    return sum(not _NO_WORDS.fullmatch(answer[:80]) for answer in answers) * 2 > len(answers)


def _are_choices(answers: Sequence[str]) -> bool:
    """Whether most answers are made of a few options. Forms join ticked boxes with a comma or a semicolon."""
    ticked = [{each.strip() for each in re.split("[,;]", answer)} - {""} for answer in answers]
    uses = Counter(each for options in ticked for each in options)
    common = {each for each, count in uses.most_common(_MOST_CHOICES) if count > 1 and each[-1] not in "。.！!"}
    return sum(options <= common for options in ticked) * 5 >= len(answers) * 3
