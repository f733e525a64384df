"""Workbooks as people and programs leave them."""

from datetime import timedelta

import openpyxl
import pandas as pd
import pytest

import sqlrough
from sqlrough import SqlroughError


@pytest.fixture
def book(tmp_path):
    def book(*rows, merged=(), hidden=None):
        sheet = (made := openpyxl.Workbook()).active
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
        if hidden:
            (other := made.create_sheet("Lists")).append(hidden)
            other.sheet_state = "hidden"
        made.save(path := tmp_path / "t.xlsx")
        return path

    return book


def values(path, **options):
    return list(sqlrough.Analysis(sqlrough.load(path, decision="x", **options)).regions().df().actual)


@pytest.mark.parametrize("options", [{}, {"decimal": "comma"}])
def test_numbers_stay_numbers(book, options):
    assert values(book(["x", "y"], [1.234, "1,5"], [2.345, "2,5"]), **options) == [1.234, 2.345]


def test_numbers_among_text_keep_their_value(book):
    assert values(book(["x", "y"], [1.234, 1], ["1,5", 1], ["2,5", 1])) == [1.234, 1.5, 2.5]
    assert values(book(["x", "y"], [1.234, 1], ["NA", 1], [2.5, 1]), decimal="comma") == [1.234, 2.5]
    assert values(book(["x", "y"], [1.125, 1], ["none", 1], ["none", 1])) == ["1.125", "none", "none"]


def test_skipped_lines_are_the_sheets_rows(book):
    path = book(["x", "two\nlines"], [1.125, 1], ["note", 1], [2.125, 1], ["=SUM(A2:A4)", None])
    assert values(path, skip_lines=[3, -1]) == [1.125, 2.125]


def test_text_that_may_have_a_thousands_point_is_not_guessed(book):
    path = book(["x", "y"], [800, 1], ["1.200", 1])
    with pytest.raises(SqlroughError, match="--decimal"):
        values(path)
    assert values(path, decimal="comma") == [800, 1200]


def test_a_typed_column_can_be_the_id_and_be_written_back(book):
    table = sqlrough.load(book(["n", "x", "d"], [7, 1.234, "a"], [9, 2.5, "b"]), decision="d", id="n")
    analysis = sqlrough.Analysis(table, alpha=1, beta=0)
    assert analysis.reduce().df().to_dict("list") == {"n": [7, 9], "x": [1.234, 2.5], "d": ["a", "b"]}


def test_a_model_that_learnt_decimal_commas_takes_typed_numbers_as_they_are(book, save):
    table = sqlrough.load(save("x;d\n1,234;low\n1.234,0;high\n-;low\n"), decision="d", na="-")
    model = sqlrough.Analysis(table, delta=1, bins=None, alpha=1, beta=0).fit(smoothing=0)
    assert list(model.predict(book(["x", "y"], [1.234, 1], [1234, 1], ["-", 1])).df()["class"]) == [
        "low",
        "high",
        "low",
    ]


def test_durations(book):
    path = book(["x", "d"], [timedelta(hours=30), "late"], [timedelta(hours=4), "early"], ["NA", None])
    analysis = sqlrough.Analysis(sqlrough.load(path, decision="d"), relation="dominance", confidence="granule")
    assert list(analysis.regions().df().granule) == [1, 2]
    model = sqlrough.Analysis(sqlrough.load(path, decision="d", attributes="x"), alpha=1, beta=0).fit(smoothing=0)
    for source in (path, pd.DataFrame({"x": pd.to_timedelta([30, 4], "h")})):
        assert list(model.predict(source).df()["class"][:2]) == ["late", "early"]


def test_merged_cells_hold_their_value_throughout(book):
    rows = ["Sales"], ["x", "y", "z"], ["north", 1, 1], [None, 2, 1], ["south", 3, 1]
    assert values(book(*rows, merged=["A1:C1", "A3:A4"])) == ["north", "north", "south"]


def test_a_formula_with_no_saved_value_stops_only_its_column(book):
    path = book(["x", "y", "z"], [1, 2, 1], [2, "=A3*2", 1])
    with pytest.raises(SqlroughError, match="'y' has a formula with no saved value in B3"):
        values(path)
    with pytest.raises(SqlroughError, match="no saved value"):
        values(path, id="y")
    assert values(path, ignore="y") == [1, 2]


@pytest.mark.parametrize("dash", ["-", "–", "--"])
def test_a_dash_among_numbers_is_named(book, dash):
    path = book(["x", "y"], [1, 1], [dash, 1], [dash, 1], [2, 1])
    with pytest.raises(SqlroughError, match=f"--na '{dash}'"):
        values(path)
    assert values(path, na=[dash]) == [1, 2]


def test_a_hidden_sheet_is_read_only_by_name(book):
    path = book(["x", "y"], [1, 1], hidden=["x", "y"])
    assert values(path) == [1]
    with pytest.raises(SqlroughError, match="no rows"):
        values(path, sheet="Lists")
