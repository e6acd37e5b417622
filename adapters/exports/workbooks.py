"""The xlsx side of `tables`, apart because openpyxl is slow to import."""

import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.parsers import expat
from zipfile import BadZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from yoriai.adapters.exports.files import open_archive, unpacking
from yoriai.classifier.errors import YoriaiError

_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_LONGEST_CELL = 32_767
_MOST_ROWS = 1_048_576
_MOST_CELLS = 50_000_000


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    rows: list[list[str]]
    hidden: bool
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    continued: dict[int, set[int]] = field(default_factory=dict)
    """By a row's number, the columns that a merged cell above has filled."""


def read_sheets(path: Path) -> list[Sheet]:
    """Each sheet that holds anything."""
    with open_archive(path) as archive, unpacking(str(path)):
        # openpyxl trusts the stated sizes. This reads in small steps, and fails where they are false.
        if member := archive.testzip():
            raise BadZipFile(f"{member} fails its checksum")
    try:
        with warnings.catch_warnings(action="ignore"), path.open("rb") as stream:
            sheets = [_sheet(each, path) for each in load_workbook(stream, read_only=True, data_only=True).worksheets]
    except (KeyError, ValueError, TypeError, IndexError, SyntaxError, OSError, expat.ExpatError) as error:
        raise YoriaiError(f"{path}: not an Excel workbook, or a damaged one ({error}).") from error
    return [sheet for sheet in sheets if sheet.hidden or any(map(any, sheet.rows))]


def write_sheet(path: Path, rows: Iterable[Sequence[str]]) -> None:
    escaped = [[_UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", text) for text in row] for row in rows]
    for number, row in enumerate(escaped, start=1):
        if any(len(text) > _LONGEST_CELL for text in row):
            raise YoriaiError(
                f"{path}, row {number}: Excel holds {_LONGEST_CELL:,} characters a cell. Write CSV instead."
            )
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in escaped:
        cells = [WriteOnlyCell(sheet, text) for text in row]
        for cell in cells:
            cell.data_type, cell.number_format = "s", "@"
        sheet.append(cells)
    book.save(path)


def _sheet(worksheet: Any, path: Path) -> Sheet:
    if worksheet.sheet_state != "visible":
        return Sheet(worksheet.title, [], hidden=True)
    worksheet.reset_dimensions()
    rows = _rows(worksheet.iter_rows(values_only=True), f"{path}, sheet {worksheet.title}")
    sheet, number, width = Sheet(worksheet.title, rows, hidden=False), 0, max(map(len, rows), default=0)

    def note_layout(name: str, attributes: dict[str, str]) -> None:
        nonlocal number
        tag, hidden = name.rpartition(":")[2], attributes.get("hidden") in ("1", "true")
        if tag == "row":
            number = int(attributes.get("r", number + 1))
            if hidden:
                sheet.hidden_rows.add(number)
        elif tag == "col" and hidden:
            sheet.hidden_columns.update(range(max(int(attributes["min"]) - 1, 0), min(int(attributes["max"]), width)))
        elif tag == "mergeCell":
            _fill_down(sheet, attributes["ref"])

    # openpyxl tells of hidden rows and merged cells only if it holds every cell in memory.
    parser = expat.ParserCreate()
    parser.StartElementHandler = note_layout
    with worksheet._get_source() as xml:
        parser.ParseFile(xml)
    return sheet


def _fill_down(sheet: Sheet, merged: str) -> None:
    """Not across, or a title over the whole table would pass for its header."""
    left, top, _, bottom = range_boundaries(merged)
    if not (left and top and bottom) or top > len(sheet.rows) or left > len(sheet.rows[top - 1]):
        return
    for number in range(top + 1, min(bottom, len(sheet.rows)) + 1):
        cells, filled = sheet.rows[number - 1], sheet.continued.setdefault(number, set())
        if left - 1 in filled:
            raise ValueError(f"merged cells overlap in {merged}")
        filled.add(left - 1)
        if any(cells):
            cells += [""] * (left - len(cells))
            cells[left - 1] = sheet.rows[top - 1][left - 1]


def _rows(values: Iterable[Sequence[object]], source: str) -> list[list[str]]:
    # A file stores no empty cells, so a small one can span any number of them.
    rows, cells = [], 0
    for row in values:
        rows.append(["" if value is None else _text(value) for value in row])
        cells += len(row)
        if len(rows) > _MOST_ROWS or cells > _MOST_CELLS:
            raise YoriaiError(
                f"{source}: spans more than {_MOST_ROWS:,} rows or {_MOST_CELLS:,} cells."
                " Copy the table alone to a new workbook."
            )
    return rows


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return unescape(str(value)).replace("\r\n", "\n")
