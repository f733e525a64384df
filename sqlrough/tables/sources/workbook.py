"""Spreadsheets. Their cells go through the same rules as a text file's."""

from pathlib import Path

from sqlrough.engines.duck import DuckDB
from sqlrough.errors import SqlroughError, import_extra, listing, suggestion
from sqlrough.tables.cells import Cells
from sqlrough.tables.names import fold
from sqlrough.tables.options import Reading
from sqlrough.tables.sources.delimited import read_rows


def read(engine: DuckDB, file: Path, reading: Reading, decision: str | None) -> Cells:
    calamine = import_extra("python_calamine", "xlsx")
    try:
        book = calamine.CalamineWorkbook.from_path(str(file))
        names = book.sheet_names
        if reading.sheet is not None:
            names = [name for name in names if fold(name) == fold(reading.sheet)]
            if not names:
                raise SqlroughError(
                    f"There is no sheet {reading.sheet!r}. {suggestion(reading.sheet, book.sheet_names)}"
                )
        sheets = [sheet for sheet in map(book.get_sheet_by_name, names) if sheet.height]
    except (calamine.CalamineError, OSError) as error:
        raise SqlroughError(f"It is not a readable workbook: {error}") from error
    if len(sheets) > 1:
        raise SqlroughError(f"Choose a sheet with --sheet: {listing(sheet.name for sheet in sheets)}.")
    # Empty rows above the table stay, so that a line number is the sheet's row number.
    rows = sheets[0].to_python(skip_empty_area=False) if sheets else []
    left = sheets[0].start[1] if sheets else 0
    return read_rows(engine, (list(map(_text, row[left:])) for row in rows), reading, decision)


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
