"""Spreadsheets. A column of numbers or durations keeps its type, and other cells go through the rules for text."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import accumulate
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile, is_zipfile

from sqlrough.engines import DOUBLE, Cells, DuckDB, Field
from sqlrough.errors import SqlroughError, import_extra, listing, suggestion
from sqlrough.io.options import Expected, Reading
from sqlrough.io.readers.delimited import read_rows
from sqlrough.io.readers.layout import beyond_doubt
from sqlrough.theory import name_key

_UNSAVED = re.compile(rb'<c r="([A-Z]+)(\d+)"(?![^>]* t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')
_EXACT_IN_DOUBLE = 2**53

Grid = list[list[Any]]


def read(engine: DuckDB, file: Path, reading: Reading, expected: Expected) -> Cells:
    calamine = import_extra("python_calamine", "xlsx")
    try:
        sheet = _sheet(calamine, file, reading, expected)
    except (calamine.CalamineError, OSError) as error:
        raise SqlroughError(f"It is not a readable workbook: {error}") from error
    # Empty rows above the table stay, so that a line number is the sheet's row number.
    grid, first = sheet.to_python(skip_empty_area=False, preserve_errors=True), sheet.start[1]
    unsaved = list(_unsaved_formulas(file, sheet.name))

    def read_grid() -> tuple[Cells, int]:
        """The cells, and how many rows lie above them."""
        rows = [list(map(_text, row[first:])) for row in grid]
        cells = read_rows(engine, rows, reading, expected)
        lines = accumulate((1 + "".join(row).count("\n") for row in rows), initial=1)
        return cells, next((above for above, line in enumerate(lines) if line >= cells.first_line), len(rows))

    cells, above = read_grid()
    merged = () if file.suffix.lower() == ".ods" else sheet.merged_cell_ranges
    if _spread(grid, [(start, end) for start, end in merged if start[0] >= above], len(cells.fields)):
        cells, above = read_grid()
    for place, field in enumerate(cells.fields[: sheet.width]):
        column = [row[first + place] for row in grid[above:]]
        cells.fields[place] = field if expected.new_rows else _typed(engine, field, column)
    for name, row, place in reversed(unsaved):
        if row >= above and 0 <= place - first < len(cells.fields) and row + 1 not in reading.skip_lines:
            problem = f"has a formula with no saved value in {name}. Open the workbook in a spreadsheet and save it."
            cells.fields[place - first] = replace(cells.fields[place - first], problem=problem)
    # A number that was typed as text may be in any country's style.
    return replace(cells, from_workbook=True, commas_may_be_decimal=True)


def _sheet(calamine: Any, file: Path, reading: Reading, expected: Expected) -> Any:
    book = calamine.CalamineWorkbook.from_path(str(file))
    if reading.sheet is None:
        names = [each.name for each in book.sheets_metadata if each.visible == calamine.SheetVisibleEnum.Visible]
    else:
        names = [name for name in book.sheet_names if name_key(name) == name_key(reading.sheet)]
    if not names:
        raise SqlroughError(f"There is no sheet {reading.sheet!r}. {suggestion(str(reading.sheet), book.sheet_names)}")
    if not (sheets := [sheet for sheet in map(book.get_sheet_by_name, names) if sheet.height]):
        raise SqlroughError("The table is empty: the sheet has no cells.")
    if len(sheets) > 1 and (known := expected.column):
        naming = [
            each for each in sheets if any(name_key(known) in map(name_key, row) for row in each.to_python(nrows=50))
        ]
        sheets = naming or sheets
    if len(sheets) > 1:
        raise SqlroughError(f"Choose a sheet with --sheet: {listing(sheet.name for sheet in sheets)}.")
    return sheets[0]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else beyond_doubt(str(cell))
    if isinstance(cell, timedelta):
        return f"{cell.total_seconds():f} seconds"
    return str(getattr(cell, "value", cell))  # an error such as #DIV/0! has a value


def _spread(grid: Grid, merged: list[tuple[tuple[int, int], tuple[int, int]]], width: int) -> bool:
    """Give every cell of a merged range its value. One that spans the table is a heading or a note."""
    inside = [(start, end) for start, end in merged if end[1] - start[1] + 1 < max(width, 2) and start[0] < len(grid)]
    for (top, left), (bottom, right) in inside:
        for row in grid[top : bottom + 1]:
            row[left : right + 1] = grid[top][left : left + 1] * len(row[left : right + 1])
    return bool(inside)


def _typed(engine: DuckDB, field: Field, column: list[Any]) -> Field:
    filled = [cell for cell in column if cell != ""]
    if (types := set(map(type, filled))) == {timedelta}:
        return _cast(engine, field, "INTERVAL")
    if not types or not types <= {int, float}:
        return field
    whole = all(cell == int(cell) and abs(cell) < _EXACT_IN_DOUBLE for cell in filled)
    return _cast(engine, field, "BIGINT" if whole else DOUBLE)


def _cast(engine: DuckDB, field: Field, type: str) -> Field:
    return Field(field.name, engine.macros("cells/text").cast(field.sql, type), type)


def _unsaved_formulas(file: Path, sheet: str) -> Iterator[tuple[str, int, int]]:
    """The name, row and column of each. Programs write them, and calamine gives them as empty and so as missing."""
    if not is_zipfile(file):
        return
    with ZipFile(file) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return
        [entry] = [
            each
            for each in fromstring(archive.read("xl/workbook.xml")).findall(".//{*}sheet")
            if each.get("name") == sheet
        ]
        link = next(value for key, value in entry.items() if key.endswith("}id"))
        targets = {
            each.get("Id"): each.get("Target", "") for each in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        }
        cells = archive.read(posixpath.join("/xl", targets[link])[1:])
    for letters, row in _UNSAVED.findall(cells):
        column = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
        yield (letters + row).decode(), int(row) - 1, column - 1
