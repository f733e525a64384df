"""Spreadsheets: the sheet, the table in it, and its merged cells and formulas."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile, is_zipfile

from sqlrough.engines import Cells, DuckDB, Field
from sqlrough.errors import SqlroughError, import_extra, listing, suggestion
from sqlrough.io.options import Expected, Reading
from sqlrough.io.readers.delimited import HEAD_LINES, read_rows
from sqlrough.io.readers.sheet_column import SheetColumn, plain_text
from sqlrough.theory import name_key

_UNSAVED = re.compile(rb'<c r="([A-Z]+)(\d+)"(?![^>]* t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')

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
    skipped = _skipped(grid, reading.skip_lines, {row for _, row, _ in unsaved})
    above = _rows_above(engine, _kept(grid[:HEAD_LINES], first, skipped), reading, expected)
    merged = () if file.suffix.lower() == ".ods" else sheet.merged_cell_ranges
    _spread(grid, [each for each in merged if each[0][0] >= above or each[0][0] in skipped], sheet.width)
    rows = _kept(grid, first, skipped)
    columns = [
        SheetColumn.of(each, reading, expected.new_rows) for each in zip(*filter(None, rows[above:]), strict=True)
    ]
    texts = chain(
        (list(map(plain_text, row)) for row in rows[:above]),
        ([column.text(cell) for column, cell in zip(columns, row, strict=False)] for row in rows[above:]),
    )
    cells = read_rows(engine, texts, replace(reading, skip_lines=frozenset([0] * bool(reading.skip_lines))), expected)
    for place, (field, column) in enumerate(zip(cells.fields, columns, strict=False)):
        if column.type:
            sql = engine.macros("cells/text").cast(field.sql, column.type)
            cells.fields[place] = Field(field.name, sql, column.type, given=field.sql if column.has_words else None)
    for name, row, place in reversed(unsaved):
        if row >= above - 1 and 0 <= place - first < len(cells.fields) and row not in skipped:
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
    try:
        sheets = [book.get_sheet_by_name(name, load_merged_cells=True) for name in names]
    except calamine.MergedCellsNotSupported:  # in ods files
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    if not (sheets := [sheet for sheet in sheets if sheet.height]):
        raise SqlroughError("The table is empty: the sheet has no cells.")
    if len(sheets) > 1 and (known := expected.column):
        naming = [
            each for each in sheets if any(name_key(known) in map(name_key, row) for row in each.to_python(nrows=50))
        ]
        sheets = naming or sheets
    if len(sheets) > 1:
        raise SqlroughError(f"Choose a sheet with --sheet: {listing(sheet.name for sheet in sheets)}.")
    return sheets[0]


def _skipped(grid: Grid, lines: frozenset[int], with_formulas: set[int]) -> set[int]:
    """Rows by their place. Negative numbers count back over the rows that hold something."""
    filled = sorted(with_formulas | {place for place, row in enumerate(grid) if any(cell != "" for cell in row)})
    return {line - 1 if line > 0 else filled[line] for line in lines if line and line >= -len(filled)}


def _kept(grid: Grid, first: int, skipped: set[int]) -> Grid:
    return [[] if place in skipped else row[first:] for place, row in enumerate(grid)]


def _rows_above(engine: DuckDB, head: Grid, reading: Reading, expected: Expected) -> int:
    """How many rows come before the data."""
    texts = [list(map(plain_text, row)) for row in head]
    first_line = read_rows(engine, texts, replace(reading, skip_lines=frozenset([0])), expected).first_line
    lines = accumulate((1 + "".join(row).count("\n") for row in texts), initial=1)
    return next((above for above, line in enumerate(lines) if line >= first_line), len(texts))


def _spread(grid: Grid, merged: list[tuple[tuple[int, int], tuple[int, int]]], width: int) -> None:
    """Give every cell of a merged range its value. One that spans the table is a heading or a note."""
    for (top, left), (bottom, right) in merged:
        for row in grid[top : bottom + 1] if right - left + 1 < max(width, 2) else ():
            row[left : right + 1] = grid[top][left : left + 1] * len(row[left : right + 1])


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
