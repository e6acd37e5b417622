"""Reads and writes CSV, TSV and xlsx tables. A written cell never becomes a formula, and reads back as it was."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, starmap
from pathlib import Path
from typing import TextIO

from yoriai.adapters.exports.files import LARGEST_FILE, decode, read_bytes
from yoriai.classifier.errors import YoriaiError

HeaderScore = Callable[[Sequence[str]], int]
"""How much a row, its cells given as `column_key` spells them, looks like the header."""

WORKBOOKS = (".xlsx", ".xlsm")
_ROWS_ABOVE_HEADER = 50
_FORMULA = re.compile(r"'*+(?:[\t\r\n]|\s*+[=+\-@＝＋－＠])")
_ROUNDED = re.compile(r"\d(?:[.,]\d{1,5})?E\+(?:1[1-9]|2\d)")
_KEY_NOISE = re.compile(r"[\s_\-/.*:\ufeff\u200b]|[(【\[](?:任意|必須|optional|required)[)】\]]")


@dataclass(frozen=True, slots=True)
class TableRow:
    number: int
    """As a spreadsheet shows it."""
    cells: Sequence[str]
    hidden: bool = False
    continued: Container[int] = ()
    """The columns whose cells are merged with the row above, and so repeat it."""

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""

    def code(self, column: int | None) -> str:
        """A cell that holds an id or a count: 1, 1.0 and １ are the same. A rounded id is none, as many share it."""
        if self.is_rounded(column):
            return ""
        number = re.fullmatch(r"(-?\d+)(?:\.0+)?", self[column])
        return unicodedata.normalize("NFKC", number[1]) if number else self[column]

    def is_rounded(self, column: int | None) -> bool:
        """Whether Excel has saved a long number as 1.23457E+17."""
        return bool(_ROUNDED.fullmatch(self[column]))


@dataclass(frozen=True, slots=True)
class Table:
    source: str
    """The file, and the sheet if there are several, for messages."""
    name: str
    header: Sequence[str]
    rows: Sequence[TableRow]
    codes: Sequence[str] = ()
    """The columns' second names, such as Q1."""
    rows_above: int = 0
    """How many rows above the header hold anything."""
    hidden: bool = False
    hidden_columns: Container[int] = ()

    def column(self, *names: str) -> int | None:
        """The position of the first of these columns that the table has."""
        keys = [column_key(cell) for cell in self.header]
        for key in map(column_key, names):
            if keys.count(key) > 1:
                raise YoriaiError(
                    f"{self.source}: two columns are called {self.header[keys.index(key)]!r}. Rename one."
                )
            if key in keys:
                return keys.index(key)
            if key in (codes := [column_key(code) for code in self.codes]):
                return codes.index(key)
        return None

    def where(self, row: TableRow) -> str:
        return f"{self.source}, row {row.number}"


def column_key(name: str) -> str:
    """A column's name without its case, width, spaces, joining marks, and a form's "(optional)"."""
    return _KEY_NOISE.sub("", unicodedata.normalize("NFKC", name).casefold())


def read_tables(path: Path, score: HeaderScore) -> list[Table]:
    """The table of a text file, or of each sheet. Titles above the header and empty rows are dropped."""
    if path.suffix.lower() in WORKBOOKS:
        from yoriai.adapters.exports.workbooks import read_sheets

        sheets = read_sheets(path)
        alone = sum(not sheet.hidden for sheet in sheets) == 1
        tables = []
        for sheet in sheets:
            source, name = (str(path), path.stem) if alone else (f"{path}, sheet {sheet.name}", sheet.name)
            rows = (
                TableRow(number, cells, number in sheet.hidden_rows, sheet.continued.get(number, ()))
                for number, cells in enumerate(sheet.rows, start=1)
            )
            table = _table(source, name, rows, score)
            tables.append(replace(table, hidden=sheet.hidden, hidden_columns=sheet.hidden_columns))
        return tables
    text = decode(read_bytes(path), str(path))
    csv.field_size_limit(LARGEST_FILE)
    delimiter = max("\t,;|", key=lambda candidate: _fit(text, candidate, score))
    records = enumerate(_records(text, delimiter, str(path)), start=1)
    table = _table(str(path), path.stem, starmap(TableRow, records), score)
    for row in table.rows:
        if any(cell.strip() for cell in row.cells[len(table.header) :]):
            raise YoriaiError(
                f"{table.where(row)}: {len(row.cells)} cells under {len(table.header)} columns."
                f" Put double quotes around text that holds {delimiter!r}."
            )
    return [table]


def write_table(path: Path, rows: Iterable[Sequence[str]]) -> None:
    """Writes xlsx, TSV or CSV, as the file's name says. The first row is the header."""
    if path.suffix.lower() == ".xlsx":
        from yoriai.adapters.exports.workbooks import write_sheet

        write_sheet(path, ([_guarded(cell) for cell in row] for row in rows))
    else:
        with path.open("w", encoding="utf-8", errors="replace", newline="") as stream:
            write_csv(stream, rows, "\t" if path.suffix.lower() == ".tsv" else ",")


def write_csv(stream: TextIO, rows: Iterable[Sequence[str]], delimiter: str = ",") -> None:
    # Without the byte-order mark, Japanese Excel takes UTF-8 for Shift_JIS.
    stream.write("\ufeff")
    stream.writelines(delimiter.join(_quoted(_guarded(cell)) for cell in row) + "\r\n" for row in rows)


def _quoted(cell: str) -> str:
    """Quotes every separator, not only ours: a spreadsheet that also splits at `;` would find a formula in `a;=1`."""
    return '"' + cell.replace('"', '""') + '"' if re.search(r'[",;|\s]', cell) else cell


def _guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _table(source: str, name: str, records: Iterable[TableRow], score: HeaderScore) -> Table:
    rows = [row for row in records if any(map(str.strip, row.cells))]
    header = _header(rows[:_ROWS_ABOVE_HEADER], score)
    body = [
        TableRow(row.number, [_unguarded(cell) for cell in row.cells], row.hidden, row.continued)
        for row in rows
        if row.number > header.number and (row.cells != header.cells or len(header.cells) == 1)
    ]
    return Table(
        source,
        name,
        [cell.strip() for cell in header.cells],
        body,
        rows_above=sum(row.number < header.number for row in rows),
    )


def _header(rows: Sequence[TableRow], score: HeaderScore) -> TableRow:
    best = max(rows, key=lambda row: _rank(row.cells, score), default=TableRow(0, ()))
    names, width = _rank(best.cells, score)
    if names == 1 and width > 1:
        # One known name below a row that is as full is data, such as 意見 in a column of categories.
        return next(row for row in rows if _rank(row.cells, score)[1] >= width)
    if names == 2 and width > 2:
        # So are two, if that row has one of its own.
        return next(row for row in rows if (rank := _rank(row.cells, score))[0] and rank[1] >= width)
    return best


def _rank(cells: Sequence[str], score: HeaderScore) -> tuple[int, int]:
    keys = [column_key(cell[:500]) for cell in cells if cell.strip()]
    return score(keys), len(keys)


def _fit(text: str, delimiter: str, score: HeaderScore) -> tuple[int, int]:
    best = (0, 0)
    with suppress(csv.Error):
        reader = csv.reader(io.StringIO(text[:200_000], newline=""), delimiter=delimiter, skipinitialspace=True)
        for cells in islice(filter(any, reader), _ROWS_ABOVE_HEADER):
            best = max(best, _rank(cells, score))
    return best


def _records(text: str, delimiter: str, source: str) -> list[list[str]]:
    lines = io.StringIO(text.rstrip("\x1a"), newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    records, line = [], 1
    try:
        for cells in reader:
            records.append(cells)
            line = reader.line_num + 1
    except csv.Error as error:
        # Google Sheets writes TSV with no quoting, so a double quote there is only text.
        records = [row.split("\t") for row in lines.getvalue().split("\n")]
        widths = {len(cells) for cells in records if cells != [""]}
        if delimiter == "\t" and len(widths) == 1 and widths != {1}:
            return records
        raise YoriaiError(
            f"{source}, line {line}: a cell opens with a double quote and does not end with one."
        ) from error
    return records
