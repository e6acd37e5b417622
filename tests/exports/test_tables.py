import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from yoriai.adapters.exports.tables import read_tables, write_table

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", " =A1", "\t=A1", "＝1", "'=quoted"]
CELLS = st.lists(st.sampled_from([*"='+-@\",;\t\n あé😊\x1b", "_x000D_"]), max_size=6).map("".join).map(str.strip)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
@settings(max_examples=25)
@given(cells=st.lists(CELLS | st.sampled_from(FORMULAS), min_size=1, max_size=8))
def test_what_is_written_reads_back(tmp_path_factory, suffix, cells):
    path = tmp_path_factory.getbasetemp() / f"table{suffix}"
    write_table(path, [["id", "text"], *(["1", cell] for cell in cells)])
    [table] = read_tables(path, lambda keys: "text" in keys)
    assert [row[table.column("text")] for row in table.rows] == [cell.strip() for cell in cells]


def test_no_cell_is_a_formula(tmp_path):
    write_table(tmp_path / "a.csv", [FORMULAS])
    write_table(tmp_path / "a.xlsx", [FORMULAS])
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as stream:
        assert next(csv.reader(stream)) == [f"'{cell}" for cell in FORMULAS]
    assert {cell.data_type for cell in load_workbook(tmp_path / "a.xlsx").active[1]} == {"s"}


@pytest.mark.parametrize("separator", ",;|\t\n")
def test_text_that_holds_any_separator_is_quoted(tmp_path, separator):
    write_table(tmp_path / "a.csv", [["1", f"a{separator}=1+1"]])
    assert (tmp_path / "a.csv").read_text(encoding="utf-8-sig") == f'1,"a{separator}=1+1"\n'
