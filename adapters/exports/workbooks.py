"""The xlsx side of `tables`, apart because openpyxl is slow to import."""

import re
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from zipfile import BadZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils.escape import unescape

from yoriai.adapters.exports.files import open_archive, unpacking
from yoriai.classifier.errors import YoriaiError

_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_LONGEST_CELL = 32_767
_MOST_ROWS = 1_048_576
_MOST_CELLS = 50_000_000


def read_sheets(path: Path) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet that holds anything."""
    with open_archive(path) as archive, unpacking(str(path)):
        # openpyxl trusts the stated sizes. This reads in small steps, and fails where they are false.
        if member := archive.testzip():
            raise BadZipFile(f"{member} fails its checksum")
    try:
        with warnings.catch_warnings(action="ignore"), path.open("rb") as stream:
            sheets = {}
            for sheet in load_workbook(stream, read_only=True, data_only=True).worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()
                    sheets[sheet.title] = _rows(sheet.iter_rows(values_only=True), f"{path}, sheet {sheet.title}")
    except (KeyError, ValueError, TypeError, IndexError, SyntaxError, OSError) as error:
        raise YoriaiError(f"{path}: not an Excel workbook, or a damaged one ({error}).") from error
    return {name: rows for name, rows in sheets.items() if any(map(any, rows))}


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
