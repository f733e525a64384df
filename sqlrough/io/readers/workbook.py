"""Spreadsheets. Their cells go through the same rules as a text file's."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile, is_zipfile

from sqlrough.engines import Cells, DuckDB
from sqlrough.errors import SqlroughError, import_extra, listing, suggestion
from sqlrough.io.options import Expected, Reading
from sqlrough.io.readers.delimited import read_rows
from sqlrough.io.readers.layout import beyond_doubt
from sqlrough.theory import name_key

_ERROR_CELL = re.compile(r'<c r="([A-Z]+)(\d+)"[^>]* t="e"[^>]*>(?:<f[^>]*/>|<f[^>]*>[^<]*</f>)?<v>([^<]*)</v>')


def read(engine: DuckDB, file: Path, reading: Reading, expected: Expected) -> Cells:
    calamine = import_extra("python_calamine", "xlsx")
    try:
        book = calamine.CalamineWorkbook.from_path(str(file))
        names = [
            name for name in book.sheet_names if reading.sheet is None or name_key(name) == name_key(reading.sheet)
        ]
        sheets = [sheet for sheet in map(book.get_sheet_by_name, names) if sheet.height]
    except (calamine.CalamineError, OSError) as error:
        raise SqlroughError(f"It is not a readable workbook: {error}") from error
    if not names:
        raise SqlroughError(f"There is no sheet {reading.sheet!r}. {suggestion(str(reading.sheet), book.sheet_names)}")
    if not sheets:
        raise SqlroughError("The table is empty: the sheet has no cells.")
    if len(sheets) > 1 and (known := expected.column):
        naming = [
            each for each in sheets if any(name_key(known) in map(name_key, row) for row in each.to_python(nrows=50))
        ]
        sheets = naming or sheets
    if len(sheets) > 1:
        raise SqlroughError(f"Choose a sheet with --sheet: {listing(sheet.name for sheet in sheets)}.")
    # Empty rows above the table stay, so that a line number is the sheet's row number.
    rows, first = sheets[0].to_python(skip_empty_area=False), sheets[0].start[1]
    for row, column, text in _error_cells(file, sheets[0].name):
        rows[row][column] = text
    cells = read_rows(engine, ([_text(cell, expected) for cell in row[first:]] for row in rows), reading, expected)
    return replace(cells, from_workbook=True)


def _text(cell: object, expected: Expected) -> str:
    if not isinstance(cell, float):
        return str(cell)
    return str(int(cell)) if cell.is_integer() else beyond_doubt(str(cell)) if expected.new_rows else str(cell)


def _error_cells(file: Path, sheet: str) -> Iterator[tuple[int, int, str]]:
    """An xlsx sheet's cells such as #DIV/0!, which calamine gives as empty and so as missing."""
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
        cells = archive.read(posixpath.join("/xl", targets[link])[1:]).decode(errors="replace")
    for letters, row, text in _ERROR_CELL.findall(cells):
        column = sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
        yield int(row) - 1, column - 1, text
