"""A corpus as a spreadsheet that a moderator edits: a row for each sentence.

Spreadsheets round long ids and respell times, so all that she does not edit travels in one cell, `record`.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from yoriai.adapters.exports.tables import Table, TableRow, column_key, read_tables, write_table
from yoriai.bot.domain.messages import Origin
from yoriai.bot.store.corrections import TYPED_THEME, SentenceKey
from yoriai.bot.wording import Language, Phrase
from yoriai.bot.wording.labels import LABEL_NAMES, UnknownLabelError, labels_named
from yoriai.classifier.corpus.jsonl import dump_post, parse_corpus
from yoriai.classifier.corpus.records import Post, Sentence
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.labels import LABELS, Label

SHEET_SUFFIXES = (".xlsx", ".csv", ".tsv")

_TEXT = Phrase("文", "text")
_LABELS = Phrase("ラベル", "labels")
_UNKNOWN = Phrase("未判定のラベル", "not judged")
_CHANNEL = Phrase("チャンネル", "channel")
_RECORD = Phrase("記録（変更しない）", "record (do not edit)")
_NONE = Phrase("なし", "none")
_COLUMNS = (_TEXT, _LABELS, _UNKNOWN, _CHANNEL, _RECORD)


def write_corpus_sheet(path: Path, posts: Iterable[Post], channel_names: Mapping[str, str], language: Language) -> None:
    def names(labels: Iterable[Label]) -> str:
        return " ".join(LABEL_NAMES[label](language) for label in labels)

    def row(post: Post, sentence: Sentence) -> list[str]:
        unknown = (label for label in LABELS if label not in post.judged_labels(sentence))
        record = dump_post(replace(post, sentences=(replace(sentence, text=_fingerprint(sentence.text)),)))
        channel = channel_names.get(post.theme) or post.theme
        labels = names(sentence.labels) or _NONE(language)
        return [sentence.text, labels, names(unknown), channel, json.dumps(json.loads(record))]

    header = [column(language) for column in _COLUMNS]
    write_table(path, [header, *(row(post, sentence) for post in posts for sentence in post.sentences)])


class CorpusSheet:
    def __init__(self, path: Path) -> None:
        keys = {column_key(name) for column in _COLUMNS for name in (column.ja, column.en)}
        tables = read_tables(path, lambda cells: len(keys.intersection(cells)))
        self._tables = [
            table
            for table in tables
            if not table.hidden and None not in (_column(table, _TEXT), _column(table, _LABELS))
        ]
        if not self._tables:
            raise YoriaiError(
                f"{path}: it needs the columns “{_TEXT.en}” and “{_LABELS.en}”, or 「{_TEXT.ja}」 and 「{_LABELS.ja}」."
            )
        for table in self._tables:
            # Members' sentences would pass for typed examples, which always train and which no deletion reaches.
            if _column(table, _RECORD) is None and _column(table, _CHANNEL) is not None:
                raise YoriaiError(
                    f"{table.source}: the column “{_RECORD.en}” or 「{_RECORD.ja}」 is missing. Put it back, "
                    f"or if these are examples of your own, delete the column “{_CHANNEL.en}” or 「{_CHANNEL.ja}」."
                )

    def workspaces(self) -> set[str | None]:
        return {record.workspace for _, _, record in self._rows() if record}

    def posts(self, stored: Iterable[SentenceKey]) -> list[Post]:
        """The `stored` sentences mend those that saving has damaged, as Shift_JIS does emojis."""
        originals = {(theme, post, _fingerprint(text)): text for theme, post, text in stored}
        return [_post(table, row, record, originals) for table, row, record in self._rows()]

    def _rows(self) -> Iterator[tuple[Table, TableRow, Post | None]]:
        for table in self._tables:
            text, record = _column(table, _TEXT), _column(table, _RECORD)
            yield from ((table, row, _record(row[record], table.where(row))) for row in table.rows if row[text])


def _post(table: Table, row: TableRow, record: Post | None, originals: Mapping[SentenceKey, str]) -> Post:
    where, text = table.where(row), row[_column(table, _TEXT)]
    if not (typed := row[_column(table, _LABELS)]):
        raise YoriaiError(f"{where}: the labels are empty. Write “{_NONE.en}” or 「{_NONE.ja}」 if no label fits.")
    labels, unknown = _labels(typed, where), _labels(row[_column(table, _UNKNOWN)], where)
    if record and _column(table, _UNKNOWN) is None:
        unknown = tuple(label for label in LABELS if label not in record.judged_labels(record.sentences[0]))
    judged = tuple(label for label in LABELS if label in labels or label not in unknown)
    if record:
        (exported,) = record.sentences
        stored = originals.get((record.theme, record.id, exported.text))
        original = text if _fingerprint(text) == exported.text else stored
        if original is not None and _sturdy(original) == _sturdy(text):
            sentence = replace(exported, text=stored or text, labels=labels, judged=judged)
            return replace(record, sentences=(sentence,))
        if record.origin != Origin.TYPED:
            raise YoriaiError(
                f"{where}: the sentence is no longer what its author wrote. Put it back or delete the row. "
                "Saving as Shift_JIS CSV can change text, and .xlsx does not."
            )
    return Post(TYPED_THEME, _fingerprint(text), (Sentence(text, labels, judged),), origin=Origin.TYPED)


def _record(cell: str, where: str) -> Post | None:
    if not cell:
        return None
    try:
        (post,) = parse_corpus(cell.encode(), where)
        (_,) = post.sentences
    except (YoriaiError, ValueError) as error:
        raise YoriaiError(f"{where}: the record cell has been changed. Copy it from a new export.") from error
    return post


def _labels(cell: str, where: str) -> tuple[Label, ...]:
    try:
        return labels_named(cell)
    except UnknownLabelError as error:
        choices = ", ".join(f"{label} ({LABEL_NAMES[label].ja})" for label in LABELS)
        raise YoriaiError(f"{where}: “{error.word}” is not a label. Choose from {choices}.") from None


def _column(table: Table, name: Phrase) -> int | None:
    return table.column(name.en, name.ja)


def _fingerprint(text: str) -> str:
    return hashlib.sha256("".join(text.split()).encode(errors="replace")).hexdigest()[:12]


def _sturdy(text: str) -> bytes:
    """What is left of a text, however a spreadsheet saved it."""
    return re.sub(rb"[?\s]", b"", text.encode("cp932", errors="replace"))
